"""A document as the label-free parsers see it: levels of units, in groups that are parsed one by one."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from gistree.document import Block, Document, Span

LevelName = Literal["paragraphs", "sentences", "edus", "flat"]


class Level(NamedTuple):
    name: LevelName
    bounds: list[int]
    """Unit u holds EDUs [bounds[u], bounds[u + 1])."""
    groups: list[tuple[int, int]]
    """The half-open runs of units that each become one subtree."""

    @property
    def longest(self) -> int:
        return max(end - start for start, end in self.groups)


def levels(document: Document, hierarchical: bool) -> list[Level]:
    """The paragraphs of the text, the sentences of each paragraph and the EDUs of each sentence."""
    edus = list(range(len(document.edus) + 1))
    if not hierarchical:
        return [_level("flat", edus, [0, len(document.edus)])]
    paragraphs = _bounds(document.edus, document.blocks)
    sentences = sorted({*paragraphs, *_bounds(document.edus, document.sentences)})
    return [
        _level("paragraphs", paragraphs, [0, len(document.edus)]),
        _level("sentences", sentences, paragraphs),
        _level("edus", edus, sentences),
    ]


def _bounds(edus: Sequence[Span], parts: Sequence[Span | Block]) -> list[int]:
    ends = [edu.end for edu in edus]
    return sorted({0, len(edus), *(bisect_right(ends, part.start) for part in parts)})


def _level(name: LevelName, bounds: list[int], outer: list[int]) -> Level:
    units = {edu: unit for unit, edu in enumerate(bounds)}
    return Level(name, bounds, list(pairwise(units[edu] for edu in outer)))
