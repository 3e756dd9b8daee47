"""Turns sentences into the units and constraints of a plan."""

import math
from collections import deque
from collections.abc import Iterable, Iterator

from gistree.document import Document
from gistree.summary.plan import Plan, Rules
from gistree.summary.rules.clauses import bind_clauses, split_clauses
from gistree.summary.rules.corrections import find_corrections
from gistree.summary.rules.cuts import find_cuts
from gistree.summary.rules.frames import announces_nothing, find_frames
from gistree.summary.rules.layout import Layout
from gistree.summary.rules.pronouns import Naming, resolve_pronouns
from gistree.summary.rules.reading import Need, Reading
from gistree.summary.rules.references import find_introductions, find_references
from gistree.summary.rules.sentence import Sentence

LONGEST_CHAIN = 6
"""How many steps of "this sentence needs that one" are followed from a candidate."""
_SUBORDINATORS = ("where", "which", "whose", "except", "because", "and", "or", "but")
_DEFAULT_RULES = Rules()
_Link = Need | Naming


def make_plan(
    doc: Document, sentences: Iterable[int], rules: Rules = _DEFAULT_RULES, reach: float = math.inf
) -> Plan:
    """Units and constraints for these sentences, and for the others that they require.

    A chain of requirements is followed for `reach` words. What needs more than that is never kept.
    """
    reading = Reading(doc)
    planned = dict(sorted(_follow_links(reading, sentences, rules, reach).items()))
    layout = Layout(doc)
    for clauses, _ in planned.values():
        for clause in clauses:
            layout.add_clause(clause, find_cuts(reading, clause, rules))
    links = [link for _, own in planned.values() for link in own]
    needs = [link for link in links if isinstance(link, Need)]
    namings = [link for link in links if isinstance(link, Naming)]
    fragments = frozenset(index for index in planned if _is_fragment(reading, reading.sentence(index)))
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
        joints=frozenset(layout.joints),
    )


def _links(reading: Reading, sentence: Sentence, clauses: list[Sentence], rules: Rules) -> Iterator[_Link]:
    for clause in clauses:
        if rules.pronouns:
            yield from resolve_pronouns(reading, clause)
        if rules.meaning:
            yield from find_references(reading, clause)
            yield from find_introductions(reading, clause)
    if rules.meaning:
        yield from bind_clauses(reading, sentence, clauses)
        # What bears on a sentence bears on each of its clauses.
        for need in (*find_frames(reading, sentence), *find_corrections(reading, sentence)):
            yield from (need._replace(token=clause.offset + clause.root) for clause in clauses)


def _follow_links(
    reading: Reading, sentences: Iterable[int], rules: Rules, reach: float
) -> dict[int, tuple[list[Sentence], list[_Link]]]:
    """The clauses and links of the candidates and of what they need, breadth first.

    Where a chain is broken off, its last sentence may be kept only for the sake of the one that needed it.
    """
    depths = {index: 0 for index in sorted(set(sentences)) if reading.sentence(index).tokens}
    spent = {index: reading.sentence(index).length for index in depths}
    needed_by: dict[int, int] = {}
    planned = {}
    queue = deque(depths)
    while queue:
        sentence = reading.sentence(queue.popleft())
        clauses = split_clauses(reading, sentence) if rules.details else [sentence]
        kept: list[_Link] = []
        planned[sentence.index] = clauses, kept
        for link in _links(reading, sentence, clauses, rules):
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
    return planned


def _is_fragment(reading: Reading, sentence: Sentence) -> bool:
    if sentence.block.kind == "heading":
        return True
    words = sentence.length
    says_nothing = words < 4 or (sentence.is_verbless and words < 30) or sentence.words[-1] == "?"
    first = sentence.forms[sentence.first_word]
    runs_on = first.isalpha() and first.islower() and not sentence.text.islower()
    is_scrap = runs_on and (first in _SUBORDINATORS or not sentence.is_clause(sentence.root))
    return (says_nothing or is_scrap or announces_nothing(reading, sentence)) and reading.is_english(sentence)
