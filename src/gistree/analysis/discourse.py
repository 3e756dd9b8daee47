"""The RST tree, by splitting spans of EDUs from the top down."""

from typing import NamedTuple

import numpy as np

from gistree.analysis.features import bounds, bucket, ranges, signed_bucket, stacked, stretches
from gistree.analysis.syntax import Syntax
from gistree.document import Node, Tree
from gistree.network.labels import RELATIONS
from gistree.network.pieces import KINDS, Array, Words
from gistree.network.runtime import Network

_WIDEST = 300
"""A span of more EDUs, longer than any seen in training, is split near its middle."""
_WIDE_CHOICES = 32
_ROWS = 512
_SENTENCE, _BLOCK, _HEADING, _EDGE = range(1, 5)


class Outline(NamedTuple):
    """What lies at each boundary between EDUs, the document's two edges included."""

    levels: Array
    sentences: Array
    """How many sentences open before it."""
    blocks: Array

    @classmethod
    def of(cls, words: Words, opens_sentence: Array, opens_edu: Array) -> "Outline":
        heading = words.opens_block & (words.kinds == KINDS.index("heading"))
        inner = np.select([heading, words.opens_block, opens_sentence], [_HEADING, _BLOCK, _SENTENCE])
        levels = np.concatenate(([_EDGE], inner[opens_edu][1:], [_EDGE]))
        before = [(levels >= level).cumsum() - (levels >= level) for level in (_SENTENCE, _BLOCK)]
        return cls(levels, *before)


def edu_inputs(words: Words, outline: Outline, opens_edu: Array, syntax: Syntax) -> tuple[Array, ...]:
    """Each EDU's start and end, its syntactic head and that word's governor, and its features."""
    starts, ends = bounds(opens_edu)
    edus = opens_edu.cumsum() - 1
    tokens = np.arange(len(edus))
    roots = syntax.heads == tokens
    # The word with most dependents among those attached outside the EDU.
    rank = (roots | (edus[syntax.heads] != edus)) * (1 + np.bincount(syntax.heads, minlength=len(edus)))
    heads = np.lexsort((-rank, edus))[starts]
    governors = syntax.heads[heads]
    features = stacked(
        5 * outline.levels[:-1] + outline.levels[1:],
        words.kinds[starts],
        bucket(ends - starts),
        syntax.relations[heads],
        signed_bucket(edus[governors] - edus[heads]),
    )
    return starts, ends, heads, governors, features


def node_inputs(outline: Outline, starts: Array, splits: Array, ends: Array) -> tuple[Array, ...]:
    levels, sentences, blocks = outline
    features = stacked(
        bucket(splits - starts),
        bucket(ends - splits),
        bucket(sentences[splits] - sentences[starts]),
        bucket(sentences[ends] - sentences[splits]),
        bucket(blocks[splits] - blocks[starts]),
        bucket(blocks[ends] - blocks[splits]),
        5 * levels[starts] + levels[splits],
        5 * levels[splits] + levels[ends],
        levels[splits] + 5 * np.minimum(blocks[ends] - blocks[starts + 1], 3),
    )
    return starts, splits, ends, features


def split_choices(outline: Outline, starts: Array, ends: Array) -> tuple[Array, Array]:
    """Where each span may split, as (span, boundary) pairs. A sentence splits only once it is alone."""
    margins = np.where(ends - starts > _WIDEST, (ends - starts) // 4, 1)
    spans, splits = ranges(starts + margins, ends - margins + 1)
    firsts = np.flatnonzero(np.diff(spans, prepend=-1))
    wide = margins[spans] > 1
    levels = np.where(wide, outline.levels[splits], np.minimum(outline.levels[splits], _SENTENCE))
    allowed = levels == np.maximum.reduceat(levels, firsts)[spans]
    spans, splits, wide = spans[allowed], splits[allowed], wide[allowed]
    if not wide.any():
        return spans, splits
    counts = np.bincount(spans)
    ranks = np.arange(len(spans)) - (counts.cumsum() - counts)[spans]
    sampled = ~wide | (ranks % (counts[spans] // _WIDE_CHOICES + 1) == 0)
    return spans[sampled], splits[sampled]


def _edu_vectors(
    network: Network, states: Array, opens_sentence: Array, inputs: tuple[Array, ...]
) -> tuple[Array, Array]:
    """Each EDU's vector, and the running sums, which carry on from one stretch to the next."""
    *tokens, features = inputs
    vectors: list[Array] = []
    sums: list[Array] = []
    for part in stretches(opens_sentence):
        edus = slice(*np.searchsorted(tokens[0], [part.start, part.stop]))
        own, running = network.run(
            "edus", states[part], *(at[edus] - part.start for at in tokens), features[edus]
        )
        vectors.append(own)
        sums.append(running[1:] + sums[-1][-1] if sums else running)
    return np.concatenate(vectors), np.concatenate(sums)


def parse_discourse(
    network: Network, states: Array, words: Words, opens_sentence: Array, opens_edu: Array, syntax: Syntax
) -> Tree:
    """Split every open span at its best boundary, a level of the tree at a time, then label the nodes."""
    outline = Outline.of(words, opens_sentence, opens_edu)
    size = len(outline.levels) - 1
    if size < 2:
        return ()
    vectors = _edu_vectors(network, states, opens_sentence, edu_inputs(words, outline, opens_edu, syntax))

    def score(graph: str, nodes: Array) -> Array:
        parts = (nodes[:, first : first + _ROWS] for first in range(0, nodes.shape[1], _ROWS))
        return np.concatenate(
            [network.run(graph, *vectors, *node_inputs(outline, *part))[0] for part in parts]
        )

    levels = []
    starts, ends = np.array([0]), np.array([size])
    while len(starts):
        spans, choices = split_choices(outline, starts, ends)
        scores = score("splits", np.stack((starts[spans], choices, ends[spans])))[:, 0]
        splits = choices[np.lexsort((-scores, spans))[np.flatnonzero(np.diff(spans, prepend=-1))]]
        levels.append(np.stack((starts, splits, ends)))
        starts, ends = np.concatenate((starts, splits)), np.concatenate((splits, ends))
        starts, ends = starts[ends - starts > 1], ends[ends - starts > 1]
    nodes = np.concatenate(levels, axis=1)
    nodes = nodes[:, np.lexsort((-nodes[2], nodes[0]))]
    labels = score("relations", nodes).argmax(-1).tolist()
    return tuple(
        Node(a, b, c, *RELATIONS[label]) for a, b, c, label in zip(*nodes.tolist(), labels, strict=True)
    )
