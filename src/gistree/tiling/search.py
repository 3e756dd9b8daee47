"""Two searches for a binary tree over units [start, end), given a score for each split."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Split = tuple[int, int, int]
Scorer = Callable[[Any, Array, Any], Array]
"""Scores of splitting [i, j) at k, for arguments that broadcast. The last axis runs over k."""

MAX_CKY_UNITS = 600


def split_all(start: int, end: int, choose: Callable[[int, int], int]) -> list[Split]:
    """The (start, split, end) of each node in pre-order, with splits from `choose`. No recursion."""
    splits: list[Split] = []
    stack = [(start, end)]
    while stack:
        i, j = stack.pop()
        if j - i > 1:
            k = choose(i, j) if j - i > 2 else i + 1
            splits.append((i, k, j))
            stack += (k, j), (i, k)
    return splits


def greedy(start: int, end: int, score: Scorer, horizon: int | None = None) -> list[Split]:
    """Top-down: take the best split of each span, and the leftmost of equals.

    With a horizon, only that many splits from a span's start compete, so the cost is linear.
    Without one it is O(n * depth).
    """

    def best(i: int, j: int) -> int:
        candidates = np.arange(i + 1, min(j, i + 1 + horizon) if horizon else j)
        return i + 1 + int(score(i, candidates, j).argmax())

    return split_all(start, end, best)


def cky(start: int, end: int, score: Scorer) -> list[Split]:
    """Bottom-up: the tree with the highest sum of scores, which are log-probabilities.

    All spans of one width are filled at once, as an array of (spans, splits). O(n^3) time, O(n^2) memory.
    """
    size = end - start
    value = np.zeros((size + 1, size + 1))
    choice = np.zeros((size + 1, size + 1), int)
    for width in range(2, size + 1):
        i = np.arange(size - width + 1)[:, None]
        k, j = i + np.arange(1, width), i + width
        totals = value[i, k] + value[k, j] + score(start + i, start + k, start + j)
        value[i, j] = totals.max(axis=1, keepdims=True)
        choice[i, j] = i + 1 + totals.argmax(axis=1, keepdims=True)
    return split_all(start, end, lambda i, j: start + int(choice[i - start, j - start]))
