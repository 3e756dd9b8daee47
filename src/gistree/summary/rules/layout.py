"""Lays sentences out as units, and restates links between tokens as links between those."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import pairwise

from gistree.document import Document
from gistree.summary.plan import HOST, REST, Replacement, Requirement, Unit
from gistree.summary.rules.cuts import Cut
from gistree.summary.rules.lexicon import ATTACHED
from gistree.summary.rules.pronouns import Naming
from gistree.summary.rules.reading import Need
from gistree.summary.rules.sentence import Sentence


class Layout:
    """The units of the planned sentences, added in order, and the requirements that hold each together."""

    def __init__(self, doc: Document) -> None:
        self._doc = doc
        self.units: list[Unit] = []
        self.structure: list[Requirement] = []
        self.noise: set[int] = set()
        self.joints: set[int] = set()
        self._spare: set[int] = set()

    def add_clause(self, sentence: Sentence, cuts: list[Cut]) -> None:
        """Each stretch between edges of cuts becomes a unit, of the innermost cut round it."""
        whole = Cut(0, len(sentence))
        edges = sorted({edge for cut in (whole, *cuts) for edge in (cut.start, cut.end)})
        parts: dict[Cut, list[int]] = {}
        if sentence.preceding:
            parts[whole] = [len(self.units)]
            self._add_joint(sentence.preceding, sentence)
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
            self._spare.update(units if cut.is_noise or cut.is_spare else ())
            if host := hosts[cut]:
                self.structure.append(Requirement(units[0], (parts[host][0],), HOST))

    def _add_joint(self, first: Sentence, second: Sentence) -> None:
        between = self._doc.text[first.span.end : second.span.start]
        self.joints.add(len(self.units))
        self.units.append(Unit(first.range.stop, second.offset, first.index, len(f".{between}".split()) - 1))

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
            # To need all of a sentence is not to need its dateline or its citations.
            prose = [target for target in targets if target not in self._spare]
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
