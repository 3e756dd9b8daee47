"""Fit the pronoun probabilities on documents that the network was not trained on."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from gistree.analysis.antecedents import PRONOUN_CLASS
from gistree.analysis.pronouns import calibration_features
from gistree.network.runtime import Network
from training.export import UNCALIBRATED, write_manifest
from training.outcomes import corpus_outcomes

_PRIOR = 1.0
_HARD_CASE_WEIGHT = 3
"""GAP then counts as much as GUM. A sure but wrong link would put a false name in a summary."""


def calibrate(data: Path, folder: Path) -> None:
    network = Network(folder)
    network.calibration = {"antecedent": UNCALIBRATED, "name": UNCALIBRATED}
    corpora = corpus_outcomes(data, "dev", network)
    outcomes = corpora["GUM"] + _HARD_CASE_WEIGHT * corpora["GAP"]
    manifest = json.loads((folder / "network.json").read_text(encoding="utf-8"))
    manifest["calibration"] = {
        "antecedent": _logistic([(o.word, o.probability, o.antecedent_right) for o in outcomes]),
        "name": _logistic([(o.word, o.name_probability, o.name_right) for o in outcomes]),
    }
    write_manifest(folder, manifest)


def _logistic(links: Sequence[tuple[str, float, bool]]) -> list[float]:
    """Ridge logistic regression by Newton's method."""
    links = [link for link in links if link[1] > 0]
    features = np.array(
        [calibration_features(chance, PRONOUN_CLASS.get(word, 0)) for word, chance, _ in links]
    )
    right = np.array([link[2] for link in links])
    weights = np.zeros(features.shape[1])
    for _ in range(25):
        chances = 1 / (1 + np.exp(-features @ weights))
        curvature = (features.T * chances * (1 - chances)) @ features + _PRIOR * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, features.T @ (chances - right) + _PRIOR * weights)
    return weights.round(4).tolist()
