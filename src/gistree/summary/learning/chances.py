"""Logistic regressions for the chances that a person's summary uses a term, and uses it again."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from gistree.summary.learning.example import Example
from gistree.summary.scoring.chances import STARTS, use_features, usual_length
from gistree.summary.scoring.linear import Features, Floats, Weights, sigmoid
from gistree.summary.scoring.model import Model
from gistree.summary.solver.program import CAPS

MIN_ROWS = 5
"""A word gets a weight of its own only if this many rows have it."""
COLUMN_PULL = 10.0
WORD_PULL = 3.0
"""How strongly weights are drawn back to the starting model's (L2)."""
STEPS = 12

_Sample = tuple[Features, Floats, Floats]
"""Rows, the share of the references in which each came true, and the share in which it could have."""


def fit_chances(examples: Sequence[Example], start: Model) -> Model:
    """The model with its two regressions refitted."""
    firsts, laters = [], []
    for example in examples:
        first, later, terms, levels = use_features(example.document, usual_length(example.words))
        filled = np.clip((example.counts[..., None] - STARTS) / (CAPS - STARTS), 0, 1).mean(axis=0)
        firsts.append((first, filled[:, 0], np.ones(len(first))))
        laters.append((later, filled[terms, levels], filled[terms, levels - 1]))
    return Model({**start.weights, **_fit(firsts, start.weights), **_fit(laters, start.weights)})


def _fit(samples: Sequence[_Sample], start: Weights) -> dict[str, float]:
    """Newton steps, for the columns together and then for each word's own weight, in turn."""
    tables = [table for table, _, _ in samples]
    columns = np.concatenate([table.matrix for table in tables])
    targets, tries = (np.concatenate(parts) for parts in list(zip(*samples, strict=True))[1:])
    spread = Counter(trait for table in tables for (trait,) in table.traits)
    number = {trait: index for index, trait in enumerate(spread)}
    words = np.array([number[trait] for table in tables for (trait,) in table.traits], dtype=np.intp)
    if not len(words):
        return {}
    frequent = np.bincount(words, tries) >= MIN_ROWS

    first = np.array([start.get(name, 0.0) for name in tables[0].names])
    first_own = np.array([start.get(trait, 0.0) for trait in spread])
    weights, own = first.copy(), first_own.copy()

    def errors_and_variances() -> tuple[Floats, Floats]:
        chances = sigmoid(columns @ weights + own[words])
        return targets - tries * chances, tries * chances * (1 - chances)

    for _ in range(STEPS):
        errors, variances = errors_and_variances()
        curvature = (columns.T * variances) @ columns + COLUMN_PULL * np.eye(len(weights))
        step = np.linalg.solve(curvature, columns.T @ errors - COLUMN_PULL * (weights - first))
        # A full step can overshoot while the chances are far off.
        weights += step / max(1.0, float(np.abs(columns @ step).mean()))

        errors, variances = errors_and_variances()
        own_slope = np.bincount(words, errors) - WORD_PULL * (own - first_own)
        own += frequent * np.clip(own_slope / (np.bincount(words, variances) + WORD_PULL), -1, 1)
    fitted = zip([*tables[0].names, *spread], [*weights.tolist(), *own.tolist()], strict=True)
    return {name: weight for name, weight in fitted if weight}
