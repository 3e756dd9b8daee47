"""Finds what stands between quotation marks."""

import re
from bisect import bisect_right
from typing import NamedTuple

from gistree.document import Block, Source

_MARK = re.compile(r"""(?=[`'"“”„«»‘’])(?:``|''|["“”„«»]|(?<![^\s(\[—])['‘`](?=[^\W\d])|(?<=\S)['’](?!\w))""")
_CLOSERS = {'"': '"', "“": "”", "„": "“", "«": "»", "``": "''", "'": "'", "‘": "’", "`": "'"}
_SINGLE = frozenset("'‘’`")
_LONGEST = 3000
"""Characters after which a mark that was never closed is taken for a stray one."""


class Quotation(NamedTuple):
    """A quotation with its marks. One that goes on in the next paragraph ends with its own."""

    start: int
    end: int
    opener: str
    closer: str


class Quotations:
    """The outermost quotations of a source. Each block is searched when it is first asked about."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._found: dict[Block, list[Quotation]] = {}

    def within(self, start: int, end: int) -> list[Quotation]:
        """The quotations that overlap this stretch of one block."""
        blocks = self._source.blocks
        if not blocks:
            return []
        block = blocks[max(0, bisect_right(blocks, start, key=lambda block: block.start) - 1)]
        if block not in self._found:
            self._found[block] = _find(self._source.text, block)
        found = self._found[block]
        first = bisect_right(found, start, key=lambda quotation: quotation.end)
        return found[first : bisect_right(found, end - 1, key=lambda quotation: quotation.start)]

    def around(self, offset: int) -> Quotation | None:
        """The quotation that has begun and not ended at this offset."""
        return next((found for found in self.within(offset, offset + 1) if found.start < offset), None)


def _find(text: str, block: Block) -> list[Quotation]:
    found = []
    start, opener = 0, ""
    for match in _MARK.finditer(text, block.start, block.end):
        mark, at = match.group(), match.start()
        before = text[at - 1] if at > block.start else " "
        after = text[match.end()] if match.end() < block.end else " "
        leads = not before.isalnum() and before not in ",.!?" and after.isalnum()
        if opener and at - start > _LONGEST:
            opener = ""
        if opener and _closes(opener, mark, leads):
            found.append(Quotation(start, match.end(), opener, mark))
            opener = ""
        elif mark in _CLOSERS and (mark in "“„«" or not (before.isalnum() or before in ",.!?%")):
            if opener and opener not in _SINGLE:
                if mark != opener:
                    continue
                found.append(Quotation(start, len(text[start:at].rstrip()) + start, opener, _CLOSERS[opener]))
            start, opener = at, mark
    # A single mark that is never closed is an apostrophe.
    if opener and opener not in _SINGLE and block.end - start <= _LONGEST:
        found.append(Quotation(start, block.end, opener, _CLOSERS[opener]))
    return found


def _closes(opener: str, mark: str, leads: bool) -> bool:
    if opener in _SINGLE:
        return mark in "'’" and not leads
    return not leads if mark == '"' else mark in (_CLOSERS[opener], "”")
