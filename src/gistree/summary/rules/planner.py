"""Turns sentences into the units and constraints of a plan."""

import math
from bisect import bisect_right
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import pairwise

from gistree.document import Document
from gistree.summary.plan import HOST, REST, Plan, Replacement, Requirement, Rules, Unit
from gistree.summary.rules.corrections import find_corrections
from gistree.summary.rules.cuts import Cut, find_cuts
from gistree.summary.rules.frames import announces_nothing, find_frames
from gistree.summary.rules.lexicon import ATTACHED
from gistree.summary.rules.pronouns import Naming, resolve_pronouns
from gistree.summary.rules.reading import Need, Reading
from gistree.summary.rules.references import find_introductions, find_references
from gistree.summary.rules.sentence import Sentence

LONGEST_CHAIN = 6
"""How many steps of "this sentence needs that one" are followed from a candidate."""
_SUBORDINATORS = ("where", "which", "whose", "except", "because", "and", "or", "but")
_DEFAULT_RULES = Rules()


def make_plan(
    doc: Document, sentences: Iterable[int], rules: Rules = _DEFAULT_RULES, reach: float = math.inf
) -> Plan:
    """Units and constraints for these sentences, and for the others that they require.

    A chain of requirements is followed for `reach` words. What needs more than that is never kept.
    """
    reading = Reading(doc)
    links = _follow_links(reading, sentences, rules, reach)
    planned = [reading.sentence(index) for index in sorted(links)]
    layout = _Layout(doc)
    for sentence in planned:
        cuts = find_cuts(reading, sentence, rules)
        layout.add_sentence(sentence, cuts)
    needs = [link for sentence in planned for link in links[sentence.index] if isinstance(link, Need)]
    namings = [link for sentence in planned for link in links[sentence.index] if isinstance(link, Naming)]
    fragments = frozenset(sentence.index for sentence in planned if _is_fragment(reading, sentence))
    # A preference is no reason to bring in a fragment.
    preferences = tuple(
        preference._replace(
            options=tuple(o for o in preference.options if layout.units[o].sentence not in fragments)
        )
        for preference in layout.requirements(need for need in needs if need.soft)
    )
    return Plan(
        units=tuple(layout.units),
        requirements=(*layout.structure, *layout.requirements(need for need in needs if not need.soft)),
        replacements=tuple(map(layout.replacement, namings)),
        preferences=preferences,
        fragments=fragments,
        noise=frozenset(layout.noise),
    )


def _links(reading: Reading, sentence: Sentence, rules: Rules) -> Iterator[Need | Naming]:
    if rules.pronouns:
        yield from resolve_pronouns(reading, sentence)
    if rules.meaning:
        yield from find_references(reading, sentence)
        yield from find_introductions(reading, sentence)
        yield from find_frames(reading, sentence)
        yield from find_corrections(reading, sentence)


def _follow_links(
    reading: Reading, sentences: Iterable[int], rules: Rules, reach: float
) -> dict[int, list[Need | Naming]]:
    """The links of the candidates and of what they need, breadth first.

    Where a chain is broken off, its last sentence may be kept only for the sake of the one that needed it.
    """
    depths = {index: 0 for index in sorted(set(sentences)) if reading.sentence(index).tokens}
    spent = {index: reading.sentence(index).length for index in depths}
    needed_by: dict[int, int] = {}
    links: dict[int, list[Need | Naming]] = {}
    queue = deque(depths)
    while queue:
        sentence = reading.sentence(queue.popleft())
        kept = links[sentence.index] = []
        for link in _links(reading, sentence, rules):
            if isinstance(link, Need) and link.targets and not link.soft:
                other = reading.sentence_of(link.targets[0])
                target, words = other.index, spent[sentence.index] + other.length
                if target not in depths and depths[sentence.index] == LONGEST_CHAIN:
                    link = Need(link.token, (needed_by[sentence.index],), "context of")
                elif target not in depths and words <= reach:
                    depths[target], spent[target] = depths[sentence.index] + 1, words
                    needed_by[target] = link.token
                    queue.append(target)
            kept.append(link)
    return links


def _is_fragment(reading: Reading, sentence: Sentence) -> bool:
    if sentence.block.kind == "heading":
        return True
    words = sentence.length
    says_nothing = words < 4 or (sentence.is_verbless and words < 30) or sentence.words[-1] == "?"
    first = sentence.forms[sentence.first_word]
    runs_on = first.isalpha() and first.islower() and not sentence.text.islower()
    is_scrap = runs_on and (first in _SUBORDINATORS or not sentence.is_clause(sentence.root))
    return (says_nothing or is_scrap or announces_nothing(reading, sentence)) and reading.is_english(sentence)


class _Layout:
    """The units of the planned sentences, added in order, and the requirements that hold each together."""

    def __init__(self, doc: Document) -> None:
        self._doc = doc
        self.units: list[Unit] = []
        self.structure: list[Requirement] = []
        self.noise: set[int] = set()

    def add_sentence(self, sentence: Sentence, cuts: list[Cut]) -> None:
        """Each stretch between edges of cuts becomes a unit, of the innermost cut round it."""
        whole = Cut(0, len(sentence))
        edges = sorted({edge for cut in (whole, *cuts) for edge in (cut.start, cut.end)})
        parts: dict[Cut, list[int]] = {}
        chains: list[list[Cut]] = []
        for start, end in pairwise(edges):
            chains.append([cut for cut in (whole, *cuts) if cut.start <= start < cut.end])
            parts.setdefault(chains[-1][-1], []).append(len(self.units))
            self._add(sentence, start, end)
            if start and sentence.tokens[start - 1].end == sentence.tokens[start].start:
                self._share_word(sentence.words[start][0] in ATTACHED, chains[-2], chains[-1])
        hosts = {chain[-1]: next((cut for cut in chain[-2::-1] if cut in parts), None) for chain in chains}
        for cut, units in parts.items():
            for first, second in pairwise(units):
                self.structure += [Requirement(first, (second,), REST), Requirement(second, (first,), REST)]
            self.noise.update(units if cut.is_noise else ())
            if host := hosts[cut]:
                self.structure.append(Requirement(units[0], (parts[host][0],), HOST))

    def _add(self, sentence: Sentence, start: int, end: int) -> None:
        # Characters that are in no token come with the unit after them, when the two are adjacent.
        since = sentence.tokens[start - 1].end if start else sentence.tokens[0].start
        words = len(self._doc.text[since : sentence.tokens[end - 1].end].split())
        self.units.append(Unit(sentence.offset + start, sentence.offset + end, sentence.index, words))

    def _share_word(self, attached: bool, before: list[Cut], after: list[Cut]) -> None:
        """The last two units touch. Their word is counted once, for the one that the other requires."""
        if attached or before[-1] in after:
            self.units[-1] = self.units[-1]._replace(words=self.units[-1].words - 1)
        elif after[-1] in before:
            self.units[-2] = self.units[-2]._replace(words=max(0, self.units[-2].words - 1))

    def _holding(self, token: int) -> int | None:
        index = bisect_right(self.units, token, key=lambda unit: unit.start) - 1
        return index if index >= 0 and token < self.units[index].end else None

    def _all_holding(self, tokens: Iterable[int]) -> list[int]:
        if isinstance(tokens, range) and tokens:
            first, last = self._holding(tokens[0]), self._holding(tokens[-1])
            return [] if first is None or last is None else list(range(first, last + 1))
        return sorted({unit for unit in map(self._holding, tokens) if unit is not None})

    def requirements(self, needs: Iterable[Need]) -> tuple[Requirement, ...]:
        found: dict[tuple[int, tuple[int, ...]], Requirement] = {}
        for need in needs:
            (unit,) = self._all_holding([need.token])
            targets = self._all_holding(need.targets)
            # To need all of a sentence is not to need its dateline.
            prose = [target for target in targets if target not in self.noise]
            choices: list[tuple[int, ...]] = [(target,) for target in prose or targets]
            for options in choices or [()]:
                if options != (unit,) and (need.targets or need.soft):
                    found.setdefault((unit, options), Requirement(unit, options, need.reason))
        return tuple(found.values())

    def replacement(self, naming: Naming) -> Replacement:
        (unit,) = self._all_holding([naming.token])
        extra_words = len(self._doc.text_of(naming.name).split()) - 1
        return Replacement(
            unit, naming.token, naming.name, tuple(self._all_holding(naming.mentions)), extra_words
        )
