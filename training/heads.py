"""The heads. Each `forward` is exported as one graph, and takes the inputs that `gistree.analysis` builds."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from gistree.analysis.features import VALUES
from gistree.network.labels import DEPENDENCIES, POS, RELATIONS, TAGS
from training.encoder import Dropout, Linear

EXCLUDED = -1e4
_EDU_WIDTH = 256
_POOL_WIDTH = 128
_MENTION_WIDTH = 192
_PAIR_WIDTH = 96


class Features(nn.Module):
    """The sum of one embedding for each small integer feature."""

    def __init__(self, count: int, width: int) -> None:
        super().__init__()
        self.count = count
        self.table = nn.Parameter(torch.randn(count * VALUES, width) * 0.05)

    def forward(self, features: Tensor) -> Tensor:
        if torch.onnx.is_in_onnx_export():
            parts = [pick(self.table, features[..., column]) for column in range(self.count)]
            return sum(parts[1:], parts[0])
        rows = features.reshape(-1, features.shape[-1])
        return functional.embedding_bag(rows, self.table, mode="sum").view(*features.shape[:-1], -1)


class Context(nn.Module):
    """A residual BiLSTM over a whole document's EDUs, mentions or sentences."""

    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.lstm = nn.LSTM(width, width // 2, bidirectional=True)
        self.dropout = Dropout(dropout)

    def forward(self, vectors: Tensor) -> Tensor:
        with torch.autocast("cpu", enabled=False):
            vectors = self.norm(vectors.float())
            return self.dropout(vectors + 2 * self.lstm(self.dropout(vectors)[:, None])[0][:, 0])


def _mlp(inputs: int, outputs: int, dropout: float = 0.15) -> nn.Module:
    return nn.Sequential(Linear(inputs, outputs), nn.LeakyReLU(0.1), Dropout(dropout))


def pick(table: Tensor, rows: Tensor) -> Tensor:
    """`table[rows]`, with a much faster gradient."""
    return functional.embedding(rows, table)


def _products(left: Tensor, right: Tensor) -> Tensor:
    with torch.autocast("cpu", enabled=False):
        return left.float() @ right.float().transpose(-1, -2)


def _running_sum(values: Tensor) -> Tensor:
    return functional.pad(values.float().cumsum(0), (0, 0, 1, 0))


def _means(values: Tensor, starts: Tensor, ends: Tensor) -> Tensor:
    sums = _running_sum(values)
    return (pick(sums, ends) - pick(sums, starts)) / (ends - starts)[:, None]


class Tagger(nn.Module):
    """Logits that a token opens a sentence, opens an EDU or heads a mention, then its two parts of speech."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.hidden = _mlp(width, 256)
        self.output = Linear(256, 3 + len(POS) + len(TAGS))
        self.output.bias.data[:3] = -2

    def forward(self, states: Tensor) -> tuple[Tensor, ...]:
        return self.output(self.hidden(states)).float().split([3, len(POS), len(TAGS)], -1)


class Spans(nn.Module):
    """A score for an EDU as a whole, from its first and last words and its length."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.first, self.last = Linear(width, 32), Linear(width, 32)
        self.length = Features(1, 32)
        self.output = Linear(32, 1)

    def forward(
        self,
        states: Tensor,
        opening: Tensor,
        closing: Tensor,
        firsts: Tensor,
        lasts: Tensor,
        features: Tensor,
    ) -> Tensor:
        ends = pick(self.first(pick(states, opening)), firsts) + pick(self.last(pick(states, closing)), lasts)
        return self.output((ends + self.length(features)).relu())[:, 0].float()


class Arcs(nn.Module):
    """Biaffine scores [sentence, dependent, head] with a distance term. The diagonal is for the root."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.dependent = nn.Sequential(_mlp(width, 256), Linear(256, 192 + VALUES))
        self.head = _mlp(width, 192)

    def forward(self, states: Tensor, tokens: Tensor, real: Tensor, distances: Tensor) -> Tensor:
        states = pick(states, tokens)
        dependents, reach = self.dependent(states).split([192, VALUES], -1)
        scores = _products(dependents, self.head(states)) * 0.25
        scores = scores + reach.float().gather(2, distances.expand_as(scores))
        return scores.masked_fill(~real[:, None], EXCLUDED)


class Labels(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.dependent, self.head = Linear(width, 256), Linear(width, 256)
        self.distance = Features(1, 256)
        self.output = nn.Sequential(nn.ReLU(), Dropout(0.15), Linear(256, len(DEPENDENCIES)))

    def forward(self, states: Tensor, tokens: Tensor, heads: Tensor, features: Tensor) -> Tensor:
        pair = self.dependent(pick(states, tokens)) + self.head(pick(states, heads))
        return self.output(pair + self.distance(features)).float()


class Edus(nn.Module):
    """EDU vectors in context, and running sums from which any span's weighted mean is one subtraction."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.content = Linear(width, _POOL_WIDTH)
        self.join = Linear(4 * width + _POOL_WIDTH, _EDU_WIDTH)
        self.features = Features(5, _EDU_WIDTH)
        self.context = nn.Sequential(Context(_EDU_WIDTH, 0.2), Context(_EDU_WIDTH, 0.2))
        self.pooled = Linear(_EDU_WIDTH + _POOL_WIDTH, _POOL_WIDTH)
        self.nuclear = Linear(_EDU_WIDTH, 1)

    def forward(
        self, states: Tensor, starts: Tensor, ends: Tensor, heads: Tensor, governors: Tensor, features: Tensor
    ) -> tuple[Tensor, Tensor]:
        content = 2 * _means(self.content(states).tanh(), starts, ends)
        words = [pick(states, tokens) for tokens in (starts, ends - 1, heads, governors)]
        vectors = self.context(self.join(torch.cat([*words, content], -1)) + 3 * self.features(features))
        # The weights let a span be known by its nucleus more than by its satellites.
        weights = self.nuclear(vectors).float().sigmoid() + 0.05
        pooled = self.pooled(torch.cat([vectors, content], -1)).tanh()
        return vectors, _running_sum(torch.cat([weights * pooled, weights], -1))


class Nodes(nn.Module):
    """Scores for joining EDUs [start, split) to [split, end): one for the split, or one for each relation."""

    def __init__(self, outputs: int) -> None:
        super().__init__()
        self.hidden = Linear(4 * _EDU_WIDTH + 3 * _POOL_WIDTH, 256)
        self.features = Features(9, 256)
        self.output = nn.Sequential(nn.ReLU(), Dropout(0.2), _mlp(256, 128, 0.1), Linear(128, outputs))

    def forward(
        self, vectors: Tensor, sums: Tensor, starts: Tensor, splits: Tensor, ends: Tensor, features: Tensor
    ) -> Tensor:
        sides = (pick(sums, b) - pick(sums, a) for a, b in ((starts, splits), (splits, ends)))
        left, right = (side[:, :-1] / side[:, -1:] for side in sides)
        edges = [pick(vectors, edus) for edus in (starts, splits - 1, splits, ends - 1)]
        hidden = self.hidden(torch.cat([*edges, 2 * left, 2 * right, 4 * left * right], -1))
        return self.output(hidden + 2 * self.features(features)).float()


class Mentions(nn.Module):
    """Each mention's vector as an anaphor, and its two as an antecedent: one to add and one to multiply."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.join = Linear(2 * width, _MENTION_WIDTH)
        self.context = Context(_MENTION_WIDTH, 0.15)
        self.anaphor = Linear(_MENTION_WIDTH, 2 * _PAIR_WIDTH + 1)
        self.antecedent = Linear(_MENTION_WIDTH, 2 * _PAIR_WIDTH)

    def forward(self, states: Tensor, heads: Tensor, lasts: Tensor) -> tuple[Tensor, ...]:
        vectors = self.context(self.join(torch.cat([pick(states, heads), pick(states, lasts)], -1)))
        return self.anaphor(vectors), *self.antecedent(vectors).split(_PAIR_WIDTH, -1)


class Antecedents(nn.Module):
    """Scores [mention, 1 + candidate]. The first is for having no antecedent."""

    def __init__(self) -> None:
        super().__init__()
        self.features = Features(5, _PAIR_WIDTH)
        self.product = Linear(_PAIR_WIDTH, _PAIR_WIDTH, bias=False)
        self.output = Linear(_PAIR_WIDTH, 1)

    def forward(
        self,
        anaphors: Tensor,
        terms: Tensor,
        factors: Tensor,
        own: Tensor,
        candidates: Tensor,
        features: Tensor,
    ) -> Tensor:
        added, multiplied, none = pick(anaphors, own)[:, None].split([_PAIR_WIDTH, _PAIR_WIDTH, 1], -1)
        others = [pick(half, candidates.clamp(min=0)) for half in (terms, factors)]
        hidden = added + others[0] + self.product(multiplied * others[1])
        scores = (
            2 * self.output((hidden + 3 * self.features(features).to(hidden.dtype)).relu())[..., 0].float()
        )
        return torch.cat([none[:, 0].float(), scores.masked_fill(candidates < 0, EXCLUDED)], -1)


class Salience(nn.Module):
    """Logits that each word, and each pair of words, is in a summary, and that each sentence would serve."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.word = Linear(width, 128)
        self.features = Features(12, 128)
        self.context = Context(128, 0.15)
        self.overall = Linear(128, 128)
        self.around = Linear(256, 96)
        self.own, self.following = Linear(128, 96), Linear(128, 96, bias=False)
        self.direct = Linear(width, 96, bias=False)
        self.alike = Linear(128, 96, bias=False)
        self.deeper = nn.Sequential(nn.ReLU(), Linear(96, 96))
        self.words = nn.Sequential(nn.ReLU(), Linear(96, 2))
        self.sentences = nn.Sequential(_mlp(256, 64), Linear(64, 1))
        self.dropout = Dropout(0.1)

    def forward(
        self,
        states: Tensor,
        features: Tensor,
        following: Tensor,
        sentences: Tensor,
        starts: Tensor,
        ends: Tensor,
        by_stem: Tensor,
        firsts: Tensor,
        limits: Tensor,
        stems: Tensor,
    ) -> tuple[Tensor, Tensor]:
        words = self.dropout((self.word(states) + 2 * self.features(features)).tanh())
        means = _means(words, starts, ends)
        context = torch.cat(
            [self.context(means), 4 * means * self.overall(4 * means.mean(0, keepdim=True))], -1
        )
        hidden = (
            self.own(words) + pick(self.following(words), following) + pick(self.around(context), sentences)
        )
        hidden = hidden + 0.5 * self.direct(self.dropout(states))
        # A word is in a summary or not as a whole, so its uses pool what they know.
        pooled = _means(pick(hidden.relu(), by_stem), firsts, limits)
        alike = self.alike(torch.cat([pooled, pick(words, by_stem[firsts])[:, :32]], -1))
        hidden = hidden + self.deeper(hidden) + pick(alike, stems)
        return self.words(hidden).float() - 1.5, self.sentences(context)[:, 0].float()


class Attachments(nn.Module):
    """For training only: each EDU's parent in the dependency form of the tree, and its relation to it."""

    def __init__(self) -> None:
        super().__init__()
        self.child = Linear(_EDU_WIDTH, 128 + VALUES + len(RELATIONS))
        self.parent = _mlp(_EDU_WIDTH, 128)

    def forward(self, vectors: Tensor, distances: Tensor) -> tuple[Tensor, Tensor]:
        children, reach, relations = self.child(vectors).split([128, VALUES, len(RELATIONS)], -1)
        return _products(children, self.parent(vectors)) * 0.1 + reach.float().gather(
            1, distances
        ), relations.float()
