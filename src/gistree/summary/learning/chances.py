"""Logistic regression for the chance that a person's summary has a term."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from gistree.summary.learning.example import Example
from gistree.summary.scoring.features import term_features
from gistree.summary.scoring.linear import sigmoid
from gistree.summary.scoring.model import Model

MIN_DOCUMENTS = 5
"""A word gets a weight of its own only if this many documents have it."""
COLUMN_PULL = 10.0
WORD_PULL = 3.0
"""How strongly weights are drawn back to the starting model's (L2)."""
STEPS = 12


def fit_chances(examples: Sequence[Example], start: Model) -> Model:
    """Newton steps, for the columns together and then for each word's own weight, in turn."""
    tables = [term_features(example.document) for example in examples]
    columns = np.concatenate([table.matrix for table in tables])
    targets = np.concatenate([(example.counts > 0).mean(axis=0) for example in examples])
    spread = Counter(trait for table in tables for (trait,) in table.traits)
    number = {trait: index for index, trait in enumerate(spread)}
    words = np.array([number[trait] for table in tables for (trait,) in table.traits], dtype=np.intp)
    frequent = np.array(list(spread.values())) >= MIN_DOCUMENTS

    first = np.array([start.weights.get(name, 0.0) for name in tables[0].names])
    first_own = np.array([start.weights.get(trait, 0.0) for trait in spread])
    weights, own = first.copy(), first_own.copy()
    for _ in range(STEPS):
        chances = sigmoid(columns @ weights + own[words])
        slope = columns.T @ (targets - chances) - COLUMN_PULL * (weights - first)
        curvature = (columns.T * chances * (1 - chances)) @ columns + COLUMN_PULL * np.eye(len(weights))
        step = np.linalg.solve(curvature, slope)
        # A full step can overshoot while the chances are far off.
        weights += step / max(1.0, float(np.abs(columns @ step).mean()))

        chances = sigmoid(columns @ weights + own[words])
        own_slope = np.bincount(words, targets - chances) - WORD_PULL * (own - first_own)
        own += frequent * np.clip(
            own_slope / (np.bincount(words, chances * (1 - chances)) + WORD_PULL), -1, 1
        )
    fitted = zip([*tables[0].names, *spread], [*weights.tolist(), *own.tolist()], strict=True)
    return Model({**start.weights, **{name: weight for name, weight in fitted if weight}})
