"""The label-free parsers (Kobayashi et al. 2019), and the right-branching baseline."""

from typing import Any

import numpy as np

from gistree.document import Document, Node, Tree
from gistree.errors import InputError
from gistree.tiling.levels import Level, levels
from gistree.tiling.scoring import Evidence, extended_scorer, paper_scorer, shipped_weights
from gistree.tiling.search import MAX_CKY_UNITS, Array, Scorer, Split, cky, greedy
from gistree.tiling.settings import Method, Tiling

HORIZON = 256
"""With the extended score, greedy compares this many splits of a span, which keeps it linear."""


def build_tree(
    document: Document, method: Method, settings: Tiling, evidence: Evidence | None = None
) -> Tree:
    """An unlabelled tree over the document's EDUs. Pass `evidence` to reuse vectors between settings."""
    if len(document.edus) < 2:
        return ()
    evidence = evidence or Evidence(document, settings)
    layers = levels(document, settings.hierarchical)
    for level in layers:
        if method == "cky" and level.longest > MAX_CKY_UNITS:
            units = "EDUs" if level.name in ("flat", "edus") else level.name
            raise InputError(
                f"CKY takes cubic time, so its limit is {MAX_CKY_UNITS} {units} in one span, "
                f"and this text has {level.longest:,}: use the greedy method"
            )
    nodes = [
        Node(level.bounds[i], level.bounds[k], level.bounds[j])
        for level in layers
        for i, k, j in _splits(evidence, level, method, settings)
    ]
    return tuple(sorted(nodes, key=lambda node: (node.start, -node.end)))


def _splits(evidence: Evidence, level: Level, method: Method, settings: Tiling) -> list[Split]:
    if method == "right" or level.longest < 3:
        return [(i, i + 1, end) for start, end in level.groups for i in range(start, end - 1)]
    extended = settings.scoring == "extended"
    score = (
        extended_scorer(evidence, level, settings, shipped_weights()[level.name])
        if extended
        else paper_scorer(evidence, level, settings)
    )
    if method == "cky":
        return [
            split
            for group in level.groups
            for split in cky(*group, _normalised(score) if extended else score)
        ]
    return [split for group in level.groups for split in greedy(*group, score, HORIZON if extended else None)]


def _normalised(score: Scorer) -> Scorer:
    """Log-probabilities over the splits of each span, so that the scores of different spans compare."""

    def log_softmax(i: Any, k: Array, j: Any) -> Array:
        scores = score(i, k, j)
        scores -= scores.max(axis=-1, keepdims=True)
        scores -= np.log(np.exp(scores).sum(axis=-1, keepdims=True))
        return scores

    return log_softmax
