"""A text and its analysis. The text is stored once, and everything else is offsets into it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import Any, Literal, NamedTuple, TypeVar

FORMAT_VERSION = 1
_Record = TypeVar("_Record", bound=tuple[Any, ...])

BlockKind = Literal["paragraph", "heading", "item"]
Nuclearity = Literal["NS", "SN", "NN"]


class Span(NamedTuple):
    """Half-open indices into a text."""

    start: int
    end: int


class Block(NamedTuple):
    """A paragraph, heading or list item. An item includes its marker, if the text has one."""

    start: int
    end: int
    kind: BlockKind


@dataclass(frozen=True)
class Source:
    """A text with its blocks. `pages` holds the offset at which each page starts, if it has pages."""

    text: str
    blocks: tuple[Block, ...]
    pages: tuple[int, ...] = ()

    def page(self, offset: int) -> int | None:
        """The page, counted from 1, that holds this offset."""
        return bisect_right(self.pages, offset) or None


class Token(NamedTuple):
    """A word or punctuation mark, with its place in a Universal Dependencies tree."""

    start: int
    end: int
    pos: str
    """Universal part of speech."""
    tag: str
    """Penn Treebank tag, which adds tense and number."""
    head: int
    """Index into `Document.tokens`, or -1 for the root of a sentence."""
    relation: str
    confidence: float = 1.0
    """Probability that both `head` and `relation` are right."""
    salience: float = 0.0
    """Probability that a person's summary has this word."""
    pair_salience: float = 0.0
    """Probability that a person's summary has this word followed by the next, punctuation aside."""


class Node(NamedTuple):
    """An inner node of a binary discourse tree: EDUs [start, split) joined to [split, end)."""

    start: int
    split: int
    end: int
    nuclearity: Nuclearity | None = None
    relation: str | None = None


Tree = tuple[Node, ...]
"""The inner nodes in pre-order. It is flat, so no depth can overflow a stack."""


def records(kind: type[_Record], rows: Iterable[Iterable[Any]]) -> Iterator[_Record]:
    """A named tuple for each row, in half the time that calling its class takes."""
    return map(tuple.__new__, repeat(kind), rows)


class Mention(NamedTuple):
    """A phrase that refers to something. Mentions of one thing share an `entity`."""

    start: int
    end: int
    head: int
    """Index into `Document.tokens`. For "A and B" as a whole, it is the conjunction."""
    entity: int


class Link(NamedTuple):
    """A possible antecedent, as an index into `Document.mentions`."""

    mention: int
    probability: float


class Pronoun(NamedTuple):
    """A third-person pronoun or a demonstrative ("this", "these results", "the latter")."""

    span: Span
    antecedent: Span | None
    """An earlier mention of the same thing, or None if it very likely has none ("it is raining")."""
    probability: float
    """Probability that `antecedent` is right."""
    mention: int
    """The pronoun's own index in `Document.mentions`."""
    candidates: tuple[Link, ...] = ()
    """Earlier mentions, likeliest first. What they lack of 1 is the chance that there is none."""
    name: Link | None = None
    """The noun phrase, never a pronoun, that best says what is meant, and the chance that it does."""


@dataclass(frozen=True, repr=False)
class Document:
    """A parsed text. One read from a tree file may have EDUs and a tree alone."""

    source: Source
    sentences: tuple[Span, ...]
    edus: tuple[Span, ...]
    tree: Tree
    tokens: tuple[Token, ...] = ()
    mentions: tuple[Mention, ...] = ()
    pronouns: tuple[Pronoun, ...] = ()
    salience: tuple[float, ...] = ()
    """For each sentence, from 0 to 1, how well it would stand for the document."""

    @property
    def text(self) -> str:
        return self.source.text

    @property
    def blocks(self) -> tuple[Block, ...]:
        return self.source.blocks

    def text_of(self, part: Span | Block | Token | Mention) -> str:
        """The source's text for a sentence, EDU, block, token or mention."""
        return self.source.text[part.start : part.end]

    def tokens_in(self, part: Span | Block | Mention) -> range:
        """Indices of the tokens that start inside `part`."""
        return range(bisect_left(self._token_starts, part.start), bisect_left(self._token_starts, part.end))

    @cached_property
    def _token_starts(self) -> list[int]:
        return [token.start for token in self.tokens]

    def to_dict(self) -> dict[str, Any]:
        """The whole analysis as JSON values."""
        return {
            "version": FORMAT_VERSION,
            "text": self.text,
            "blocks": [_with_span(block) for block in self.blocks],
            "pages": list(self.source.pages),
            "tokens": [_with_span(token) for token in self.tokens],
            "sentences": [list(span) for span in self.sentences],
            "edus": [list(span) for span in self.edus],
            "tree": [node._asdict() for node in self.tree],
            "mentions": [_with_span(mention) for mention in self.mentions],
            "pronouns": [
                {
                    **pronoun._asdict(),
                    "span": list(pronoun.span),
                    "antecedent": pronoun.antecedent and list(pronoun.antecedent),
                    "candidates": [list(link) for link in pronoun.candidates],
                    "name": pronoun.name and list(pronoun.name),
                }
                for pronoun in self.pronouns
            ],
            "salience": list(self.salience),
        }

    def __repr__(self) -> str:
        return f"<Document: {len(self.sentences)} sentences, {len(self.edus)} EDUs>"

    def _repr_html_(self) -> str:
        from gistree.formats.html import tree_fragment

        return tree_fragment(self)


def _with_span(part: Block | Token | Mention) -> dict[str, Any]:
    return {"span": [part.start, part.end], **dict(zip(part._fields[2:], part[2:], strict=True))}
