"""Fit the pronoun probabilities on documents that the network was not trained on."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from gistree.network.runtime import Network
from training.export import write_manifest
from training.outcomes import corpus_outcomes

_PRIOR = 1.0
_HARD_CASE_WEIGHT = 3
"""GAP then counts as much as GUM. A sure but wrong link would put a false name in a summary."""


def calibrate(data: Path, folder: Path) -> None:
    network = Network(folder)
    network.calibration = {}
    corpora = corpus_outcomes(data, "dev", network)
    outcomes = corpora["GUM"] + _HARD_CASE_WEIGHT * corpora["GAP"]
    manifest = json.loads((folder / "network.json").read_text(encoding="utf-8"))
    manifest["calibration"] = {
        "antecedent": _logistic(
            [(o.features["antecedent"], o.antecedent_right) for o in outcomes if o.probability]
        ),
        "name": _logistic([(o.features["name"], o.name_right) for o in outcomes if o.name_probability]),
    }
    write_manifest(folder, manifest)


def _logistic(links: Sequence[tuple[list[float], bool]]) -> list[float]:
    """Ridge logistic regression by Newton's method."""
    features, right = map(np.array, zip(*links, strict=True))
    weights = np.zeros(features.shape[1])
    for _ in range(25):
        chances = 1 / (1 + np.exp(-features @ weights))
        curvature = (features.T * chances * (1 - chances)) @ features + _PRIOR * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, features.T @ (chances - right) + _PRIOR * weights)
    return weights.round(4).tolist()
