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
        setattr(*run.place, f"⟦{number}⟧{getattr(*run.place)}")
    options = Extractor(output_format="python", fast=True, comments=False)
    # Otherwise a short article counts as a failure, and the whole page is taken instead.
    options.min_extracted_size = 1
    article = bare_extraction(root, options=options)
    text = "".join(article.body.itertext()) if isinstance(article, Document) else ""
    numbers = set(re.findall(r"⟦(\d+)⟧", text))
    chosen = {index for index in range(len(candidates)) if str(index) in numbers}
    return _made_whole(candidates, chosen) if chosen else candidates


def _made_whole(candidates: list[Run], chosen: set[int]) -> list[Run]:
    """Put back the article's title, and its sentences that were taken for menus because of their links."""
    first = min(chosen)
    titles = [index for index, run in enumerate(candidates[: first + 1]) if run.block.tag == "h1"][-1:]
    families = {_family(candidates[index]) for index in chosen}

    def belongs(run: Run) -> bool:
        is_prose = run.kind == "item" or _SENTENCE_END.search(run.passage.text.rstrip()[-20:])
        return bool(is_prose) and _family(run) in families

    return [run for index, run in enumerate(candidates) if index in chosen or index in titles or belongs(run)]


def _family(run: Run) -> tuple[object, ...]:
    """The items of one list, however nested, or the like-styled children of one element."""
    if lists := list(run.block.iterancestors("ul", "ol")):
        return (lists[-1],)
    return run.block.getparent(), run.block.tag, run.block.get("class")
