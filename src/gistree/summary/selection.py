"""Chooses the candidate sentences, solves for them, and checks the written result against the budget."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from gistree.document import Document, Span
from gistree.errors import OptionError
from gistree.summary.budget import Budget, Limit, count_words
from gistree.summary.keep import find_phrases
from gistree.summary.plan import Rules
from gistree.summary.problem import Prices, Problem, sentences_at, wording
from gistree.summary.realize import explain, realize
from gistree.summary.result import Summary
from gistree.summary.rules import make_plan
from gistree.summary.scoring.chances import usual_length
from gistree.summary.scoring.features import Valuation
from gistree.summary.scoring.model import Model, load_model
from gistree.summary.scoring.query import focus_on, query_words
from gistree.summary.scoring.worth import Worth
from gistree.summary.solver.cheapest import cheapest
from gistree.summary.solver.exact import solve
from gistree.summary.solver.parts import Growing
from gistree.summary.solver.program import Solution

SPARE_SENTENCES = 5
"""The candidates are the best sentences that fill the budget, half as many again, and this many more."""
SENTENCES_FOR_A_SPARE = 3
SHORT_TEXT = 35
MORE_SPARE = 20
"""A text gets one more for every few sentences past the first 35, up to this many."""
REACH = 1.4
"""Cuts seldom bring what is this many times the budget within it, so such a sentence or chain is left out."""
QUERY_REACH = 2.5
"""The same with a query, which allows more cuts."""
MAX_ITEMS = 400
MAX_CANDIDATES = 40
"""A program with more items or candidates than these is solved in parts."""
PART = 16
PLACES_TRIED = 4
"""How many occurrences of a phrase to keep are candidates."""
SCRAP_WORDS = 1.0
"""Drawing on one more sentence must gain as much as this many words of the last one that fits."""
FILLER_SHARE = 0.5
"""A word that is worth less than this share of one of those would only dilute the summary."""
PREFERENCE_WORDS = 2.0
UNTRIMMED_WORDS = 5.5
"""ROUGE hardly tells an aside from a main clause, so a summary that drops one is favoured by this much."""
ENOUGH = 0.75
"""A summary that takes less than this share of the budget is tried again with more candidates."""


@dataclass(frozen=True)
class Request:
    """Everything that decides a summary, but for the document."""

    budget: Budget = field(default_factory=Budget)
    query: str | None = None
    keep: tuple[str, ...] = ()
    model: Model = field(default_factory=load_model)
    rules: Rules = field(default_factory=Rules)


def select(doc: Document, request: Request) -> Summary:
    """The best summary of an analysed document."""
    keep = find_phrases(doc.text, request.keep)
    if not doc.tokens:
        return Summary("", (), True, doc)
    return Selection(doc, request, keep).summary()


class _Draft(NamedTuple):
    summary: Summary
    size: int


class Selection:
    """One request on one document. `keep` has the places where each phrase to keep stands."""

    def __init__(self, doc: Document, request: Request, keep: Sequence[Sequence[Span]] = ()) -> None:
        self.doc = doc
        self.keep = [[span for span in spans if sentences_at(doc, span)] for spans in keep]
        if not all(self.keep):
            raise OptionError("a phrase to keep lies outside the document's sentences")
        self.limit: Limit = request.budget.limit(doc.text)
        weights = request.model.weights
        self.worth = Worth(
            Valuation(doc, usual_length(self.limit.words), weights), weights, focus_on(doc, request.query)
        )
        has_query = bool(request.query and query_words(request.query))
        self.rules = replace(request.rules, details=has_query)
        if self.limit.kind == "sentences":
            self.rules = replace(request.rules, discourse=False, syntax=False)
        self._ranked: list[int] = []
        self._reach = (
            (QUERY_REACH if has_query else REACH) * self.limit.words
            if self.limit.count is count_words and self.limit.kind != "sentences"
            else math.inf
        )
        too_long = self.worth.lengths > self._reach
        self._waiting = iter(sorted(self.worth.ranking, key=too_long.tolist().__getitem__))
        self._wordings: Counter[str] = Counter()
        self.leaders = self._leaders()
        self.prices = self._prices(has_query)

    def summary(self) -> Summary:
        """The summary, or `BudgetError`."""
        draft = self._among(self.candidates())
        if draft is not None and draft.size < ENOUGH * self.limit.capacity:
            wider = self.candidates(wide=True)
            second = self._among(wider) if len(wider) > len(self.candidates()) else None
            if second is not None and second.size > draft.size:
                return second.summary
        return (draft or self._from_all_sentences()).summary

    def candidates(self, wide: bool = False) -> list[int]:
        """The sentences that the solver chooses from, apart from those that they require."""
        least = len(self.leaders) * 3 // 2 + SPARE_SENTENCES
        if wide:
            return self._best(least + MORE_SPARE)
        more = min((len(self.doc.sentences) - SHORT_TEXT) // SENTENCES_FOR_A_SPARE, MORE_SPARE)
        return self._best(max(least, min(least + more, MAX_CANDIDATES * 3 // 4)))

    def problem(self, candidates: Sequence[int], keep: Sequence[Sequence[Span]] = ()) -> Problem:
        """The program over these sentences and those that they require."""
        plan = make_plan(self.doc, candidates, self.rules, math.inf if keep else self._reach)
        return Problem(self.worth, plan, self.limit, self.prices, keep)

    def _best(self, count: int) -> list[int]:
        """The best sentences. Only two copies of one are taken: the first may need what does not fit."""
        while len(self._ranked) < count and (sentence := next(self._waiting, None)) is not None:
            key = wording(self.doc, [self.doc.sentences[sentence]])
            self._wordings[key] += 1
            if self._wordings[key] <= 2:
                self._ranked.append(sentence)
        return self._ranked[:count]

    def _leaders(self) -> dict[int, int]:
        """The best sentences that would fill the budget if kept whole, each with its share of it."""
        shares: dict[int, int] = {}
        left, blank = self.limit.capacity, self.limit.count("")
        while left > 0:
            if len(self._ranked) == len(shares) == len(self._best(len(shares) + 1)):
                break
            sentence = self._ranked[len(shares)]
            text = self.doc.text_of(self.doc.sentences[sentence])
            size = 1 if self.limit.kind == "sentences" else self.limit.count(text) - blank
            shares[sentence] = min(left, size)
            left -= size
        return shares

    def _prices(self, has_query: bool) -> Prices:
        """Prices are in words of the last sentence that fits, so they fall as the budget grows."""
        limit = self.limit
        word = min((float(self.worth.density[sentence]) for sentence in self.leaders), default=0.0)
        all_lead = len(self._best(len(self.leaders) + 1)) == len(self.leaders)
        if all_lead and (limit.kind == "sentences" or limit.count(self.doc.text) <= limit.capacity):
            return Prices(fragments=True)
        preference = PREFERENCE_WORDS * word
        if limit.kind == "sentences":
            # Words have a price, or the longest sentences would win. A larger reward meets the count.
            reward = 1 + 2 * word * float(self.worth.lengths.max()) + 4 * preference
            return Prices(-reward, word / 2, preference)
        if all_lead or len(self.candidates()) > MAX_CANDIDATES:
            return Prices(preference=preference)
        untrimmed = 0.0 if has_query else UNTRIMMED_WORDS * word
        return Prices(SCRAP_WORDS * word, FILLER_SHARE * word, preference, untrimmed)

    def _among(self, candidates: list[int]) -> _Draft | None:
        places = [self._best_places(spans) for spans in self.keep]
        forced = [s for spans in places for span in spans for s in self._sentences_for(span)]
        problem = self.problem([*candidates, *forced], places)
        return self._fitted(problem, candidates, None)

    def _best_places(self, spans: Sequence[Span]) -> list[Span]:
        def density(span: Span) -> float:
            return float(self.worth.density[sentences_at(self.doc, span)[0]])

        return sorted(spans, key=density, reverse=True)[:PLACES_TRIED]

    def _sentences_for(self, span: Span) -> list[int]:
        """Those that a phrase lies in, and those that let its pronouns stand unreplaced."""
        inside = (p for p in self.doc.pronouns if span.start <= p.span.start < span.end and p.antecedent)
        spans = [span, *(pronoun.antecedent for pronoun in inside if pronoun.antecedent)]
        return [sentence for part in spans for sentence in sentences_at(self.doc, part)]

    def _fitted(self, problem: Problem, candidates: list[int], start: frozenset[int] | None) -> _Draft | None:
        """Solve, with less room each time that the written text is longer than the sum of its units."""
        room = self.limit.capacity - (0 if self.limit.kind == "sentences" else self.limit.count(""))
        for attempt in range(12):
            solution = self._solve(problem, candidates, room, start)
            if solution is None:
                return None
            draft = self._write(problem, solution._replace(optimal=solution.optimal and not attempt))
            if draft.size <= self.limit.capacity:
                return draft
            room = min(
                room - 2**attempt, problem.program.cost(solution.kept) * self.limit.capacity // draft.size
            )
        return None

    def _solve(
        self, problem: Problem, candidates: list[int], room: int, start: frozenset[int] | None
    ) -> Solution | None:
        program = problem.program
        if start is None and len(candidates) <= MAX_CANDIDATES and len(program.items) <= MAX_ITEMS:
            return solve(program, room)
        growing = Growing(program)
        if start is None and self.keep:
            start = cheapest(program)
            if start is None:
                return None
        growing.add(start or ())
        in_order = sorted(sentence for sentence in candidates if sentence in problem.item_of)
        parts = [in_order] if len(in_order) <= MAX_CANDIDATES else _batched(in_order, PART)
        shares = [sum(self.leaders.get(sentence, 0) for sentence in part) for part in parts]
        free, later, total = room - growing.spent, sum(shares), max(1, sum(shares))
        for part, share in zip(parts, shares, strict=True):
            later -= share
            # What a part leaves unspent passes to the next.
            seeds = [unit for sentence in part for unit in problem.units_of[sentence]]
            growing.extend(seeds, room - free * later // total, program.wanted if len(parts) == 1 else ())
        if growing.spent > room or any(growing.kept.isdisjoint(options) for options in program.wanted):
            return None
        return Solution(frozenset(growing.kept), False)

    def _write(self, problem: Problem, solution: Solution) -> _Draft:
        kept = problem.kept_units(solution.kept)
        text, pieces = realize(self.doc, problem.plan, kept)
        summary = Summary(text, pieces, solution.optimal, self.doc, explain(self.doc, problem.plan, kept))
        if self.limit.kind == "sentences":
            return _Draft(summary, len({problem.plan.units[unit].sentence for unit in kept}))
        return _Draft(summary, self.limit.count(text))

    def _from_all_sentences(self) -> _Draft:
        """None of the candidates fits. Find the smallest summary of all, and the best that does fit."""
        doc = self.doc
        plan = make_plan(doc, range(len(doc.sentences)), self.rules)
        # A text with hardly any full sentences falls back on its short ones, and then on its headings.
        headings = frozenset(s for s in plan.fragments if self.worth.valuation.evidence.heading[s])
        for fewer in (headings, frozenset[int]()):
            prose = sum(unit.words for unit in plan.units if unit.sentence not in plan.fragments)
            if 5 * prose <= sum(unit.words for unit in plan.units):
                plan = replace(plan, fragments=fewer)
        problem = Problem(self.worth, plan, self.limit, self.prices, self.keep)
        smallest = cheapest(problem.program) or problem.unconstrained()
        fallback = self._write(problem, Solution(smallest, False))
        if fallback.size > self.limit.capacity:
            if self.limit.kind == "default":
                return fallback
            raise self.limit.error(fallback.size)
        fitting = problem.sentences_within(self.limit.capacity)
        candidates = [s for s in self.worth.ranking if s in fitting][
            : max(MAX_CANDIDATES, 2 * len(self.leaders))
        ]
        return self._fitted(problem, candidates, smallest if self.keep else frozenset()) or fallback


def _batched(sentences: list[int], size: int) -> list[list[int]]:
    return [sentences[start : start + size] for start in range(0, len(sentences), size)]
