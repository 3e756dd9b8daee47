"""The RST diagram as a web page, or as a part of one."""

from html import escape

from gistree.document import Document
from gistree.formats.branches import line_of
from gistree.formats.outline import write_outline
from gistree.formats.svg import drawing

_STYLE = """
:root { color-scheme: light dark; font: 15px/1.4 system-ui, sans-serif }
body { margin: 1rem }
h1 { font-size: 1.2rem; margin: 0 0 .5rem }
#fit ~ div { margin: 1rem 0 }
#fit:checked ~ div svg { max-width: 100% !important; max-height: 60vh }
#fit:checked ~ div text { display: none }
path { vector-effect: non-scaling-stroke }
summary, label { cursor: pointer }
pre { overflow-x: auto; line-height: 1.2 }
"""


def tree_fragment(document: Document) -> str:
    """The diagram in a box that scrolls, as a notebook shows it."""
    picture = drawing(document, 'style="max-width:none" preserveAspectRatio="none"')
    return f'<div tabindex="0" style="overflow:auto;max-height:80vh">{picture}</div>'


def write_html(document: Document) -> str:
    """One self-contained page with no script: the diagram, and below it the tree as an outline."""
    opening = line_of(document, document.edus[0]) if document.edus else "Empty document"
    title = escape(opening if len(opening) <= 80 else opening[:79] + "…")
    return (
        '<!doctype html>\n<html>\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title>\n<style>{_STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>\n"
        '<input type="checkbox" id="fit"> <label for="fit">Show the whole shape, without text</label>\n'
        f"{tree_fragment(document)}\n"
        "<details open><summary>Outline (N: nucleus, S: satellite)</summary>\n"
        f"<pre>{escape(write_outline(document, 120), quote=False)}</pre></details>\n</body>\n</html>\n"
    )
