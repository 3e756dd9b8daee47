"""A document with the indexes that the rules look things up in. Each is built when it is first needed."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple

from gistree.document import Document, Node, Pronoun, Span
from gistree.summary.rules.language import is_english
from gistree.summary.rules.quotations import Quotations
from gistree.summary.rules.sentence import NOUNS, Sentence


class Need(NamedTuple):
    """A token that may be kept only with all of `targets`. Both are indices into `Document.tokens`."""

    token: int
    targets: Sequence[int]
    reason: str
    soft: bool = False
    """Whether it may go unmet at a price. With no targets, it marks the token as better left out."""


def needs_all(sentence: Sentence, token: int, other: Sentence, reason: str) -> Need:
    """A token of one sentence needs another sentence, uncut."""
    return Need(sentence.offset + token, other.range[other.first_word + len(other.opening) :], reason)


def needs_core(sentence: Sentence, token: int, other: Sentence, reason: str) -> Need:
    """A token of one sentence needs the main clause of another."""
    return Need(sentence.offset + token, (other.offset + other.root,), reason)


def turns_away(sentence: Sentence, later: Sentence) -> bool:
    """A writer who starts a paragraph after several sentences has turned to something else."""
    return later.block != sentence.block and sentence.block.start < sentence.span.start


class Reading:
    """What the rules know about one document."""

    def __init__(self, doc: Document) -> None:
        self.doc = doc
        self._quotations = Quotations(doc.source)
        self._sentences: dict[int, Sentence] = {}

    def sentence(self, index: int) -> Sentence:
        if index not in self._sentences:
            self._sentences[index] = Sentence(self.doc, index, self._quotations)
        return self._sentences[index]

    def clause(self, sentence: Sentence, start: int, end: int, preceding: Sentence | None) -> Sentence:
        """Tokens [start, end) of a sentence, seen as one."""
        span = Span(sentence.tokens[start].start, sentence.tokens[end - 1].end)
        return Sentence(self.doc, sentence.index, self._quotations, span, preceding)

    def before(self, sentence: Sentence, count: int) -> list[Sentence]:
        """Up to `count` sentences before this one, nearest first. For a clause, earlier clauses count too."""
        if sentence.preceding and count:
            return [sentence.preceding, *self.before(sentence.preceding, count - 1)]
        return self._with_tokens(range(sentence.index - 1, max(-1, sentence.index - 1 - count), -1))

    def after(self, sentence: Sentence, count: int) -> list[Sentence]:
        """Up to `count` sentences after this one, nearest first."""
        stop = min(len(self.doc.sentences), sentence.index + 1 + count)
        return self._with_tokens(range(sentence.index + 1, stop))

    def _with_tokens(self, indices: range) -> list[Sentence]:
        return [sentence for sentence in map(self.sentence, indices) if sentence.tokens]

    def previous(self, sentence: Sentence) -> Sentence | None:
        """The nearest earlier sentence of prose, or else the heading that the text starts with."""
        earlier = self.before(sentence, 3)
        prose = (other for other in earlier if other.block.kind != "heading" and other.stems)
        return next(prose, earlier[0] if earlier else None)

    def sentence_at(self, offset: int) -> int:
        """The index of the sentence that holds this character."""
        return max(0, bisect_right(self.doc.sentences, offset, key=itemgetter(0)) - 1)

    def sentence_of(self, token: int) -> Sentence:
        return self.sentence(self.sentence_at(self.doc.tokens[token].start))

    def edu_of(self, token: int) -> int:
        return bisect_right(self.doc.edus, self.doc.tokens[token].start, key=itemgetter(0)) - 1

    def is_english(self, sentence: Sentence) -> bool:
        return self._english and is_english(sentence.text)

    @cached_property
    def _english(self) -> bool:
        return is_english(self.doc.text)

    @cached_property
    def splits(self) -> dict[int, Node]:
        """For each EDU but the first, the node that joins what starts there to what comes before."""
        return {node.split: node for node in self.doc.tree}

    @cached_property
    def pronouns(self) -> dict[int, Pronoun]:
        """The analysed pronouns and demonstratives, by the offset at which they start."""
        return {pronoun.span.start: pronoun for pronoun in self.doc.pronouns}

    @cached_property
    def entities(self) -> dict[int, list[int]]:
        """For each entity, the head tokens of its mentions, in order."""
        entities: dict[int, list[int]] = {}
        for mention in sorted(self.doc.mentions, key=lambda mention: mention.head):
            entities.setdefault(mention.entity, []).append(mention.head)
        return entities

    @cached_property
    def first_uses(self) -> dict[str, int]:
        """For each noun and name, in lower case, the token at which it first appears."""
        text, tokens = self.doc.text, self.doc.tokens
        return {
            text[token.start : token.end].lower(): index
            for index in range(len(tokens) - 1, -1, -1)
            if (token := tokens[index]).pos in NOUNS
        }
