"""An example as a table with one row for each token, which is easy to augment and to score."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from gistree.analysis.features import flags
from gistree.document import Span, Tree
from gistree.network.labels import DEPENDENCIES, POS, TAGS
from gistree.network.pieces import Array, Words
from training.corpora.example import UNKNOWN, Example, Layer

BOUNDARIES = ("opens_sentence", "opens_edu", "mention")
ROW = np.dtype(
    [
        ("text", object),
        *((name, bool) for name in ("spaced", "opens_block", *BOUNDARIES)),
        # The teacher's probability that each of the boundaries is wrong.
        ("doubt", np.float32, len(BOUNDARIES)),
        *((name, np.int32) for name in ("kind", "pos", "tag", "head", "relation", "entity")),
        # For a pronoun, the entity that the teacher thought next likeliest, and its share of the two.
        ("rival", np.int32),
        ("rival_share", np.float32),
    ]
)


class SoftTree(NamedTuple):
    """The teacher's scores for every way to split each node, and its probabilities for each relation."""

    splits: Array
    relations: Array


@dataclass(frozen=True)
class Sheet:
    rows: Array
    """Of type `ROW`. A root is its own head."""
    tree: Tree
    layers: frozenset[Layer]
    references: tuple[str, ...]
    soft_tree: SoftTree | None = None

    @classmethod
    def of(cls, example: Example) -> "Sheet":
        document = example.document
        tokens = document.tokens
        words = Words.of(document.source, *np.array([token[:2] for token in tokens]).T)

        def opening(spans: tuple[Span, ...]) -> Array:
            return flags(len(tokens), [0, *(document.tokens_in(span).start for span in spans)])

        rows = np.zeros(len(tokens), ROW)
        rows["text"], rows["spaced"] = words.texts, words.spaced
        rows["opens_block"], rows["kind"] = words.opens_block, words.kinds
        rows["opens_sentence"], rows["opens_edu"] = opening(document.sentences), opening(document.edus)
        rows["mention"][[mention.head for mention in document.mentions]] = True
        rows["entity"] = example.entities or UNKNOWN
        rows["head"] = [index if token.head < 0 else token.head for index, token in enumerate(tokens)]
        if "syntax" in example.layers:
            rows["pos"] = [POS.index(token.pos) for token in tokens]
            rows["tag"] = [TAGS.index(token.tag) for token in tokens]
            rows["relation"] = [DEPENDENCIES.index(token.relation) for token in tokens]
        return cls(rows, document.tree, example.layers, example.references)

    @property
    def words(self) -> Words:
        rows = self.rows
        return Words(
            rows["text"].tolist(), rows["spaced"], rows["opens_block"], rows["kind"].astype(np.int64)
        )

    def column(self, name: str) -> Array:
        return self.rows[name].astype(np.int64)

    def taken(self, order: Array) -> "Sheet":
        """Only these rows, which must include their heads."""
        moved = np.zeros(len(self.rows), np.int64)
        moved[order] = np.arange(len(order))
        rows = self.rows[order]
        rows["head"] = moved[rows["head"]]
        return replace(self, rows=rows)
