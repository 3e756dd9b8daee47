"""The prose in a tree of HTML elements, block by block."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from lxml import etree, html

from gistree.document import BlockKind
from gistree.errors import InputError
from gistree.readers import limits
from gistree.readers.prose import Passage, is_layout_table, superscript


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_HEADINGS = _names("h1 h2 h3 h4 h5 h6 dt summary")
_BLOCKS = _HEADINGS | _names(
    "address article aside blockquote body center dd details div dl fieldset figure footer form header hr li "
    "main nav ol p pre section table td th tr ul"
)
_KINDS: dict[object, BlockKind] = {"li": "item", **dict.fromkeys(_HEADINGS, "heading")}
_NOT_PROSE = _names(
    "annotation annotation-xml aside audio button canvas del dialog figcaption footer head iframe menu nav "
    "noscript object pre rp rt s script select strike style svg template textarea title video"
)
_NOT_PROSE_ROLES = _names(
    "banner complementary contentinfo dialog doc-bibliography doc-endnotes doc-footnote doc-noteref "
    "doc-pagebreak doc-toc menu navigation search"
)
_NOT_PROSE_CLASSES = _names(
    "footnote footnote-ref footnotes hatnote headerlink mw-editsection navbox noprint references reflist "
    "screen-reader-text sr-only thumbcaption visually-hidden"
)
_HIDDEN = re.compile(r"display:\s*none|visibility:\s*hidden|line-through")
_ANCHOR_SIGNS = _names("# ¶ § ↩ ↩︎ 🔗")


class Place(NamedTuple):
    """Where a text sits in the tree: at the start of an element, or just after it."""

    element: html.HtmlElement
    side: Literal["text", "tail"]


@dataclass
class Run:
    """The text between two block boundaries, and the place where it begins."""

    block: html.HtmlElement
    kind: BlockKind
    texts: list[str] = field(default_factory=list)
    place: Place | None = None
    linked: int = 0
    """How many of its characters are in links."""

    @property
    def passage(self) -> Passage:
        return Passage("".join(self.texts), self.kind)

    def add(self, place: Place) -> None:
        text = getattr(place.element, place.side)
        if text:
            self.texts.append(re.sub(r"\s+", " ", text))
            if self.place is None and not text.isspace():
                self.place = place


def parse_html(text: str) -> html.HtmlElement:
    """Parse a page or a fragment of one."""
    limits.check(text.count("<"), limits.TAGS, "tags")
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # libxml2 drops what follows these end tags, where a browser shows it.
    text = re.sub(r"(?i)</(?:body|html)\s*>", "", text)
    root = etree.fromstring(text.encode(), parser)
    if root is None:
        return html.Element("html")
    depth = 0
    for event, _ in etree.iterwalk(root, events=("start", "end")):
        depth += 1 if event == "start" else -1
        limits.check(depth, limits.NESTING, "levels of nesting")
    if fatal := parser.error_log.filter_from_fatals():
        raise InputError(f"corrupt HTML: {fatal[0].message.strip()}")
    return root


def prune(root: html.HtmlElement) -> None:
    """Empty every element that is not prose."""
    walk = etree.iterwalk(root, events=("start",))
    unwanted = []
    for _, element in walk:
        if element.tag not in ("html", "body") and _is_not_prose(element):
            unwanted.append(element)
            walk.skip_subtree()
    for element in unwanted:
        element.clear(keep_tail=True)
        element.tag = "div" if element.tag in _BLOCKS else "span"


def _is_not_prose(element: html.HtmlElement) -> bool:
    if (
        element.tag in _NOT_PROSE
        or element.get("role") in _NOT_PROSE_ROLES
        or not _NOT_PROSE_CLASSES.isdisjoint(element.get("class", "").split())
        or element.get("hidden") not in (None, "until-found")
        or _HIDDEN.search(element.get("style", ""))
    ):
        return True
    if element.tag == "table":
        return not _frames_prose(element)
    if element.tag == "header":
        return next(element.iterancestors("article", "main", "section"), None) is None
    if element.tag == "sup":
        return element.find(".//a") is not None
    return element.tag == "a" and element.text_content().strip() in _ANCHOR_SIGNS


def _frames_prose(table: html.HtmlElement) -> bool:
    if table.get("role") == "presentation":
        return True
    cells = table.xpath("tr/* | */tr/*")
    has_header = any(cell.tag == "th" for cell in cells)
    return not has_header and is_layout_table([len(" ".join(cell.text_content().split())) for cell in cells])


def runs(root: html.HtmlElement) -> Iterator[Run]:
    """The runs that hold any text, in reading order."""
    blocks: list[tuple[html.HtmlElement, BlockKind]] = [(root, "paragraph")]
    run = Run(*blocks[-1])
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if element.tag in _BLOCKS:
            if run.place:
                yield run
            if event == "end":
                blocks.pop()
            else:
                blocks.append((element, _KINDS.get(element.tag, blocks[-1][1])))
            run = Run(*blocks[-1])
        if event == "end":
            run.add(Place(element, "tail"))
        elif element.tag == "br":
            run.texts.append("\n")
        elif element.tag == "sup":
            run.texts.append(superscript("".join(run.texts[-3:]), " ".join(element.text_content().split())))
            walk.skip_subtree()
        else:
            run.linked += len(element.text_content().strip()) if element.tag == "a" else 0
            run.add(Place(element, "text"))
    if run.place:
        yield run
