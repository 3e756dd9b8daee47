"""Small integer features that the heads embed. Training and parsing both build them here."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count, pairwise

import numpy as np

from gistree.network.pieces import Array

VALUES = 64
"""Every feature is a number below this."""
STRETCH = 8000
"""Tokens that a head reads at once. That bounds its memory, and is more than it has learned on."""

_EDGES = np.array([1, 2, 3, 4, 5, 6, 8, 11, 15, 21, 30, 45, 70, 110, 180, 300, 500, 900, 1600, 3000])
_BUCKETS = np.searchsorted(_EDGES, np.arange(_EDGES[-1] + 1), side="right")


def bucket(counts: Array) -> Array:
    """Counts on a roughly logarithmic scale, from 0 to 20."""
    buckets: Array = _BUCKETS.take(counts, mode="clip")
    return buckets


def signed_bucket(offsets: Array) -> Array:
    buckets: Array = bucket(np.abs(offsets)) + (len(_EDGES) + 1) * (offsets < 0)
    return buckets


def stacked(*columns: Array) -> Array:
    """Features side by side, each moved to its own rows of one embedding table."""
    table = np.empty((*np.broadcast(*columns).shape, len(columns)), np.int64)
    for index, column in enumerate(columns):
        table[..., index] = column
    return table + np.arange(len(columns)) * VALUES


@lru_cache(maxsize=1 << 14)
def stem(word: str) -> str:
    """Enough of a word to tell that it recurs."""
    return word.casefold().removesuffix("s")[:6]


def numbered(keys: Iterable[object]) -> Array:
    """The same number for equal keys, counting from 0 in order of appearance."""
    numbers: dict[object, int] = defaultdict(count().__next__)
    return np.fromiter(map(numbers.__getitem__, keys), np.int64)


def ranges(starts: Array, ends: Array) -> tuple[Array, Array]:
    """All the ranges joined end to end: which range each value is from, and the values."""
    lengths = ends - starts
    owners = np.repeat(np.arange(len(starts)), lengths)
    return owners, np.arange(len(owners)) + (starts - lengths.cumsum() + lengths)[owners]


def bounds(opens: Array) -> tuple[Array, Array]:
    """The starts and ends of the segments that these flags open."""
    starts = np.flatnonzero(opens)
    return starts, np.append(starts[1:], len(opens))


def stretches(opens_sentence: Array) -> list[slice]:
    """The tokens in runs of whole sentences, of about equal length, for the heads that read a whole text."""
    size, starts = len(opens_sentence), np.flatnonzero(opens_sentence)
    parts = -(-size // STRETCH)
    firsts = np.unique(starts[np.searchsorted(starts, np.arange(parts) * size // parts, side="right") - 1])
    return [slice(start, end) for start, end in pairwise([*firsts.tolist(), size])]


def flags(size: int, chosen: Sequence[int] | Array) -> Array:
    result = np.zeros(size, bool)
    result[chosen] = True
    return result


def softmax(scores: Array) -> Array:
    weights = np.exp(scores - scores.max(-1, keepdims=True))
    probabilities: Array = weights / weights.sum(-1, keepdims=True)
    return probabilities
