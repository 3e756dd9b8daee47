"""The structured SVM of Durrett, Berg-Kirkpatrick and Klein (2016).

The gold summary is the one with the best ROUGE-1 that the constraints allow. Each step decodes with the
summarizer's own program, its values lowered by each unit's ROUGE-1, and moves the weights by AdaGrad.
"""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from gistree.summary.budget import Budget
from gistree.summary.learning.example import Example
from gistree.summary.problem import Problem
from gistree.summary.scoring.model import Model
from gistree.summary.scoring.worth import Worth
from gistree.summary.selection import MAX_CANDIDATES, Request, Selection
from gistree.summary.solver.exact import solve
from gistree.summary.solver.program import CAPS, Program

EPOCHS = 2
RATE = 0.004
TRAIT_RATE = 0.01
L1 = 0.02
"""Taken off a trait's weight at each step that touches it, in the gradient's units."""
MARGIN = 1.0
"""By how much the gold must outscore another summary, for each reference word more that it has.

No features can single out the gold, so a small margin would only shrink the weights.
"""
WORD_COST = 0.27
"""Near a good summary, F1 rises with a word only if its chance of matching is above half the F1."""
MAX_NODES = 20


class _Case:
    """An example's candidates, and the gold choice among them."""

    def __init__(self, example: Example, model: Model) -> None:
        self.selection = Selection(example.document, Request(Budget("words", example.words), model=model))
        self.selection.prices = replace(self.selection.prices, untrimmed=0.0)
        self.valuation = self.selection.worth.valuation
        self.problem = self.selection.problem(self.selection.candidates()[:MAX_CANDIDATES])
        self.capacity = example.words
        self.gains = self._gains(example)
        self.gold = solve(self.gains, self.capacity, MAX_NODES)

    def _gains(self, example: Example) -> Program:
        """ROUGE-1 F1 made linear, as a program: the words matched, less a cost for each word.

        The matches are exact for a word that the reference has once, or as often as the candidates do.
        Between those, the first match counts 1 and the later ones share the rest.
        """
        problem, ids = self.problem, self.valuation.terms.ids
        by_unit = [ids[start:end] for start, end in zip(*self.valuation.words_of(problem.plan), strict=True)]
        offered = np.bincount(np.concatenate(by_unit), minlength=example.counts.shape[1])
        expected = offered * min(1.0, 1.5 * self.capacity / max(1, offered.sum()))
        later = np.clip((example.counts - 1) / np.maximum(1, expected - 1), 0, 1).mean(axis=0)
        first = (example.counts > 0).mean(axis=0) - later
        items = [
            item._replace(
                value=0.0, concepts=(), surcharges=tuple(s._replace(value=0.0) for s in item.surcharges)
            )
            for item in problem.program.items
        ]
        for index, terms in enumerate(by_unit):
            # Negative keys keep these concepts apart from the model's.
            concepts = tuple(~term for term in set(terms[first[terms] > 0].tolist()))
            items[index] = items[index]._replace(
                value=float(later[terms].sum()) - WORD_COST * len(terms), concepts=concepts
            )
        values = {concept: (float(first[~concept]),) for item in items for concept in item.concepts}
        return Program(items, values, problem.program.wanted)

    def slope(self, weights: dict[str, float]) -> dict[str, float]:
        """The gold's features less those of the summary that most violates the margin."""
        selection, gains = self.selection, self.gains
        program = Problem(
            Worth(self.valuation, weights), self.problem.plan, selection.limit, selection.prices
        ).program
        items = [
            item._replace(value=item.value - MARGIN * gain.value, concepts=item.concepts + gain.concepts)
            for item, gain in zip(program.items, gains.items, strict=True)
        ]
        losses = {concept: (-MARGIN * value,) for concept, (value,) in gains.concepts.items()}
        augmented = Program(items, {**program.concepts, **losses}, program.wanted)
        rival = solve(augmented, self.capacity, MAX_NODES)
        if (
            self.gold is None
            or rival is None
            or augmented.value(rival.kept) <= augmented.value(self.gold.kept)
        ):
            return {}
        slope = self._features(self.gold.kept)
        slope.subtract(self._features(rival.kept))
        return {name: value for name, value in slope.items() if abs(value) > 1e-9}

    def _features(self, kept: frozenset[int]) -> Counter[str]:
        plan, valuation = self.problem.plan, self.valuation
        made = (
            i
            for i, swap in enumerate(plan.replacements)
            if swap.unit in kept and kept.isdisjoint(swap.unless)
        )
        earning = (
            concept * len(CAPS) + level
            for concept, count in self.problem.program.covered(kept).items()
            for level, cap in enumerate(CAPS)
            for _ in range(min(count, cap))
        )
        return Counter(
            valuation.units(plan).total(self.problem.kept_units(kept))
            | valuation.concepts.total(earning)
            | valuation.replacements(plan).total(made)
        )


def fit_svm(examples: Sequence[Example], start: Model, epochs: int, advance: Callable[[], None]) -> Model:
    """The mean of the weights over all steps, which is steadier than the last."""
    weights = dict(start.weights)
    squares: dict[str, float] = defaultdict(float)
    lagging: dict[str, float] = defaultdict(float)
    cases: dict[int, _Case] = {}
    shuffler = random.Random(0)
    order = [index for _ in range(epochs) for index in shuffler.sample(range(len(examples)), len(examples))]
    for step, index in enumerate(order):
        if index not in cases:
            cases[index] = _Case(examples[index], start)
        for name, slope in cases[index].slope(weights).items():
            squares[name] += slope**2
            trait = "=" in name
            rate = (TRAIT_RATE if trait else RATE) / math.sqrt(1 + squares[name])
            before = weights.get(name, 0.0)
            moved = before + rate * slope
            weights[name] = math.copysign(max(0.0, abs(moved) - trait * L1 * rate), moved)
            lagging[name] += (weights[name] - before) * step / len(order)
        advance()
    return Model({name: weight - lagging[name] for name, weight in weights.items()})
