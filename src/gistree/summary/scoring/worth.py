"""The values of a document's concepts, sentences and units under one model and query."""

from functools import cached_property

import numpy as np

from gistree.summary.plan import Plan
from gistree.summary.scoring.features import Valuation
from gistree.summary.scoring.linear import Floats, Weights
from gistree.summary.solver.program import CAPS, Returns

WORD_FLOOR = 0.01
"""The least that a word is worth, so that a cut is made only to make room."""
LEAST_RETURN = 0.02
"""A smaller return counts as none, which keeps the program small."""
CROWDING = 1.2
"""How much denser a term is in a summary than in its document."""
ECHO = 1.2
"""What a word earns anywhere, times its focus. Where an answer does not fit, another mention may."""
RARE = 3
"""A word in more sentences than this earns less that way, since a mention of it tells less."""
SHORTNESS = 4
"""Words added to each sentence's length when ranking, so that very short ones do not lead."""


class Worth:
    """`focus` is an extra value for each word, such as its chance of answering a query."""

    def __init__(self, valuation: Valuation, weights: Weights, focus: Floats | None = None) -> None:
        self.doc, self.valuation, self.weights = valuation.doc, valuation, weights
        terms = valuation.terms
        returns = valuation.concepts.scores(weights).reshape(-1, len(CAPS))
        self.concepts = np.where(returns < LEAST_RETURN, 0, returns)
        """Terms by levels."""
        focus = np.zeros(len(terms.ids)) if focus is None else focus
        self._focus = np.append(0.0, np.cumsum(focus))
        self._echoes = ECHO * terms.total(focus) * terms.content * np.sqrt(np.minimum(1, RARE / terms.spread))
        self.lengths = np.diff(terms.bounds)
        """By sentence, in words."""

    @cached_property
    def density(self) -> Floats:
        """By sentence, its value for each word, the focus aside."""
        valuation, terms = self.valuation, self.valuation.terms
        whole = valuation.stretches(terms.bounds[:-1], terms.bounds[1:]).scores(self.weights)
        values: Floats = np.maximum(whole, WORD_FLOOR * self.lengths)
        ids, sentences, counts = terms.in_sentences
        # The summary's other sentences will have used up some of what a common term pays.
        others = CROWDING * self.valuation.words * (terms.counts[ids] - counts) / len(terms.ids)
        earned = self.concepts[ids] * np.minimum(counts[:, None], CAPS) * np.exp(-others[:, None] / CAPS)
        values += np.bincount(sentences, earned.sum(axis=1), len(values))
        values /= self.lengths + SHORTNESS
        return values

    @cached_property
    def ranking(self) -> list[int]:
        """The sentences from best to worst, with the headings last."""
        ids, sentences, _ = self.valuation.terms.in_sentences
        echoes = np.bincount(sentences, self._echoes[ids], len(self.lengths))
        focus = (np.diff(self._focus[self.valuation.terms.bounds]) + echoes) / (self.lengths + SHORTNESS)
        ranking: list[int] = np.lexsort((-self.density - focus, self.valuation.evidence.heading)).tolist()
        return ranking

    def units(self, plan: Plan) -> Floats:
        """Each unit's value, apart from its concepts."""
        starts, ends = self.valuation.words_of(plan)
        floor = WORD_FLOOR * np.maximum(1, ends - starts)
        values: Floats = np.maximum(self.valuation.units(plan).scores(self.weights), floor)
        values += self._focus[ends] - self._focus[starts]
        return values

    def returns(self, concepts: list[int]) -> dict[int, Returns]:
        """What each of these concepts pays."""
        rows = self.concepts[concepts]
        rows[:, 0] += self._echoes[concepts]
        return dict(zip(concepts, map(tuple, rows.tolist()), strict=True))

    def concepts_of(self, plan: Plan) -> list[tuple[int, ...]]:
        """The concepts that each unit covers."""
        ids = self.valuation.terms.ids
        return [
            tuple(ids[start:end].tolist()) for start, end in zip(*self.valuation.words_of(plan), strict=True)
        ]

    def replacements(self, plan: Plan) -> Floats:
        """What each replacement adds."""
        return self.valuation.replacements(plan).scores(self.weights)
