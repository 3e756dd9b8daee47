"""The cosine between the two sides of a split, in constant time for each split."""

from typing import Any

import numpy as np

from gistree.errors import InputError
from gistree.tiling.search import Array

MAX_TABLE_CELLS = 8000**2
"""512 MB. An unlimited window over 8,000 units just fits."""

_ROWS = 64


class Cohesion:
    """Cosines between the `window` units on each side of a split, clipped to the span.

    For neighbouring runs L and R, 2 L·R = |L + R|² - |L|² - |R|². So a table of the squared length of
    each run's sum is enough, and the vectors are not touched again.
    """

    def __init__(self, vectors: Array, window: int, longest_span: int) -> None:
        size = len(vectors)
        self._window = min(window, longest_span)
        longest = min(2 * window, longest_span)
        if size * longest > MAX_TABLE_CELLS:
            raise InputError(
                f"a window of {self._window:,} is too wide for {size:,} units: choose a smaller one"
            )
        sums = np.zeros((size + 1, vectors.shape[1]))
        np.cumsum(vectors, axis=0, dtype=float, out=sums[1:])
        squares = np.einsum("nd,nd->n", sums, sums)
        # Sums cancel only to within rounding, so anything this small is a zero vector.
        self._floor = 1e-13 * squares.max()
        self._table = np.zeros((size, longest + 1))
        for start in range(0, size, _ROWS):
            rows, reach = slice(start, min(start + _ROWS, size)), slice(start, start + _ROWS + longest)
            distances = squares[rows, None] + squares[reach] - 2 * (sums[rows] @ sums[reach].T)
            for row, values in enumerate(distances):
                runs = values[row : row + longest + 1]
                self._table[start + row, : len(runs)] = runs

    def __call__(self, i: Any, k: Array, j: Any) -> Array:
        first, last = np.maximum(i, k - self._window), np.minimum(j, k + self._window)
        left, right = self._table[first, k - first], self._table[k, last - k]
        twice_dot = self._table[first, last - first] - left - right
        empty = np.minimum(left, right) <= self._floor
        cosines: Array = twice_dot / (2 * np.sqrt(np.where(empty, np.inf, left * right)))
        # Rounding makes equal cosines tie, whatever order the library summed them in.
        return cosines.round(7)
