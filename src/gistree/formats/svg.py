"""The usual RST diagram: a line over each span, and an arrow from each satellite to its nucleus."""

import math
from html import escape

from gistree.document import Document
from gistree.formats.assembly import UNLABELLED
from gistree.formats.branches import branches, line_of, nuclei_of
from gistree.formats.outline import wrap

_COLUMN = 150
_ROW = 62
_LINE = 15
_MARGIN = 14
_LETTERS = 21
_FAR = 4 * _COLUMN
_REMINDER_STYLE = ' text-anchor="start" opacity=".65"'
_LABEL_COLOUR = "#d9480f"
_LABEL_STYLE = f' fill="{_LABEL_COLOUR}" font-size="11"'


def write_svg(document: Document) -> str:
    """A picture that stands alone, dark on white."""
    return drawing(document, 'style="color:#1c1917;background:#fff"') + "\n"


def drawing(document: Document, attributes: str) -> str:
    """An `<svg>` element in the current text colour. It has no ids or classes to clash with a page's."""
    tree = branches(document)
    nuclei = nuclei_of(tree)
    # A span's number stands over its nucleus, or midway between its nuclei.
    anchors = [(branch.start + 0.5) * _COLUMN for branch in tree]
    for index in sorted(nuclei, reverse=True):
        anchors[index] = (anchors[nuclei[index][0]] + anchors[nuclei[index][-1]]) / 2
    paths: list[str] = []
    arrows: list[str] = []
    texts: list[str] = []
    height = 0
    for branch, x in zip(tree, anchors, strict=True):
        y = branch.depth * _ROW
        paths.append(f"M{branch.start * _COLUMN + 6} {y}H{branch.end * _COLUMN - 6}")
        texts.append(_text(x, y + _LINE, branch.numbers, ' font-weight="bold"'))
        if x - branch.start * _COLUMN > _FAR:
            texts.append(_text(branch.start * _COLUMN + 6, y + _LINE, branch.numbers, _REMINDER_STYLE))
        lines = (
            wrap(line_of(document, document.edus[branch.start]), _LETTERS, _LETTERS) if branch.is_edu else []
        )
        texts += [_text(x, y + _LINE * row + 2, line) for row, line in enumerate(lines, 2)]
        height = max(height, y + _LINE * (len(lines) + 1))
        if branch.parent is None:
            continue
        first = nuclei[branch.parent][0]
        name = "" if branch.relation in (None, UNLABELLED) else str(branch.relation)
        if branch.nucleus:
            paths.append(f"M{anchors[branch.parent]:.0f} {y - _ROW + _LINE + 5}L{x:.0f} {y}")
            if name and branch is tree[first]:
                texts.append(_text(anchors[branch.parent], y - 5, name, _LABEL_STYLE))
            continue
        arrows.append(_arrow(x, anchors[first], y))
        # A long arrow leaves the screen, so its label stays by the satellite and names the nucleus.
        if abs(anchors[first] - x) > _FAR:
            name += f" of {tree[first].numbers}"
        texts.append(_text(x + math.copysign(_COLUMN / 2, anchors[first] - x), y - 23, name, _LABEL_STYLE))
    width, height = len(document.edus) * _COLUMN + 2 * _MARGIN, height + 2 * _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="{-_MARGIN} {-_MARGIN} {width} {height}" {attributes} fill="currentColor" '
        'font-family="Arial,Helvetica,sans-serif" font-size="12" text-anchor="middle">\n'
        f"<title>Discourse tree of {len(document.edus)} EDUs</title>\n"
        f'<path d="{"".join(paths)}" fill="none" stroke="currentColor" stroke-opacity=".6"/>\n'
        f'<path d="{"".join(arrows)}" fill="none" stroke="{_LABEL_COLOUR}" stroke-width="1.3"/>\n'
        + "".join(f"{text}\n" for text in texts)
        + "</svg>"
    )


def _arrow(satellite: float, nucleus: float, y: int) -> str:
    side = 1 if satellite > nucleus else -1
    tip, bend = nucleus + 5 * side, min(abs(satellite - nucleus) / 2 - 5, 40) * side
    return (
        f"M{satellite:.0f} {y}q0 -18 {-bend:.0f} -18H{tip + bend:.0f}q{-bend:.0f} 0 {-bend:.0f} 17"
        f"m{-side} -8l{side} 8l{7 * side} -4"
    )


def _text(x: float, y: int, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y}"{style}>{escape(words, quote=False)}</text>'
