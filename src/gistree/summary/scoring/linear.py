"""Named features, and their scores under named weights."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, repeat

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Weights = Mapping[str, float]


class Features:
    """A row for each of some things: numbers in named columns, and names of the traits that it has."""

    def __init__(self, columns: Mapping[str, ArrayLike], traits: Sequence[Sequence[str]] = ()) -> None:
        self.names = list(columns)
        self.matrix: Floats = np.array(list(columns.values()), dtype=float).T
        self.traits = traits

    def __len__(self) -> int:
        return len(self.matrix)

    def scores(self, weights: Weights) -> Floats:
        """Each row's weighted sum. A name with no weight counts for nothing."""
        # Unlike a matrix product, einsum adds in one order however many threads BLAS has.
        scores: Floats = np.einsum("ij,j->i", self.matrix, [weights.get(name, 0.0) for name in self.names])
        if self.traits:
            found = np.fromiter(map(weights.get, chain.from_iterable(self.traits), repeat(0.0)), float)
            rows = np.repeat(np.arange(len(scores)), list(map(len, self.traits)))
            scores += np.bincount(rows, found, len(scores))
        return scores

    def total(self, rows: Iterable[int]) -> dict[str, float]:
        """The features of these rows, added up."""
        chosen = sorted(rows)
        total = defaultdict(float, zip(self.names, self.matrix[chosen].sum(axis=0).tolist(), strict=True))
        for row in chosen if self.traits else ():
            for trait in self.traits[row]:
                total[trait] += 1
        return total


def sigmoid(scores: Floats) -> Floats:
    """Log-odds as probabilities."""
    return 0.5 + 0.5 * np.tanh(scores / 2)


def logit(probabilities: Floats) -> Floats:
    """Probabilities as log-odds, kept finite."""
    return np.log((probabilities + 0.002) / (1.002 - probabilities))
