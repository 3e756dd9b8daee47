"""Web pages. trafilatura chooses the main content, and the words come from the page's own tree."""

import re
import warnings

from lxml.html import HtmlElement
from w3lib.encoding import html_body_declared_encoding, read_bom

from gistree.document import Source
from gistree.readers.markup import Run, parse_html, prune, runs
from gistree.readers.prose import assemble

with warnings.catch_warnings():
    # Its download code, which is never used here, warns and changes the filters as it is imported.
    warnings.simplefilter("ignore")
    from trafilatura import bare_extraction
    from trafilatura.settings import Document, Extractor

_NOT_XML = re.compile(r"[\x00-\x1f\ufffe\uffff]")
_SENTENCE_END = re.compile(r"[.!?。][\"'”’)]*$")


def declared_encoding(data: bytes) -> str | None:
    """The encoding that a browser would take from the page itself."""
    return read_bom(data)[0] or html_body_declared_encoding(data)


def read_html(text: str) -> Source:
    """The article in a page, without what surrounds it."""
    root = parse_html(text)
    prune(root)
    return assemble(run.passage for run in _main_content(root, list(runs(root))))


def _main_content(root: HtmlElement, candidates: list[Run]) -> list[Run]:
    """Number each run in the tree, and see which numbers come through.

    trafilatura's own text is not used, because it can lose spaces and block boundaries.
    """
    for number, run in enumerate(candidates):
        assert run.place
        setattr(*run.place, f"⟦{number}⟧{_NOT_XML.sub(' ', getattr(*run.place))}")
    options = Extractor(output_format="python", fast=True, comments=False)
    # Otherwise a short article counts as a failure, and the whole page is taken instead.
    quarter = sum(len(run.passage.text) for run in candidates) // 4
    options.min_extracted_size = min(options.min_extracted_size, quarter)
    article = bare_extraction(root, options=options)
    text = "".join(article.body.itertext()) if isinstance(article, Document) else ""
    numbers = set(re.findall(r"⟦(\d+)⟧", text))
    chosen = {index for index in range(len(candidates)) if str(index) in numbers}
    return _made_whole(candidates, chosen) if chosen else candidates


def _made_whole(candidates: list[Run], chosen: set[int]) -> list[Run]:
    """Put back the title, and the lists, headings and sentences that stand among the chosen paragraphs."""
    first, last = min(chosen), max(chosen)
    titles = [index for index, run in enumerate(candidates[: first + 1]) if run.block.tag == "h1"][-1:]
    parts = [_part(run) for run in candidates]
    chosen_parts = {parts[index] for index in chosen}
    parents = {part.getparent() for part in chosen_parts}
    styles = {(part.getparent(), part.tag, part.get("class")) for part in chosen_parts}

    def belongs(index: int, run: Run) -> bool:
        part = parts[index]
        if index in chosen or index in titles or (run.kind == "item" and part in chosen_parts):
            return True
        if run.kind == "heading":
            return first < index < last and part.getparent() in parents
        if run.kind == "item":
            return part.getparent() in parents and 2 * run.linked < len(run.passage.text.strip())
        is_sentence = _SENTENCE_END.search(run.passage.text.rstrip()[-20:]) is not None
        return is_sentence and (part.getparent(), part.tag, part.get("class")) in styles

    return [run for index, run in enumerate(candidates) if belongs(index, run)]


def _part(run: Run) -> HtmlElement:
    """The element that holds a run: its outermost list, or else its block."""
    return [run.block, *run.block.iterancestors("ul", "ol")][-1]
