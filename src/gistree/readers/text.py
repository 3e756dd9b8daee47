"""Plain text: find its paragraphs, headings and list items as a reader would."""

import re
from collections.abc import Iterator
from itertools import pairwise

from gistree.document import Block, BlockKind, Source, Span

_INVISIBLE = r"\s\x00-\x08\x0e-\x1f\x7f\ufeff\u200b"
_LINE = re.compile(r"[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]+")
_CONTENT = re.compile(rf"[^{_INVISIBLE}](?:.*[^{_INVISIBLE}])?")
_BLANK_LINE = re.compile(r"(?:\r\n|\r(?!\n)|[\n\x85\u2028])[^\n\r]*[\n\r\x85\u2028]|\u2029")
_RULE = re.compile(r"[-=_*~#+ ]{3,}")
_LABEL = r"(?:\d{1,3}(?:\.\d{1,3}){0,4}|[A-Za-z]|[ivxIVX]{2,5})"
LIST_MARKER = re.compile(
    rf"(?:[-*+•◦▪‣·–]|\({_LABEL}\)|{_LABEL}[.)]|\d{{1,2}}(?:\.\d{{1,2}}){{1,4}}(?=\s+[A-Z]))(?=\s)"
)
_INITIAL = re.compile(r"[A-Z]\. [A-Z]\.|[J-UWYZ]\. [A-Z]")
_OPENS_LIST = re.compile(r"\(?[1aAiI][.)]|[^\w(]")
_CLOSED = re.compile(r"[.!?…。！？:][\"'”’)\]»」]*(?:\[\d+\])*$")
_OPEN = re.compile(r"(?:[,(–-]|\b(?:a|an|the|of|to|in|on|for|by|with|and|or|that|Mr\.|Mrs\.|Dr\.))$")

_HEADING_WORDS = 14
_WRAP_WIDTHS = range(28, 161)


def read_text(text: str) -> Source:
    """Find the blocks of a plain text. Offsets point into `text`, which is left as it is."""
    return Source(text, tuple(block for lines in _runs(text) for block in _blocks(text, lines)))


def _runs(text: str) -> Iterator[list[Span]]:
    """The trimmed lines, grouped between blank lines and rules such as "-----"."""
    run: list[Span] = []
    for line in _LINE.finditer(text):
        content = _CONTENT.search(text, *line.span())
        if content is None:
            continue
        is_rule = _RULE.fullmatch(content[0]) is not None
        if run and (is_rule or _BLANK_LINE.search(text, run[-1].end, content.start())):
            yield run
            run = []
        if not is_rule:
            run.append(Span(*content.span()))
    if run:
        yield run


def _blocks(text: str, spans: list[Span]) -> Iterator[Block]:
    lines = [text[start:end] for start, end in spans]
    width = _wrap_width(lines)
    first = 0
    for index, line in enumerate(lines):
        last = index + 1 == len(lines)
        if last or not _continues(line, lines[index + 1], width, _has_marker(lines[first])):
            start, end = spans[first].start, spans[index].end
            yield Block(start, end, _kind(text[start:end]))
            first = index + 1


def _wrap_width(lines: list[str]) -> int | None:
    """The column at which these lines were wrapped, or None if each break was meant."""
    ragged = [
        (a, b)
        for a, b in pairwise(lines)
        if not _CLOSED.search(a[-20:]) and (not _has_marker(b) or _may_be_a_number(a, b))
    ]
    broken = sorted(len(a) for a, b in ragged if b[0].islower() or _OPEN.search(a[-6:]))
    if not broken:
        # A break before a name shows a wrap only if no line runs further, and the text ends as prose.
        longest = max(map(len, lines))
        if _CLOSED.search(lines[-1][-20:]):
            broken = sorted(len(a) for a, b in ragged if _is_full(a, b, max(longest, 55)))
    width = broken[len(broken) * 3 // 4] if broken else 0
    return width if width in _WRAP_WIDTHS else None


def _is_full(line: str, following: str, width: int) -> bool:
    """Whether the next word would not have fitted, with some slack for proportional type."""
    return 0.88 * width <= len(line) + 1 + len(following.split(None, 1)[0]) and len(line) <= 1.3 * width


def _continues(line: str, following: str, width: int | None, in_item: bool) -> bool:
    """Whether the break between two lines is only a wrap."""
    full = width is not None and _is_full(line, following, width)
    closed = _CLOSED.search(line[-20:]) is not None
    if _has_marker(following):
        return full and not closed and not in_item and _may_be_a_number(line, following)
    if full or _OPEN.search(line[-6:]):
        return True
    return not closed and following[0].islower()


def _may_be_a_number(line: str, following: str) -> bool:
    """Whether what looks like a marker may only end a wrapped sentence: "rose to" / "12. The next"."""
    return line[-1].islower() and not (
        _has_marker(line) or _OPENS_LIST.match(following) or line.endswith((" and", " or"))
    )


def _has_marker(line: str) -> bool:
    return LIST_MARKER.match(line) is not None and not _INITIAL.match(line)


def _kind(block: str) -> BlockKind:
    if _has_marker(block):
        return "item"
    short = len(block) < 200 and len(block.split()) <= _HEADING_WORDS
    ends_bare = not _CLOSED.search(block[-20:]) and block[-1] not in ",;—–-"
    return "heading" if short and ends_bare else "paragraph"
