"""Confidence intervals, by resampling documents."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

RESAMPLES = 1000


class Estimate(NamedTuple):
    """A score with its 95% interval."""

    value: float
    low: float
    high: float


def estimate(values: Sequence[float], weights: Sequence[float] | None = None) -> Estimate:
    """`sum(values) / sum(weights)` over documents, with a seeded percentile bootstrap interval.

    Without weights that is the mean. With them it is a micro-average, such as matches over totals.
    For a paired comparison of two systems, pass each document's difference. 0 / 0 counts as 0.
    """
    if not len(values):
        return Estimate(0.0, 0.0, 0.0)
    rows = np.column_stack([values, np.ones(len(values)) if weights is None else weights]).astype(float)
    random = np.random.default_rng(0)
    resampled = [rows[random.integers(len(rows), size=len(rows))].sum(axis=0) for _ in range(RESAMPLES)]
    above, below = np.array([rows.sum(axis=0), *resampled]).T
    ratios = np.divide(above, below, out=np.zeros_like(above), where=below != 0)
    low, high = np.percentile(ratios[1:], [2.5, 97.5])
    return Estimate(float(ratios[0]), float(low), float(high))
