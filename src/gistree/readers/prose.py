"""What the readers of marked-up files share: turning their passages into one `Source`."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gistree.document import Block, BlockKind, Source
from gistree.readers.text import read_text

PAGE_BREAK = "\f"

_UNPRINTED = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060\ufeff]")
_RAISED = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
_EXPONENT = re.compile(r"[-−–+]?\d+[-−+]?")
_NOTE_MARK = re.compile(r"\[[^\]]{1,30}\]|[*∗†‡§]+")
_NOTE_NUMBERS = re.compile(r"\d+(?:[-–, ]+\d+)*")
_WORD_OR_CLAUSE_END = re.compile(r"(?:[^\W\d]{4}|[.,;:!?\"”’%])\)?\s?$")
_LAYOUT_CELL_CHARACTERS = 600


class Passage(NamedTuple):
    """The text of one block. "\\n" is a line break that the author typed."""

    text: str
    kind: BlockKind


def assemble(passages: Iterable[Passage]) -> Source:
    """Join passages with blank lines. Each PAGE_BREAK starts a page, and takes no room in the text."""
    texts: list[str] = []
    blocks: list[Block] = []
    pages: list[int] = []
    start = 0
    for text, kind in (part for passage in passages for part in _parts(passage)):
        end = start
        for chunk in text.split(PAGE_BREAK)[:-1]:
            end += len(chunk)
            pages.append(end)
        texts.append(text.replace(PAGE_BREAK, ""))
        blocks.append(Block(start, start + len(texts[-1]), kind))
        start = blocks[-1].end + 2
    return Source("\n\n".join(texts), tuple(blocks), tuple(pages))


def _parts(passage: Passage) -> Iterator[Passage]:
    """Typed line breaks may part paragraphs or only wrap one, just as in plain text."""
    text = unicodedata.normalize("NFC", _UNPRINTED.sub("", passage.text))
    parts = [Passage(text, passage.kind)]
    if "\n" in text and passage.kind != "heading":
        parts = [
            Passage(text[block.start : block.end], "item" if block.kind == "item" else passage.kind)
            for block in read_text(text).blocks
        ]
    for part in parts:
        if any(map(str.isalnum, part.text)):
            yield Passage(re.sub(r"[^\S\f]+", " ", part.text).strip(" "), part.kind)


def superscript(before: str, raised: str) -> str:
    """Raised text as it belongs in prose: a note's mark goes, and 10 to the 6th never becomes 106."""
    mark = raised.strip()
    if _NOTE_MARK.fullmatch(mark) or (
        _NOTE_NUMBERS.fullmatch(mark) and _WORD_OR_CLAUSE_END.search(before[-8:])
    ):
        return raised[len(raised.rstrip()) :]
    if _EXPONENT.fullmatch(mark) or _NOTE_NUMBERS.fullmatch(mark):
        return raised.translate(_RAISED)
    return raised


def is_layout_table(cell_lengths: Sequence[int]) -> bool:
    """Whether a table only frames prose, as on old web pages and in boxed notes, rather than holding data."""
    filled = [length for length in cell_lengths if length]
    return len(filled) == 1 or max(filled, default=0) > max(_LAYOUT_CELL_CHARACTERS, sum(filled) / 4)
