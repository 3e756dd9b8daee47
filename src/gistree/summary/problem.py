"""States a plan, its values and a budget as a program for the solver."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from gistree.document import Document, Span
from gistree.summary.budget import Limit, count_words
from gistree.summary.plan import HOST, Plan
from gistree.summary.scoring.worth import Worth
from gistree.summary.solver.cheapest import least_cost
from gistree.summary.solver.program import Item, Options, Program, Surcharge

SHORTEST_REMNANT = 6
"""A shortened sentence keeps at least about this many words."""
SHORTEST_ASIDE = 3
IDLE_VALUE = -0.01
_TRIMMED = -(2**40)
"""The concept that a summary covers by leaving out an aside."""


@dataclass(frozen=True)
class Prices:
    """What is charged on top of the learned values."""

    sentence: float = 0.0
    """For each sentence that is drawn on. It keeps out scraps that would only fill the budget."""
    word: float = 0.0
    preference: float = 0.0
    """For each preference of the plan that is not met."""
    untrimmed: float = 0.0
    """Once, for a summary that leaves out no aside of any of its sentences."""
    fragments: bool = False
    """Whether headings and the like have a value. If not, they come in only when something needs them."""


class Problem:
    """The program's items are the plan's units, then one for each sentence, then some with no text.

    A sentence's item is kept exactly when any of its units is.
    """

    def __init__(
        self, worth: Worth, plan: Plan, limit: Limit, prices: Prices, keep: Sequence[Sequence[Span]] = ()
    ) -> None:
        self.doc, self.plan = worth.doc, plan
        self.units_of: dict[int, list[int]] = defaultdict(list)
        for index, unit in enumerate(plan.units):
            self.units_of[unit.sentence].append(index)
        self.item_of = {sentence: len(plan.units) + place for place, sentence in enumerate(self.units_of)}
        self.fragments = set() if prices.fragments else set(plan.fragments)
        self._limit = limit
        self._blank = limit.count("")
        self._needs: list[list[Options]] = [[] for _ in plan.units]
        for requirement in plan.requirements:
            self._needs[requirement.unit].append(requirement.options)

        items = self._unit_items(worth, prices) + [self._sentence_item(s, prices) for s in self.units_of]
        wanted = []
        for spans in keep:
            found = [Item(0.0, 0, needs) for needs in map(self._needs_of_phrase, spans) if needs]
            wanted.append(tuple(range(len(items), len(items) + len(found))))
            items += found
        if not keep:
            wanted.append(tuple(item for s, item in self.item_of.items() if s not in self.fragments))
        values = worth.returns(list({concept for item in items for concept in item.concepts}))
        if prices.untrimmed:
            values[_TRIMMED] = (prices.untrimmed,)
            self._add_trimming(items)
        self.program = Program(items, values, tuple(wanted))

    def kept_units(self, kept: frozenset[int]) -> list[int]:
        """The plan's units among these items."""
        return sorted(index for index in kept if index < len(self.plan.units))

    def sentences_within(self, capacity: int) -> set[int]:
        """The sentences that say something and that might fit."""
        items = (pair for pair in self.item_of.items() if pair[0] not in self.fragments)
        return {sentence for sentence, item in items if least_cost(self.program, item) <= capacity}

    def unconstrained(self) -> frozenset[int]:
        """For when no choice meets every need: whole sentences, with each need that can be met."""
        items, units = self.program.items, self.plan.units
        pending = [options[0] for options in self.program.wanted if options]
        kept: set[int] = set()
        while pending:
            index = pending.pop()
            if index not in kept:
                kept.add(index)
                pending += [options[0] for options in items[index].needs if options]
                pending += self.units_of[units[index].sentence] if index < len(units) else []
        return frozenset(kept)

    def _unit_items(self, worth: Worth, prices: Prices) -> list[Item]:
        plan, doc = self.plan, self.doc
        surcharges: list[list[Surcharge]] = [[] for _ in plan.units]
        for swap, value in zip(plan.replacements, worth.replacements(plan).tolist(), strict=True):
            longer = self._cost(swap.antecedent) - self._cost(_span(doc, swap.token, swap.token + 1))
            cost = self._in_budget(swap.extra_words, longer)
            surcharges[swap.unit].append(Surcharge(swap.unless, max(0, cost), value))
        for preference in plan.preferences:
            surcharges[preference.unit].append(Surcharge(preference.options, 0, -prices.preference))
        idle = {index for sentence in self.fragments for index in self.units_of[sentence]}
        idle |= set() if prices.fragments else plan.noise
        rows = zip(plan.units, worth.units(plan).tolist(), worth.concepts_of(plan), strict=True)
        return [
            Item(
                IDLE_VALUE if index in idle else value - prices.word * unit.words,
                self._in_budget(unit.words, self._cost(_span(doc, unit.start, unit.end))),
                (*self._needs[index], (self.item_of[unit.sentence],)),
                () if index in idle else concepts,
                tuple(surcharges[index]),
            )
            for index, (unit, value, concepts) in enumerate(rows)
        ]

    def _add_trimming(self, items: list[Item]) -> None:
        """For each aside, an item that can be kept only with its sentence and without it."""
        for index, _, reason in self.plan.requirements:
            unit = self.plan.units[index]
            is_aside = reason == HOST and unit.words >= SHORTEST_ASIDE and index not in self.plan.noise
            if is_aside and unit.sentence not in self.fragments:
                items[index] = items[index]._replace(labels=(index,))
                items.append(Item(0.0, 0, ((self.item_of[unit.sentence],),), (_TRIMMED,), labels=(index,)))

    def _cost(self, span: Span) -> int:
        """What a stretch adds in characters or tokens. A tokenizer sees it as it stands after a space."""
        if self._limit.count is count_words:
            return 0
        return max(0, self._limit.count(" " + " ".join(self.doc.text_of(span).split())) - self._blank)

    def _in_budget(self, words: int, otherwise: int) -> int:
        if self._limit.kind == "sentences":
            return 0
        return words if self._limit.count is count_words else otherwise

    def _sentence_item(self, sentence: int, prices: Prices) -> Item:
        units, members = self.plan.units, self.units_of[sentence]
        core = self._core(members)
        needs: list[Options] = [tuple(members)]
        lacking = SHORTEST_REMNANT - sum(units[index].words for index in core)
        optional = [index for index in members if index not in core and all(self._needs[index])]
        if lacking > 0 and (enough := tuple(index for index in optional if units[index].words >= lacking)):
            needs.append(enough)
        labels = {wording(self.doc, [self.doc.sentences[sentence]])}
        if lacking <= 0 and prices.sentence > 0:
            # Two sentences that differ only in what can be cut would say the same thing twice.
            labels.add(wording(self.doc, [_span(self.doc, *units[index][:2]) for index in sorted(core)]))
        value = 0.0 if sentence in self.fragments else -prices.sentence
        return Item(value, int(self._limit.kind == "sentences"), tuple(needs), labels=tuple(sorted(labels)))

    def _core(self, members: list[int]) -> set[int]:
        """The unit with the sentence's root, and those of the sentence that it cannot do without."""
        units, tokens = self.plan.units, self.doc.tokens
        rooted = (
            i for i in members if any(token.head < 0 for token in tokens[units[i].start : units[i].end])
        )
        pending = [next(rooted, members[0])]
        core = set(pending)
        while pending:
            for options in self._needs[pending.pop()]:
                if len(options) == 1 and members[0] <= options[0] <= members[-1] and options[0] not in core:
                    core.add(options[0])
                    pending.append(options[0])
        return core

    def _needs_of_phrase(self, span: Span) -> tuple[Options, ...]:
        """Its units, and a mention that lets each pronoun in it stand. Empty if it is not in the plan."""
        doc, plan = self.doc, self.plan
        sentences = sentences_at(doc, span)
        if not all(sentence in self.units_of for sentence in sentences):
            return ()
        units = [
            i for s in sentences for i in self.units_of[s] if _overlap(_span(doc, *plan.units[i][:2]), span)
        ]
        # A joint is written only after what it joins.
        units += [index - 1 for index in units if index in plan.joints]
        pronouns = (r for r in plan.replacements if _overlap(_span(doc, r.token, r.token + 1), span))
        return (*((index,) for index in units), *(replacement.unless for replacement in pronouns))


def wording(doc: Document, spans: Sequence[Span]) -> str:
    """What two stretches of text have in common if one repeats the other."""
    words = (word.strip(".,;:!?\"'“”‘’()") for span in spans for word in doc.text_of(span).casefold().split())
    return " ".join(filter(None, words))


def sentences_at(doc: Document, span: Span) -> range:
    """The sentences that overlap a span."""
    first = bisect_right(doc.sentences, span.start, key=lambda sentence: sentence.end)
    return range(first, bisect_left(doc.sentences, span.end, key=lambda sentence: sentence.start))


def _span(doc: Document, start: int, end: int) -> Span:
    return Span(doc.tokens[start].start, doc.tokens[end - 1].end)


def _overlap(one: Span, other: Span) -> bool:
    return one.start < other.end and other.start < one.end
