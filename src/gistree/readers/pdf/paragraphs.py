"""Join a PDF's lines into headings, paragraphs and list items, across columns and pages."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from gistree.document import BlockKind
from gistree.readers.pdf.furniture import body_size
from gistree.readers.pdf.lines import Line
from gistree.readers.prose import PAGE_BREAK, Passage
from gistree.readers.text import LIST_MARKER

_CLOSED = re.compile(r"[.!?:…。！？][\"'”’)\]]*$")
_CAPTION = re.compile(r"(?:Figure|Fig\.|Table|TABLE|FIGURE) [A-Z]?\d+(?:[.-]\d+)?(?::|\. | ?[—–|])")
_REFERENCES = re.compile(r"[\d. ]*(?:references|bibliography|works cited)", re.IGNORECASE)
_YEAR = re.compile(r"\b(?:19|20)\d\d")
_WORD = re.compile(r"\w+(?:-\w+)*")
_BROKEN = re.compile(r"(\w+(?:-\w+)*)[-‐]$")
_UNSPACED = re.compile("[\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef]{2}")
_HYPHENATED_PREFIXES = frozenset({"non", "self", "well", "half", "quasi"})
_NEIGHBOURS = 6
_HEADING_CHARACTERS = 160

Paragraph = list[Line]


def passages(lines: list[Line]) -> Iterator[Passage]:
    """Each block's text, with a PAGE_BREAK wherever a page starts."""
    size = body_size(lines)
    words = _whole_words(lines)
    page = -1
    in_references = False
    for paragraph in _rejoined(_paragraphs(lines)):
        kind = _kind(paragraph, size)
        if kind == "heading":
            in_references = _REFERENCES.fullmatch(paragraph[0].text) is not None
        elif in_references and any(_YEAR.search(line.text) for line in paragraph):
            continue
        if not any(character.isalpha() for line in paragraph for character in line.text):
            continue
        parts = []
        for index, line in enumerate(paragraph):
            following = paragraph[index + 1].text if index + 1 < len(paragraph) else ""
            parts += [PAGE_BREAK * (line.page - page), _ended(line.text, following, words)]
            page = line.page
        yield Passage("".join(parts), kind)


def _paragraphs(lines: list[Line]) -> list[Paragraph]:
    leading = _leading(lines)
    paragraphs = [[line] for line in lines[:1]]
    for index, (line, following) in enumerate(pairwise(lines)):
        near = lines[max(0, index - _NEIGHBOURS) : index + _NEIGHBOURS]
        edge = max(other.right for other in near if abs(other.left - line.left) <= 4 * line.size)
        if _continues(paragraphs[-1], following, edge, leading):
            paragraphs[-1].append(following)
        else:
            paragraphs.append([following])
    return paragraphs


def _leading(lines: list[Line]) -> dict[float, float]:
    """For each size of type, the usual step from one line to the next inside a sentence."""
    steps: defaultdict[float, Counter[float]] = defaultdict(Counter)
    for line, following in pairwise(lines):
        step = round(line.baseline - following.baseline, 1)
        if 0 < step < 3 * line.size and following.text[0].islower():
            steps[line.size][step] += 1
    return {size: counts.most_common(1)[0][0] for size, counts in steps.items()}


def _continues(paragraph: Paragraph, following: Line, edge: float, leading: dict[float, float]) -> bool:
    """Whether a line belongs to the paragraph before it. `edge` is the right edge of the column."""
    line, size = paragraph[-1], paragraph[-1].size
    closed = _is_closed(line)
    mid_sentence = not closed and following.text[0].islower() and not LIST_MARKER.match(following.text)
    step = line.baseline - following.baseline
    below = following.page == line.page and step > 0
    if (
        following.page == line.page
        and abs(step) < 0.7 * size
        and line.left < following.left < line.right + size
    ):
        return True  # The rest of a line that a formula broke.
    next_word = 0.62 * size * (len(following.text.split(None, 1)[0]) + 2)
    stops_short = line.right + next_word + (0 if closed else 3 * size) < edge
    # Small capitals and formulas can outweigh the rest of a line, in the middle of a sentence.
    wraps = below and not (closed or stops_short) and step < 1.3 * max(size, following.size)
    if abs(following.size - size) > (0.25 if wraps else 0.08) * size:
        return False
    if below and step > (1.6 if mid_sentence else 1.18) * leading.get(size, 1.35 * size):
        return False
    if mid_sentence:
        return True
    if stops_short:
        return not closed and line.bold and following.bold and below
    if line.bold != following.bold and not (wraps and len(line.text) > 30):
        return False
    if LIST_MARKER.match(following.text):
        in_list = LIST_MARKER.match(paragraph[0].text) or not following.text[0].isalnum()
        return not (closed or in_list or line.text.endswith((";", " and", " or")))
    hanging = len(paragraph) == 1 and LIST_MARKER.match(line.text)
    shift = following.left - line.left
    indented = 0.6 * size < shift < 6 * size and not hanging
    leaves_item = -6 * size < shift < -0.6 * size and len(paragraph) > 1
    return not (closed and (indented or leaves_item or not below))


def _is_closed(line: Line) -> bool:
    return _CLOSED.search(line.text[-6:]) is not None


def _rejoined(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Drop captions, and mend a sentence that a figure's labels or a footnote's overflow interrupted."""
    kept: list[Paragraph] = []
    for paragraph in paragraphs:
        first = paragraph[0]
        if _CAPTION.match(first.text):
            continue
        index = len(kept) - 1
        while index > max(0, len(kept) - 40) and kept[index][0].size < 0.95 * first.size:
            index -= 1
        last = kept[index][-1] if kept else None
        if (
            last
            and first.text[0].islower()
            and not LIST_MARKER.match(first.text)
            and not _is_closed(last)
            and (last.size, last.bold) == (first.size, first.bold)
            and len(last.text) > 20
        ):
            del kept[index + 1 :]
            kept[index] += paragraph
        else:
            kept.append(paragraph)
    return kept


def _kind(paragraph: Paragraph, size: float) -> BlockKind:
    first, last = paragraph[0], paragraph[-1]
    short = sum(len(line.text) for line in paragraph) < _HEADING_CHARACTERS
    bare = not last.text.endswith((".", ",", ";")) and not first.text.startswith("•")
    if short and bare and (first.size > 1.08 * size or all(line.bold for line in paragraph)):
        return "heading"
    if LIST_MARKER.match(first.text):
        return "item"
    return (
        "heading"
        if bare and len(paragraph) == 1 and len(first.text) < 50 and not _is_closed(last)
        else "paragraph"
    )


def _whole_words(lines: list[Line]) -> set[str]:
    """The document's own spelling: its words, apart from those that a line end broke."""
    words: set[str] = set()
    broken = False
    for line in lines:
        found = _WORD.findall(line.text.lower())
        ends_broken = line.text.endswith(("-", "‐", "\xad"))
        words.update(found[broken : len(found) - ends_broken])
        broken = ends_broken
    return words


def _ended(line: str, following: str, words: set[str]) -> str:
    """A line with what joins it to the next: a space, its own hyphen, or nothing."""
    if not following or (line.endswith(("\xad", "—", "–", "/")) and not line[-2:-1].isspace()):
        return line
    left, right = _BROKEN.search(line[-40:]), _WORD.match(following)
    if not left or not right:
        return line if _UNSPACED.match(line[-1] + following[0]) else line + " "
    if right[0] in ("and", "or") and left[1].lower() + right[0] not in words:
        return line + " "
    return line if _is_compound(left[1], right[0], words) else line[:-1]


def _is_compound(left: str, right: str, words: set[str]) -> bool:
    """Whether the hyphen at a line end is the word's own, as in "long-term", and not the typesetter's."""
    a, b = left.lower(), right.lower()
    if f"{a}-{b}" in words:
        return True
    if a + b in words or ((left + right).isupper() and (a + b).isalpha()):
        return False
    if not right[0].islower() or not left[-1].islower() or a in _HYPHENATED_PREFIXES:
        return True
    a, b = a.rpartition("-")[2], b.partition("-")[0]
    return min(len(a), len(b)) > 2 and max(len(a), len(b)) > 3 and a in words and b in words
