"""Dependency trees from biaffine arc scores."""

from typing import NamedTuple

import numpy as np

from gistree.analysis.features import bounds, signed_bucket, softmax, stacked
from gistree.network.pieces import Array
from gistree.network.runtime import Network

_BATCH_TOKENS = 320
_LABELLED_AT_ONCE = 512


class Syntax(NamedTuple):
    heads: Array
    """Token indices. A root is its own head."""
    relations: Array
    confidence: Array


def arc_inputs(starts: Array, ends: Array) -> tuple[Array, Array, Array]:
    """Sentences padded to one length: their tokens, which of those are real, and each pair's distance."""
    steps = np.arange((ends - starts).max())
    tokens = starts[:, None] + steps
    return (
        np.minimum(tokens, ends[:, None] - 1),
        tokens < ends[:, None],
        signed_bucket(steps - steps[:, None]),
    )


def label_inputs(tokens: Array, heads: Array) -> tuple[Array, Array, Array]:
    return tokens, heads, stacked(signed_bucket(heads - tokens))


def similar_lengths(lengths: Array) -> list[Array]:
    """Indices in batches that waste little on padding."""
    order = np.argsort(lengths, kind="stable")
    batches, first = [], 0
    for index, length in enumerate(lengths[order].tolist()):
        if index > first and length * (index - first + 1) > _BATCH_TOKENS:
            batches.append(order[first:index])
            first = index
    return [*batches, order[first:]]


def parse_syntax(network: Network, states: Array, opens_sentence: Array) -> Syntax:
    starts, ends = bounds(opens_sentence)
    tokens = np.arange(len(states))
    syntax = Syntax(np.empty_like(tokens), np.empty_like(tokens), np.empty(len(tokens), np.float32))

    for batch in similar_lengths(ends - starts):
        padded, real, distances = arc_inputs(starts[batch], ends[batch])
        arcs = network.run("arcs", states, padded, real, distances)[0]
        heads = arcs.argmax(-1)
        for row in np.flatnonzero(~_are_trees(heads * real)).tolist():
            length = real[row].sum()
            heads[row, :length] = best_tree(arcs[row, :length, :length])
        own = padded[real]
        syntax.heads[own] = (heads + padded[:, :1])[real]
        syntax.confidence[own] = _chances(arcs[real], heads[real])
    for first in range(0, len(tokens), _LABELLED_AT_ONCE):
        part = slice(first, first + _LABELLED_AT_ONCE)
        labels = network.run("labels", states, *label_inputs(tokens[part], syntax.heads[part]))[0]
        syntax.relations[part] = (labels[:, 1:].argmax(-1) + 1) * (syntax.heads[part] != tokens[part])
        syntax.confidence[part] *= _chances(labels, syntax.relations[part])
    return syntax


def _chances(scores: Array, chosen: Array) -> Array:
    """For each row of logits, the probability of its chosen column."""
    chances: Array = softmax(scores)[np.arange(len(chosen)), chosen]
    return chances


def best_tree(scores: Array) -> Array:
    """The best tree with one root, by Chu, Liu and Edmonds. Cubic at worst.

    `scores[d, h]` is for h as the head of d, and `scores[d, d]` for d as the root, which is its own head.
    """
    heads = _best_forest(scores, 0.0)
    if np.count_nonzero(heads == np.arange(len(heads))) == 1:
        return heads
    # At this price the best forest has only one root, but finding it takes a contraction for every word.
    return _best_forest(scores, len(scores) * (float(np.ptp(scores)) + 1))


def _best_forest(scores: Array, price_of_root: float) -> Array:
    size = len(scores)
    graph = np.full((size + 1, size + 1), -np.inf)
    graph[:size, :size] = scores
    graph[:size, size] = scores.diagonal().astype(float) - price_of_root
    np.fill_diagonal(graph, -np.inf)
    graph[size, size] = 0
    contractions = []
    while (cycle := _cycle(heads := graph.argmax(1))) is not None:
        gain = graph[cycle] - graph[cycle, heads[cycle]][:, None]
        entries, exits = cycle[gain.argmax(0)], cycle[graph[:, cycle].argmax(1)]
        contractions.append((cycle, heads[cycle], entries, exits))
        # The cycle's first node stands for all of it. The others are parked under the root.
        graph[cycle[0]] = gain.max(0)
        graph[:, cycle[0]] = graph[:, cycle].max(1)
        graph[:, cycle[1:]] = graph[cycle[1:]] = graph[cycle[0], cycle[0]] = -np.inf
        graph[cycle[1:], size] = 0
    for cycle, inner_heads, entries, exits in reversed(contractions):
        outer_head = heads[cycle[0]]
        heads = np.where(heads == cycle[0], exits, heads)
        heads[cycle] = inner_heads
        heads[entries[outer_head]] = outer_head
    return np.where(heads == size, np.arange(size + 1), heads)[:size]


def _ancestors(heads: Array) -> Array:
    """Where following heads leads each node in the end: to a root, or into a cycle."""
    for _ in range(len(heads).bit_length()):
        heads = heads[heads]
    return heads


def _are_trees(heads: Array) -> Array:
    """For each row of heads, whether they all lead to one root."""
    flat = (heads + np.arange(len(heads))[:, None] * heads.shape[1]).ravel()
    tops = _ancestors(flat).reshape(heads.shape)
    trees: Array = (tops == tops[:, :1]).all(axis=1) & (flat[tops[:, 0]] == tops[:, 0])
    return trees


def _cycle(heads: Array) -> Array | None:
    tops = _ancestors(heads)
    looping = tops[heads[tops] != tops]
    if not len(looping):
        return None
    cycle = [looping[0]]
    while heads[cycle[-1]] != cycle[0]:
        cycle.append(heads[cycle[-1]])
    return np.array(cycle)
