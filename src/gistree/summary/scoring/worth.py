"""The values of a document's concepts, sentences and units under one model and query."""

from functools import cached_property

import numpy as np

from gistree.summary.plan import Plan
from gistree.summary.scoring.features import Valuation
from gistree.summary.scoring.linear import Floats, Weights

WORD_FLOOR = 0.01
"""The least that a word is worth, so that a cut is made only to make room."""
SHORTNESS = 4
"""Words added to each sentence's length when ranking, so that very short ones do not lead."""


class Worth:
    """`focus` is an extra value for each word, such as its chance of answering a query."""

    def __init__(self, valuation: Valuation, weights: Weights, focus: Floats | None = None) -> None:
        self.doc, self.valuation, self.weights = valuation.doc, valuation, weights
        terms = valuation.terms
        self.concepts = np.maximum(0, valuation.concepts.scores(weights))
        self._focus = np.append(0.0, np.cumsum(np.zeros(len(terms.ids)) if focus is None else focus))
        self.lengths = np.diff(terms.bounds)
        """By sentence, in words."""

    @cached_property
    def density(self) -> Floats:
        """By sentence, its value for each word, the focus aside."""
        valuation, terms = self.valuation, self.valuation.terms
        whole = valuation.stretches(terms.bounds[:-1], terms.bounds[1:]).scores(self.weights)
        values: Floats = np.maximum(whole, WORD_FLOOR * self.lengths)
        for concept in (valuation.term_concept, valuation.pair_concept):
            firsts = terms.firsts(concept)
            values += np.bincount(terms.sentence[firsts], self.concepts[concept[firsts]], len(values))
        values /= self.lengths + SHORTNESS
        return values

    @cached_property
    def ranking(self) -> list[int]:
        """The sentences from best to worst, with the headings last."""
        focus = np.diff(self._focus[self.valuation.terms.bounds]) / (self.lengths + SHORTNESS)
        ranking: list[int] = np.lexsort((-self.density - focus, self.valuation.evidence.heading)).tolist()
        return ranking

    def units(self, plan: Plan) -> Floats:
        """Each unit's value, apart from its concepts."""
        starts, ends = self.valuation.words_of(plan)
        floor = WORD_FLOOR * np.maximum(1, ends - starts)
        values: Floats = np.maximum(self.valuation.units(plan).scores(self.weights), floor)
        values += self._focus[ends] - self._focus[starts]
        return values

    def concepts_of(self, plan: Plan) -> list[tuple[int, ...]]:
        """The concepts that each unit covers."""
        terms, pairs = self.valuation.term_concept, self.valuation.pair_concept
        return [
            tuple({*terms[start:end].tolist(), *pairs[start : max(start, end - 1)].tolist()} - {-1})
            for start, end in zip(*self.valuation.words_of(plan), strict=True)
        ]

    def replacements(self, plan: Plan) -> Floats:
        """What each replacement adds."""
        return self.valuation.replacements(plan).scores(self.weights)
