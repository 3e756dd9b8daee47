"""One loss for each layer of annotation. Each is a sum, scaled so that a typical document weighs about 1."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from gistree.analysis.antecedents import THIRD_PERSON, antecedent_inputs
from gistree.analysis.discourse import Outline, edu_inputs, node_inputs, split_choices
from gistree.analysis.features import bounds, numbered, signed_bucket, stem
from gistree.analysis.salience import are_words, following_words, salience_inputs
from gistree.analysis.segments import span_inputs
from gistree.analysis.syntax import Syntax, arc_inputs, label_inputs, similar_lengths
from gistree.document import Tree
from gistree.network.labels import RELATIONS
from gistree.network.pieces import Array, Words
from training.corpora.example import UNKNOWN
from training.heads import EXCLUDED
from training.model import Model, tensors
from training.sheet import BOUNDARIES, Sheet, SoftTree

_TOKENS = 1000
_EDUS = 130
_MENTIONS = 300


def losses(model: Model, states: Tensor, sheet: Sheet, words: Words) -> dict[str, Tensor]:
    logits, pos, tags = model.tagger(states)
    rows = sheet.rows
    boundaries = np.abs(np.column_stack([rows[name] for name in BOUNDARIES]) - rows["doubt"])
    result = {}
    if "sentences" in sheet.layers:
        result["sentences"] = 4 * _binary(logits[:, 0], boundaries[:, 0]) / _TOKENS
    if "syntax" in sheet.layers:
        result["tags"] = 0.3 * (_choice(pos, rows["pos"]) + _choice(tags, rows["tag"])) / _TOKENS
        result["syntax"] = _syntax(model, states, sheet) / _TOKENS
    if "discourse" in sheet.layers:
        tagged = _binary(logits[:, 1], boundaries[:, 1])
        result["edus"] = (3 * tagged + 2 * _segments(model, states, logits[:, 1], rows)) / _TOKENS
        result["tree"] = 0.3 * tree_loss(model, states, sheet, words)
    if "mentions" in sheet.layers:
        result["mentions"] = _binary(logits[:, 2], boundaries[:, 2]) / _TOKENS
    if (rows["entity"] != UNKNOWN).any():
        result["links"] = 0.5 * link_loss(model, states, logits[:, 2], sheet, words)
    if sheet.references:
        (inputs,) = salience_inputs(words, rows["opens_sentence"])
        targets = salience_targets(words, rows["opens_sentence"], sheet.references)
        result["salience"] = 0.7 * salience_loss(model.salience(states, *tensors(*inputs)), targets)
    return result


def _binary(logits: Tensor, targets: Array) -> Tensor:
    return functional.binary_cross_entropy_with_logits(
        logits, *tensors(targets.astype(np.float32)), reduction="sum"
    )


def _choice(logits: Tensor, targets: Array, smoothing: float = 0.0) -> Tensor:
    return functional.cross_entropy(
        logits, *tensors(targets.astype(np.int64)), reduction="sum", label_smoothing=smoothing
    )


def _syntax(model: Model, states: Tensor, sheet: Sheet) -> Tensor:
    heads = sheet.column("head")
    starts, ends = bounds(sheet.rows["opens_sentence"])
    total = _choice(
        model.labels(states, *tensors(*label_inputs(np.arange(len(heads)), heads))), sheet.rows["relation"]
    )
    for batch in similar_lengths(ends - starts):
        tokens, real, distances = arc_inputs(starts[batch], ends[batch])
        scores = model.arcs(states, *tensors(tokens, real, distances))
        total = total + _choice(
            scores.flatten(0, 1), np.where(real, heads[tokens] - starts[batch, None], -100).ravel()
        )
    return total


def _segments(model: Model, states: Tensor, logits: Tensor, rows: Array) -> Tensor:
    """The semi-Markov CRF's negative log likelihood, over true boundaries and the likeliest false ones."""
    scores = logits.detach().numpy()
    cuts = np.flatnonzero(
        rows["opens_edu"] | rows["opens_sentence"] | (scores > max(np.quantile(scores, 0.7), -7))
    )
    inputs = span_inputs(cuts, rows["opens_sentence"])
    firsts, lasts = inputs[2:4]
    spans = model.spans(states, *tensors(*inputs)) + logits[cuts[firsts]]
    starts, ends = bounds(rows["opens_sentence"][cuts])
    sentences = rows["opens_sentence"][cuts].cumsum()[firsts] - 1
    longest = int((ends - starts).max())
    chart = torch.full((len(starts), longest, longest), EXCLUDED)
    chart = chart.index_put(tensors(sentences, lasts - starts[sentences], firsts - starts[sentences]), spans)
    forward = torch.zeros(len(starts), 1)
    for last, column in enumerate(chart.unbind(1)):
        forward = torch.cat([forward, (forward + column[:, : last + 1]).logsumexp(1, keepdim=True)], 1)
    opens = (rows["opens_edu"] | rows["opens_sentence"])[cuts]
    edus = opens.cumsum()
    true = opens[firsts] & (edus[firsts] == edus[lasts]) & np.append(opens[1:], True)[lasts]
    return forward[np.arange(len(starts)), ends - starts].sum() - spans[true].sum()


def tree_loss(model: Model, states: Tensor, sheet: Sheet, words: Words) -> Tensor:
    if not sheet.tree:
        return torch.zeros(())
    rows = sheet.rows
    outline = Outline.of(words, rows["opens_sentence"], rows["opens_edu"])
    syntax = Syntax(sheet.column("head"), sheet.column("relation"), np.ones(len(rows)))
    vectors = model.edus(states, *tensors(*edu_inputs(words, outline, rows["opens_edu"], syntax)))
    nodes = np.array([node[:3] for node in sheet.tree]).T
    labels = np.array([RELATIONS.index(node[3:]) for node in sheet.tree])
    scores = model.relations(*vectors, *tensors(*node_inputs(outline, *nodes)))
    if sheet.soft_tree:
        total = functional.cross_entropy(scores, *tensors(sheet.soft_tree.relations), reduction="sum")
    else:
        total = _choice(scores, labels, 0.03)
    total = total + 1.5 * _splits(model, vectors, outline, nodes, sheet.soft_tree)
    parents, relations = _attachments(sheet.tree, labels)
    steps = np.arange(len(parents))
    parent_scores, relation_scores = model.attachments(
        vectors[0], *tensors(signed_bucket(steps - steps[:, None]))
    )
    return (total + 0.4 * (_choice(parent_scores, parents) + _choice(relation_scores, relations))) / _EDUS


def _splits(
    model: Model, vectors: Sequence[Tensor], outline: Outline, nodes: Array, soft: SoftTree | None
) -> Tensor:
    # Wrong spans too, as a parser meets after a mistake. Their best split is the highest true one inside.
    starts, ends = np.concatenate((nodes[::2], _stray_spans(outline, nodes.shape[1] // 6)), axis=1)
    spans, choices = split_choices(outline, starts, ends)
    heights = np.zeros(len(outline.levels), np.float32)
    heights[nodes[1]] = nodes[2] - nodes[0]
    wanted = 30 * heights[choices]
    # Augmenting a very long document can change its choices, and the teacher's scores are then no use.
    if soft and len(soft.splits) == np.sum(spans < nodes.shape[1]):
        wanted[: len(soft.splits)] = soft.splits
    several = np.bincount(spans)[spans] > 1
    if not several.any():
        return torch.zeros(())
    spans, choices = spans[several], choices[several]
    scores = model.splits(*vectors, *tensors(*node_inputs(outline, starts[spans], choices, ends[spans])))[
        :, 0
    ]
    opens = np.diff(spans, prepend=-1) > 0
    groups = opens.cumsum() - 1
    places = np.arange(len(spans)) - np.flatnonzero(opens)[groups]
    blank = torch.full((groups[-1] + 1, places.max() + 1), EXCLUDED)
    predicted, target = (
        blank.index_put(tensors(groups, places), v) for v in (scores, *tensors(wanted[several]))
    )
    return functional.cross_entropy(predicted, target.softmax(-1), reduction="sum")


def _stray_spans(outline: Outline, count: int) -> Array:
    edges = np.flatnonzero(outline.levels)
    firsts = np.random.randint(len(edges) - 1, size=count)
    spans = np.stack(
        (edges[firsts], edges[np.minimum(firsts + 1 + np.random.geometric(0.2, count), len(edges) - 1)])
    )
    return spans[:, spans[1] - spans[0] > 1]


def _attachments(tree: Tree, labels: Array) -> tuple[Array, Array]:
    """Each EDU's parent and relation in the tree's dependency form. The first nucleus heads a list."""
    parents, relations = np.arange(len(tree) + 1), np.full(len(tree) + 1, -100)
    heads: dict[tuple[int, int], int] = {}
    for node, label in zip(tree[::-1], labels[::-1], strict=True):
        left, right = (
            heads.get((node.start, node.split), node.start),
            heads.get((node.split, node.end), node.split),
        )
        head, child = (right, left) if node.nuclearity == "SN" else (left, right)
        heads[node.start, node.end], parents[child], relations[child] = head, head, label
    return parents, relations


def link_loss(model: Model, states: Tensor, logits: Tensor, sheet: Sheet, words: Words) -> Tensor:
    """The marginal likelihood of each mention's true antecedents, among true and predicted mentions."""
    rows = sheet.rows
    pronouns = np.array([text.lower() in THIRD_PERSON for text in words.texts])
    heads = np.flatnonzero(rows["mention"] | pronouns | (logits.detach().numpy() > 0))
    if not len(heads):
        return torch.zeros(())
    lasts, candidates, features_of = antecedent_inputs(words, rows["opens_sentence"], heads)
    entities = rows["entity"][heads]
    known = entities >= 0 if "mentions" not in sheet.layers else entities != UNKNOWN
    # Pronouns matter most, so half of the other mentions are left out to save time.
    own = np.flatnonzero(known & (pronouns[heads] | (np.random.rand(len(heads)) < 0.5)))
    if not len(own):
        return torch.zeros(())
    candidates = np.where(entities[candidates[own]] == UNKNOWN, -1, candidates[own])
    vectors = model.mentions(states, *tensors(heads, lasts))
    scores = model.antecedents(*vectors, *tensors(own, candidates, features_of(own))).log_softmax(-1)
    weights = np.where(pronouns[heads[own]], 4, 1.2).astype(np.float32)
    anaphors = rows[heads[own]]
    total = torch.zeros(())
    for name, share in (("entity", 1 - anaphors["rival_share"]), ("rival", anaphors["rival_share"])):
        entity = anaphors[name][:, None]
        right = (candidates >= 0) & (entities[candidates] == entity) & (entity >= 0)
        wrong, weight = tensors(~np.column_stack((~right.any(1), right)), weights * share)
        total = total - (weight * scores.masked_fill(wrong, EXCLUDED).logsumexp(-1)).sum()
    return total / _MENTIONS


def salience_targets(words: Words, opens_sentence: Array, references: Sequence[str]) -> tuple[Array, ...]:
    """The share of references with each token's word and pair, each token's weight, and sentences' ROUGE."""
    stems = [stem(text) for text in words.texts]
    pairs = list(zip(stems, (stems[index] for index in following_words(words)), strict=True))
    real = are_words(words)
    spans = list(zip(*bounds(opens_sentence), strict=True))
    tokens, sentences = np.zeros((len(stems), 2), np.float32), np.zeros(len(spans), np.float32)
    for reference in references:
        wanted = [stem(word) for word in re.findall(r"\w+", reference)]
        for column, (grams, counts) in enumerate(
            ((stems, Counter(wanted)), (pairs, Counter(pairwise(wanted))))
        ):
            tokens[:, column] += [gram in counts for gram in grams]
            for index, (start, end) in enumerate(spans):
                own = Counter(grams[token] for token in range(start, end) if real[token])
                sentences[index] += (1 + column) * (own & counts).total() / (own.total() + 12)
    kinds = numbered(stems)
    # Otherwise "the" would outweigh the words that decide a summary.
    weights = real / np.sqrt(np.bincount(kinds)[kinds]) + 0.01
    shares = (weights / weights.sum()).astype(np.float32)
    return tokens / len(references), shares, (sentences / max(sentences.max(), 1e-6)) ** 3


def salience_loss(outputs: tuple[Tensor, Tensor], targets: tuple[Array, ...]) -> Tensor:
    tokens, shares = tensors(*targets[:2])
    of_tokens = functional.binary_cross_entropy_with_logits(
        outputs[0], tokens, shares[:, None], reduction="sum"
    )
    return of_tokens + 0.5 * _binary(outputs[1], targets[2]) / len(targets[2])
