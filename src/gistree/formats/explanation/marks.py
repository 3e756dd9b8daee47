"""What became of each stretch of the source. The page and the terminal both show these marks."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from itertools import pairwise
from typing import Literal, NamedTuple

from gistree.document import Document, Span
from gistree.summary.result import Summary

Fate = Literal["kept", "cut", "replaced"]

_WORD = re.compile(r"\w+")
_QUOTED_CHARACTERS = 60
_MOST_REASONS = 3


class Mark(NamedTuple):
    """A stretch of one sentence, all of which had the same fate for the same reasons."""

    text: str
    fate: Fate
    reasons: tuple[str, ...] = ()
    replacement: str = ""


def sentence_marks(summary: Summary) -> dict[int, tuple[Mark, ...]]:
    """For each sentence that the summary draws on, in order, marks that cover it."""
    document = summary.document
    places = [(piece.replaces or Span(piece.start, piece.end), piece) for piece in summary.pieces]
    spans = [*document.sentences, *(place for place, _ in places), *(r.span for r in summary.reasons)]
    edges = sorted({edge for span in spans for edge in span})

    def inside(span: Span) -> range:
        return range(bisect_left(edges, span.start), bisect_left(edges, span.end))

    pieces = {index: piece for place, piece in places for index in inside(place)}
    reasons: defaultdict[int, dict[str, None]] = defaultdict(dict)
    for span, role, needed_by in summary.reasons:
        reason = f"{role} “{_quoted(document, needed_by)}”"
        for index in inside(span):
            reasons[index][reason] = None

    def mark(index: int) -> Mark:
        text, piece = document.text[edges[index] : edges[index + 1]], pieces.get(index)
        if piece is None:
            return Mark(text, "cut")
        if piece.replaces:
            return Mark(text, "replaced", (), " ".join(document.text[piece.start : piece.end].split()))
        return Mark(text, "kept", tuple(reasons[index])[:_MOST_REASONS])

    return {
        number: _merged([mark(index) for index in inside(sentence)])
        for number, sentence in enumerate(document.sentences)
        if any(index in pieces for index in inside(sentence))
    }


def _quoted(document: Document, span: Span) -> str:
    text = " ".join(document.text[span.start : min(span.end, span.start + 2 * _QUOTED_CHARACTERS)].split())
    return text if len(text) <= _QUOTED_CHARACTERS else text[:_QUOTED_CHARACTERS].rsplit(" ", 1)[0] + "…"


def _merged(marks: list[Mark]) -> tuple[Mark, ...]:
    """Neighbours with one fate become one mark. A space between two kept stretches was not cut."""
    merged: list[Mark] = []
    for mark in marks:
        if mark.text.isspace() and merged and merged[-1].fate != "replaced":
            mark = merged[-1]._replace(text=mark.text)
        elif mark.text.isspace():
            mark = Mark(mark.text, "kept")
        if merged and merged[-1][1:] == mark[1:]:
            mark = mark._replace(text=merged.pop().text + mark.text)
        merged.append(mark)
    return tuple(merged)


def summary_sentences(summary: Summary) -> list[tuple[str, int]]:
    """The summary's text, split where it moves to another sentence of the source, with that one's index."""
    document, text = summary.document, summary.text
    starts = [sentence.start for sentence in document.sentences]
    words = list(_WORD.finditer(text))
    cuts: list[tuple[int, int]] = []
    cursor = 0
    for piece in summary.pieces:
        for word in _WORD.finditer(document.text, piece.start, piece.end):
            sentence = bisect_right(starts, piece.replaces.start if piece.replaces else word.start()) - 1
            # Mending may have changed a capital, or added the "s" of a possessive.
            near = range(cursor, min(cursor + 3, len(words)))
            found = next((i for i in near if words[i][0].casefold() == word[0].casefold()), None)
            if found is None:
                continue
            if not cuts:
                cuts.append((0, sentence))
            elif cuts[-1][1] != sentence:
                gap = re.search(r"\s+", text[words[found - 1].end() : words[found].start()])
                cuts.append((words[found - 1].end() + gap.end() if gap else words[found].start(), sentence))
            cursor = found + 1
    if text and not cuts:
        cuts.append((0, bisect_right(starts, summary.pieces[0].start) - 1))
    return [(text[start:end], sentence) for (start, sentence), (end, _) in pairwise([*cuts, (len(text), 0)])]
