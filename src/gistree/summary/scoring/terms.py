"""A document's words as arrays, so that scoring need not loop over tokens."""

import weakref
from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from gistree.document import Document
from gistree.metrics.stemmer import stem
from gistree.summary.scoring.linear import Floats, Indices

CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM", "X")

T = TypeVar("T")


def once_per_document(build: Callable[[Document], T]) -> Callable[[Document], T]:
    """Remember a result while its document lives. The result must not refer to the document."""
    results: dict[int, T] = {}

    def remembered(doc: Document) -> T:
        # Hashing a document would read all of it.
        if id(doc) not in results:
            results[id(doc)] = build(doc)
            weakref.finalize(doc, results.pop, id(doc), None)
        return results[id(doc)]

    return remembered


def term_of(word: str) -> str:
    """The stem that stands for a word, or "" for punctuation."""
    return stem(word.lower()) if word.isalnum() or any(map(str.isalnum, word)) else ""


class Terms:
    """The stems of a document's tokens.

    A word here is a token that is not punctuation. Arrays said to be "by word" follow `tokens`.
    """

    def __init__(self, doc: Document) -> None:
        text = doc.text
        forms = [text[token.start : token.end] for token in doc.tokens]
        numbers = {"": -1}
        number_of = {
            form: numbers.setdefault(term_of(form), len(numbers) - 1) for form in dict.fromkeys(forms)
        }
        by_token = np.array([number_of[form] for form in forms], dtype=np.intp)
        self.token_starts = np.array([token.start for token in doc.tokens], dtype=np.intp)
        self.names = list(numbers)[1:]
        self.tokens: Indices = np.flatnonzero(by_token >= 0)
        """Each word's index in `Document.tokens`."""
        self.ids: Indices = by_token[self.tokens]
        """By word, its index in `names`."""
        self.bounds: Indices = self.words_before([*(span.start for span in doc.sentences), len(text)])
        """Sentence i has the words from `bounds[i]` up to `bounds[i + 1]`."""
        self.sentence: Indices = np.repeat(np.arange(len(doc.sentences)), np.diff(self.bounds))
        self.pos = np.array([token.pos for token in doc.tokens], dtype="U5")[self.tokens]
        self.counts: Indices = np.bincount(self.ids, minlength=len(self.names))
        self.content = self.mean(np.isin(self.pos, CONTENT)) >= 0.5
        """By term, whether it carries meaning rather than grammar."""

    def words_before(self, offsets: ArrayLike) -> Indices:
        """How many words start before each of these character offsets."""
        return np.searchsorted(self.token_starts[self.tokens], np.asarray(offsets, dtype=np.intp))

    def total(self, by_word: ArrayLike) -> Floats:
        """By term, the sum over its occurrences."""
        return np.bincount(self.ids, by_word, len(self.names)).astype(float)

    def mean(self, by_word: ArrayLike) -> Floats:
        """By term, the mean over its occurrences."""
        means: Floats = self.total(by_word) / self.counts
        return means

    def most(self, by_word: Floats) -> Floats:
        """By term, the highest value among its occurrences, and at least 0."""
        return highest(self.ids, by_word, len(self.names))

    def by_sentence(self, by_word: ArrayLike) -> Floats:
        """By sentence, the sum over its words."""
        return np.bincount(self.sentence, by_word, len(self.bounds) - 1).astype(float)

    @cached_property
    def in_sentences(self) -> tuple[Indices, Indices, Indices]:
        """For each term of each sentence: the term, the sentence, and how often it stands there."""
        keys, counts = np.unique(self.ids * len(self.bounds) + self.sentence, return_counts=True)
        return *np.divmod(keys, len(self.bounds)), counts

    @cached_property
    def spread(self) -> Indices:
        """By term, how many sentences have it."""
        return np.bincount(self.in_sentences[0], minlength=len(self.names))


def highest(groups: Indices, values: Floats, size: int) -> Floats:
    """The highest value in each group, and at least 0."""
    result = np.zeros(size)
    np.maximum.at(result, groups, values)
    return result


terms_of = once_per_document(Terms)
