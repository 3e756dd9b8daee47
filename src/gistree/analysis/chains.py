"""The probability that two mentions are of one entity, summed over every chain of links that joins them."""

import numpy as np

from gistree.network.pieces import Array

REACH = 128
"""How many mentions back the sum goes."""


class Chains:
    """Takes the mentions in order, each choosing its antecedent independently of the others.

    A mention is one with an earlier mention just when its antecedent is, so each row of the table is a
    weighted sum of earlier rows. The table holds the last `REACH` mentions, in a ring.
    """

    def __init__(self, candidates: Array, probabilities: Array) -> None:
        near = np.arange(len(candidates))[:, None] - candidates < REACH
        self._links = enumerate(
            zip(candidates % REACH, (probabilities * near).astype(np.float32), strict=True)
        )
        self._table = np.zeros((REACH, REACH), np.float32)
        self._latest = -1

    def advance(self) -> None:
        """Take the next mention."""
        self._latest, (places, chances) = next(self._links)
        row, place = chances.dot(self._table.take(places, 0)), self._latest % REACH
        row[place] = 1
        self._table[place] = self._table[:, place] = row

    def chance(self, mention: int, least: float) -> float:
        """That the latest mention is one with an earlier one. `least` stands for links beyond the reach."""
        if self._latest - mention >= REACH:
            return least
        return max(least, self._table.item(self._latest % REACH, mention % REACH))
