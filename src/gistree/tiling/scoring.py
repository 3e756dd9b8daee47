"""How good a split is: the paper's cosine, or a weighted sum of label-free features."""

import json
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from gistree.document import Document
from gistree.tiling.cohesion import Cohesion
from gistree.tiling.cues import cue
from gistree.tiling.levels import Level
from gistree.tiling.search import Array, Scorer
from gistree.tiling.settings import Tiling
from gistree.tiling.vectors import Words, edu_vectors, overlap_vectors, without_first_component

WEIGHTS = Path(__file__).with_name("weights.json")

_OVERLAP_WINDOW = 2
_MERGED_WINDOW = 8
_FEWEST_FOR_COMPONENT = 20
"""In a shorter text the first component is the content of a few EDUs, and removing it does harm."""
_SECTION_BONUS = 50.0
"""Larger than the other features together, which makes it a rule."""


class Evidence:
    """What one document offers to the split scores. Vectors are made only if a score asks for them."""

    def __init__(self, document: Document, settings: Tiling) -> None:
        self.document = document
        self._settings = settings

    @cached_property
    def words(self) -> Words:
        return Words(self.document.text, self.document.edus)

    @cached_property
    def vectors(self) -> Array:
        return edu_vectors(self.words, self.document.sentences, self._settings)

    @cached_property
    def reduced_vectors(self) -> Array:
        return without_first_component(self.vectors)

    @cached_property
    def overlap(self) -> Array:
        return overlap_vectors(self.words, self._settings.alpha)


def paper_scorer(evidence: Evidence, level: Level, settings: Tiling) -> Scorer:
    """The logarithm of the paper's `P(i, k, j) = 1 - (cosine + 1) / 2`."""
    cosine = _similarity(evidence, level, settings, settings.window)
    return lambda i, k, j: np.log(np.maximum((1 - cosine(i, k, j)) / 2, 1e-12))


def extended_scorer(evidence: Evidence, level: Level, settings: Tiling, weights: dict[str, float]) -> Scorer:
    """The weighted sum of the features, with sections kept whole."""
    spanning, local = features(evidence, level, settings, weights)
    at_split, at_first, at_last = np.zeros((3, len(level.bounds) - 1))
    for name, values in local.items():
        place = {"first": at_first, "last": at_last}.get(name.partition(" ")[0], at_split)
        place += weights[name] * values
    if level.name == "paragraphs":
        # The title parts from the rest, then section from section, then a heading from its section.
        headings = _headings(evidence.document, level)
        at_split += 2 * _SECTION_BONUS * headings
        at_first[1:] += _SECTION_BONUS * headings[:-1]
        at_first[1:2] += 2 * _SECTION_BONUS * headings[0]
    terms = [(weights[name], feature) for name, feature in spanning.items()]

    def score(i: Any, k: Array, j: Any) -> Array:
        total: Array = at_split[k] + (k == i + 1) * at_first[k] + (k == j - 1) * at_last[k]
        for weight, feature in terms:
            total += weight * feature(i, k, j)
        return total

    return score


def features(
    evidence: Evidence, level: Level, settings: Tiling, names: Iterable[str]
) -> tuple[dict[str, Scorer], dict[str, Array]]:
    """The named features: those of a whole span, and those of one boundary.

    Of the second kind, "first" and "last" mark a span's first and last split, and "first CUE" is a cue
    that counts only there.
    """
    words = np.concatenate(([0], evidence.words.counts.cumsum()))[level.bounds]
    makers: dict[str, Callable[[], Scorer]] = {
        "left_units": lambda: lambda i, k, j: np.log(k - i),
        "right_units": lambda: lambda i, k, j: np.log(j - k),
        "left_words": lambda: lambda i, k, j: np.log(words[k] - words[i]),
        "balance": lambda: (
            lambda i, k, j: 1 - abs(words[i] + words[j] - 2 * words[k]) / (words[j] - words[i])
        ),
        "cosine": lambda: _similarity(evidence, level, settings, settings.window),
        "merged_cosine": lambda: _similarity(evidence, level, settings, _MERGED_WINDOW),
        "overlap": lambda: _cohesion(evidence.overlap, level, _OVERLAP_WINDOW),
    }
    edus, text = evidence.document.edus, evidence.document.text
    texts = [text[edus[first].start : edus[end - 1].end].strip() for first, end in pairwise(level.bounds)]
    spanning, local = {}, {}
    for name in names:
        if name in makers:
            spanning[name] = makers[name]()
        elif name in ("first", "last"):
            local[name] = np.ones(len(texts))
        else:
            local[name] = cue(name.split()[-1], texts, level)
    return spanning, local


@cache
def shipped_weights() -> dict[str, dict[str, float]]:
    """For each level, the weight of each feature."""
    weights: dict[str, dict[str, float]] = json.loads(WEIGHTS.read_text(encoding="utf-8"))["weights"]
    return weights


def _similarity(evidence: Evidence, level: Level, settings: Tiling, window: int | None) -> Cohesion:
    too_short = settings.scoring == "extended" and len(evidence.document.edus) < _FEWEST_FOR_COMPONENT
    reduce = settings.remove_component and not too_short
    return _cohesion(evidence.reduced_vectors if reduce else evidence.vectors, level, window)


def _cohesion(vectors: Array, level: Level, window: int | None) -> Cohesion:
    # A cosine ignores length, so the sum of a unit's EDU vectors serves for their mean.
    units = vectors if len(level.bounds) > len(vectors) else np.add.reduceat(vectors, level.bounds[:-1])
    return Cohesion(units, window or level.longest, level.longest)


def _headings(document: Document, level: Level) -> Array:
    starts = [block.start for block in document.blocks]
    blocks = (
        np.searchsorted(starts, [document.edus[edu].start for edu in level.bounds[:-1]], side="right") - 1
    )
    return np.array([document.blocks[block].kind == "heading" for block in blocks], float)
