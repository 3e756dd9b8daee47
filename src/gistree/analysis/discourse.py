"""The RST tree, by splitting spans of EDUs from the top down."""

from typing import NamedTuple

import numpy as np

from gistree.analysis.features import VALUES, bounds, bucket, ranges, signed_bucket, stacked, stretches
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
_NODE_TABLES = VALUES * np.arange(9)


class Outline(NamedTuple):
    """What lies at each boundary between EDUs, the document's two edges included."""

    levels: Array
    counts: Array
    """How many EDUs, sentences and blocks open before it."""

    @classmethod
    def of(cls, words: Words, opens_sentence: Array, opens_edu: Array) -> "Outline":
        heading = words.opens_block & (words.kinds == KINDS.index("heading"))
        inner = np.select([heading, words.opens_block, opens_sentence], [_HEADING, _BLOCK, _SENTENCE])
        levels = np.concatenate(([_EDGE], inner[opens_edu][1:], [_EDGE]))
        opens = levels[:, None] >= (0, _SENTENCE, _BLOCK)
        return cls(levels, opens.cumsum(0) - opens)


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
    first, middle, last = outline.levels[starts], outline.levels[splits], outline.levels[ends]
    before = outline.counts[splits]
    features = np.empty((len(splits), 9), np.int64)
    features[:, 0:6:2] = bucket(before - outline.counts[starts])
    features[:, 1:6:2] = bucket(outline.counts[ends] - before)
    features[:, 6], features[:, 7] = 5 * first + middle, 5 * middle + last
    features[:, 8] = middle + 5 * np.minimum(outline.counts[ends, 2] - outline.counts[starts + 1, 2], 3)
    return starts, splits, ends, features + _NODE_TABLES


def split_choices(outline: Outline, starts: Array, ends: Array) -> tuple[Array, Array]:
    """Where each span may split, as (span, boundary) pairs. A sentence splits only once it is alone."""
    wide = ends - starts > _WIDEST
    margins = np.where(wide, (ends - starts) // 4, 1)
    spans, splits = ranges(starts + margins, ends - margins + 1)
    levels = np.minimum(outline.levels[splits], np.where(wide, _EDGE, _SENTENCE)[spans])
    allowed = levels == np.maximum.reduceat(levels, _firsts(spans))[spans]
    spans, splits = spans[allowed], splits[allowed]
    if not wide.any():
        return spans, splits
    ranks = np.arange(len(spans)) - _firsts(spans)[spans]
    sampled = ~wide[spans] | (ranks % (np.bincount(spans)[spans] // _WIDE_CHOICES + 1) == 0)
    return spans[sampled], splits[sampled]


def _firsts(spans: Array) -> Array:
    """Where each span's choices start."""
    return spans.searchsorted(np.arange(spans[-1] + 1))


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

    def score(graph: str, *nodes: Array) -> Array:
        firsts = range(0, len(nodes[0]), _ROWS)
        parts = (node_inputs(outline, *(edus[first : first + _ROWS] for edus in nodes)) for first in firsts)
        return np.concatenate([network.run(graph, *vectors, *part)[0] for part in parts])

    # A sentence is sure to be a node, unless it could fill the middle of a wide span.
    # So sentences are split from the first level on, which makes the levels fewer.
    starts, ends = bounds(outline.levels[:-1] > 0)
    early = (ends - starts > 1) & (ends - starts < min(size, _WIDEST // 2))
    starts, ends = starts[early], ends[early]
    done = np.arange(1, size + 1)
    done[starts] = ends
    starts, ends = np.append(starts, 0), np.append(ends, size)
    levels = []
    while len(starts):
        spans, choices = split_choices(outline, starts, ends)
        scores = score("splits", starts[spans], choices, ends[spans])[:, 0]
        splits = choices[np.lexsort((-scores, spans))[_firsts(spans)]]
        levels.append((starts, splits, ends))
        starts, ends = np.concatenate((starts, splits)), np.concatenate((splits, ends))
        open_spans = (ends - starts > 1) & (ends != done[starts])
        starts, ends = starts[open_spans], ends[open_spans]
    nodes = np.concatenate(levels, axis=1)
    nodes = nodes[:, np.lexsort((-nodes[2], nodes[0]))]
    labels = score("relations", *nodes).argmax(-1).tolist()
    return tuple(
        Node(a, b, c, *RELATIONS[label]) for a, b, c, label in zip(*nodes.tolist(), labels, strict=True)
    )
