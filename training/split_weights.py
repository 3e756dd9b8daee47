"""Tune the label-free parsers' extended score on GUM dev: `python -m training.split_weights DATA`.

Only the shape of the development trees is used: no nuclearity, no relations and no training documents.
"""

import json
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gistree.document import Document
from gistree.tiling.levels import Level, levels
from gistree.tiling.scoring import WEIGHTS, Evidence, extended_scorer, features
from gistree.tiling.search import Array, greedy, split_all
from gistree.tiling.settings import Tiling
from training.corpora.treebanks import read_gum

_WITHIN_SENTENCES = [
    *("first", "last", "balance", "left_words", "cosine"),
    *(
        "after_word",
        "after_semicolon",
        "first after_colon",
        "bracket",
        "last bracket",
        "enclosed",
        "fragment",
    ),
    *("participle", "complementizer", "preposition", "coordinator", "contrast", "consequence"),
]
FEATURES = {
    "paragraphs": [
        "left_units",
        "right_units",
        "cosine",
        "merged_cosine",
        "overlap",
        "fragment",
        "after_question",
    ],
    "sentences": ["left_units", "cosine", "merged_cosine", "length", "anaphor", "contrast", "consequence"],
    "edus": _WITHIN_SENTENCES,
    "flat": [*_WITHIN_SENTENCES, "after_stop", "anaphor", "overlap"],
}
FOLDS = 3
_RIDGE = 1.0
# Cosines vary far less than the other features, so the same penalty would hold them too tight.
_COSINE_RIDGE = 1 / 16


class Choice(NamedTuple):
    """The splits of one span: their features, and which of them cross the fewest true constituents."""

    features: Array
    best: Array


def choices(evidence: Evidence, level: Level, settings: Tiling) -> list[Choice]:
    """The choices met on the way down the best tree that the level allows."""
    spanning, local = features(evidence, level, settings, FEATURES[level.name])
    true = np.array(sorted(_true_spans(evidence.document, level))).reshape(-1, 2)
    found: list[Choice] = []

    def choose(i: int, j: int) -> int:
        k = np.arange(i + 1, j)
        inside = true[(i <= true[:, 0]) & (true[:, 1] <= j) & (true[:, 1] - true[:, 0] < j - i)]
        crossed = ((inside[:, :1] < k) & (k < inside[:, 1:])).sum(axis=0)
        places = {"first": k == i + 1, "last": k == j - 1}
        columns = [
            spanning[name](i, k, j) if name in spanning else local[name][k] * places.get(name.split()[0], 1)
            for name in FEATURES[level.name]
        ]
        found.append(Choice(np.column_stack(columns), crossed == crossed.min()))
        return i + 1 + int(crossed.argmin())

    for group in level.groups:
        split_all(*group, choose)
    return [choice for choice in found if not choice.best.all()]


def _true_spans(document: Document, level: Level) -> set[tuple[int, int]]:
    units = {edu: unit for unit, edu in enumerate(level.bounds)}
    return {(units[n.start], units[n.end]) for n in document.tree if n.start in units and n.end in units}


def fit(examples: Sequence[Choice], names: Sequence[str]) -> dict[str, float]:
    """Maximize the softmax probability of the best splits, by damped Newton steps."""
    rows = np.vstack([choice.features for choice in examples])
    best = np.concatenate([choice.best for choice in examples])
    sizes = np.array([len(choice.best) for choice in examples])
    firsts = sizes.cumsum() - sizes
    ridge = np.array([_COSINE_RIDGE if "cosine" in name or name == "overlap" else _RIDGE for name in names])
    weights = np.zeros(len(names))
    for _ in range(30):
        odds = np.exp(rows @ weights)
        model, wanted = (p / np.add.reduceat(p, firsts).repeat(sizes) for p in (odds, odds * best))
        weighted = rows * model[:, None]
        means = np.add.reduceat(weighted, firsts)
        curvature = weighted.T @ rows - means.T @ means + np.diag(ridge)
        weights += 0.4 * np.linalg.solve(curvature, rows.T @ (wanted - model) - ridge * weights)
    return dict(zip(names, weights.round(1).tolist(), strict=True))


def tune(documents: Sequence[Evidence], settings: Tiling) -> tuple[dict[str, dict[str, float]], float]:
    """The weights from all the documents, and the greedy parser's span F1 by cross-validation."""
    weights = {}
    matches = 0
    for layer in zip(*(levels(each.document, settings.hierarchical) for each in documents), strict=True):
        names = FEATURES[layer[0].name]
        examples = [choices(each, level, settings) for each, level in zip(documents, layer, strict=True)]
        weights[str(layer[0].name)] = fit([choice for some in examples for choice in some], names)
        for fold in range(FOLDS):
            held_out = fit([c for n, some in enumerate(examples) if n % FOLDS != fold for c in some], names)
            for evidence, level in list(zip(documents, layer, strict=True))[fold::FOLDS]:
                score = extended_scorer(evidence, level, settings, held_out)
                found = {(i, j) for start, end in level.groups for i, _, j in greedy(start, end, score)}
                matches += len(found & _true_spans(evidence.document, level))
    return weights, 100 * matches / sum(len(each.document.tree) for each in documents)


def main(data: Path) -> None:
    gold = [example.document for example in read_gum(data, "dev")]
    default = Tiling()
    documents = [Evidence(document, default) for document in gold]
    print("Span F1 by cross-validation. Set Tiling's defaults by these.")
    for remove_component in (False, True):
        for window in (1, 2, 5, None):
            _, score = tune(documents, replace(default, window=window, remove_component=remove_component))
            print(f"{remove_component=} {window=}: {score:.1f}")
    for alpha in (0.005, 0.05, 0.3):
        settings = replace(default, alpha=alpha)
        print(f"{alpha=}: {tune([Evidence(document, settings) for document in gold], settings)[1]:.1f}")
    weights = tune(documents, default)[0] | tune(documents, replace(default, hierarchical=False))[0]
    WEIGHTS.write_text(json.dumps({"version": 1, "weights": weights}, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
