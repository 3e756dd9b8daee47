"""ROUGE-1, ROUGE-2 and ROUGE-L (Lin 2004), tokenized and scored as the `rouge-score` package does."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from gistree.metrics.stemmer import stem


class Rouge(NamedTuple):
    """F1 from 0 to 1, for words, for pairs of words and for the longest common subsequence."""

    rouge1: float
    rouge2: float
    rouge_l: float


def rouge(summary: str, references: Sequence[str], *, stemmed: bool = True) -> Rouge:
    """The mean over the references. Only ASCII letters and digits count."""
    ours = _tokens(summary, stemmed)
    scores = [_against(ours, _tokens(reference, stemmed)) for reference in references]
    return Rouge(*map(fmean, zip(*scores, strict=True)))


def _tokens(text: str, stemmed: bool) -> list[str]:
    words = re.findall("[a-z0-9]+", text.lower())
    return list(map(stem, words)) if stemmed else words


def _against(ours: list[str], theirs: list[str]) -> Rouge:
    size = len(ours) + len(theirs)
    words = (Counter(ours) & Counter(theirs)).total()
    pairs = (Counter(pairwise(ours)) & Counter(pairwise(theirs))).total()
    return Rouge(
        2 * words / max(1, size), 2 * pairs / max(1, size - 2), 2 * _lcs(ours, theirs) / max(1, size)
    )


def _lcs(ours: list[str], theirs: list[str]) -> int:
    """The length of the longest common subsequence, with a row of the table in one integer (Hyyrö 2004)."""
    places: dict[str, int] = {}
    for place, word in enumerate(theirs):
        places[word] = places.get(word, 0) | 1 << place
    row = full = (1 << len(theirs)) - 1
    for word in ours:
        matches = row & places.get(word, 0)
        row = ((row + matches) | (row - matches)) & full
    return len(theirs) - row.bit_count()
