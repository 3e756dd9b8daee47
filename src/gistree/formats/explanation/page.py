"""The marks as a self-contained web page, and as a fragment for a notebook."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from string import Template

from gistree.formats.explanation.marks import Mark, sentence_marks, summary_sentences
from gistree.summary.result import Summary

_BLOCK_TAGS = {
    "paragraph": ("<p>", "</p>"),
    "heading": ("<h3>", "</h3>"),
    "item": ('<p class="item">', "</p>"),
}


def write_page(summaries: Sequence[Summary], shown: int = 0, title: str = "Summary") -> str:
    """A page whose slider moves among summaries of one document, shortest first, starting at `shown`."""
    total = len(summaries[shown].document.text.split())
    sizes = [f"{len(summary.text.split()):,} of {total:,} words" for summary in summaries]
    return Template(_asset("page.html")).substitute(
        title=escape(title),
        style=_asset("marks.css") + _asset("page.css"),
        script=_asset("page.js"),
        shown=shown,
        last=len(summaries) - 1,
        slider="" if len(summaries) > 1 else " hidden",
        sizes="".join(_at_levels(size, [level], shown) for level, size in enumerate(sizes)),
        summaries="".join(_at_levels(_linked(s), [level], shown) for level, s in enumerate(summaries)),
        source="\n".join(_source(summaries, shown)),
    )


def summary_fragment(summary: Summary) -> str:
    """The summary, and folded under it the sentences that it came from. It needs no script."""
    sentences = "".join(f"<p>{_marked(marks)}</p>" for marks in sentence_marks(summary).values())
    return (
        f'<div class="gistree"><style>{_asset("marks.css")}</style>'
        f'<p style="white-space:pre-line">{escape(summary.text)}</p>'
        f"<details><summary>{len(summary.text.split()):,} of {len(summary.document.text.split()):,} words: "
        f"see the cuts</summary>{sentences}</details></div>"
    )


def _asset(name: str) -> str:
    return files("gistree.formats.explanation").joinpath(name).read_text(encoding="utf-8")


def _at_levels(content: str, levels: list[int], shown: int) -> str:
    """Content that is visible at some positions of the slider."""
    hidden = "" if shown in levels else " hidden"
    return f'<span data-levels="{" ".join(map(str, levels))}"{hidden}>{content}</span>'


def _linked(summary: Summary) -> str:
    links = []
    for text, sentence in summary_sentences(summary):
        words = text.rstrip()
        links.append(f'<a href="#s{sentence + 1}">{escape(words)}</a>{text[len(words) :]}')
    return "".join(links)


def _source(summaries: Sequence[Summary], shown: int) -> Iterator[str]:
    document = summaries[shown].document
    marked = [sentence_marks(summary) for summary in summaries]
    used = sorted({number for marks in marked for number in marks})
    starts = [document.sentences[number].start for number in used]
    page = None
    for block in document.blocks:
        if document.source.page(block.start) != page:
            page = document.source.page(block.start)
            yield f'<p class="page">Page {page}</p>'
        opening, closing = _BLOCK_TAGS[block.kind]
        parts, done = [opening], block.start
        for number in used[bisect_left(starts, block.start) : bisect_left(starts, block.end)]:
            sentence = document.sentences[number]
            versions: defaultdict[str, list[int]] = defaultdict(list)
            for level, marks in enumerate(marked):
                version = _marked(marks[number]) if number in marks else escape(document.text_of(sentence))
                versions[version].append(level)
            content = "".join(_at_levels(version, levels, shown) for version, levels in versions.items())
            parts.append(escape(document.text[done : sentence.start]))
            parts.append(f'<span id="s{number + 1}" class="sentence" tabindex="-1">{content}</span>')
            done = sentence.end
        yield "".join([*parts, escape(document.text[done : block.end]), closing])


def _marked(marks: Sequence[Mark]) -> str:
    return "".join(map(_element, marks))


def _element(mark: Mark) -> str:
    text = escape(mark.text)
    if mark.fate == "cut":
        return text.replace(text.strip(), f"<del>{text.strip()}</del>")
    if mark.fate == "replaced":
        why = _why(f"Replaces “{mark.text}”, which would be unclear in the summary")
        return f"<del>{text}</del><ins{why}>{escape(mark.replacement)}</ins>"
    why = _why("\n".join(f"Stays as the {reason}" for reason in mark.reasons)) if mark.reasons else ""
    return f"<mark{why}>{text}</mark>"


def _why(reason: str) -> str:
    return f' tabindex="0" title="{escape(reason)}"'
