"""What may be kept, and what each choice obliges: the language between the rules and the solver."""

from dataclasses import dataclass
from typing import NamedTuple

from gistree.document import Span

REST = "rest of"
"""The reason why the units on the two sides of a cut require each other."""
HOST = "main clause of"
"""The reason why a unit that can be cut requires the part of the sentence that it belongs to."""


class Unit(NamedTuple):
    """Tokens [start, end) of one sentence, kept or cut as one."""

    start: int
    end: int
    sentence: int
    words: int
    """At most how many words it adds to a summary."""


class Requirement(NamedTuple):
    """`unit` may be kept only with at least one of `options`. With no options it is never kept."""

    unit: int
    options: tuple[int, ...]
    reason: str
    """What an option is to the unit, for the reader: "condition of", "antecedent of"."""


class Replacement(NamedTuple):
    """A pronoun that gives way to `antecedent` exactly when its unit is kept and none of `unless` is."""

    unit: int
    token: int
    antecedent: Span
    unless: tuple[int, ...]
    extra_words: int


@dataclass(frozen=True)
class Plan:
    """Units in document order, and the constraints over their indices."""

    units: tuple[Unit, ...]
    requirements: tuple[Requirement, ...]
    replacements: tuple[Replacement, ...]
    preferences: tuple[Requirement, ...] = ()
    """Requirements that may be broken at a price: a bare surname prefers its introduction."""
    fragments: frozenset[int] = frozenset()
    """Sentences that say nothing alone, such as headings. They are for when something needs them."""
    noise: frozenset[int] = frozenset()
    """Units that are no part of the prose, such as a dateline. They too are for when something needs them."""
    joints: frozenset[int] = frozenset()
    """Units such as ", and" that come with the main clause after them. One is written only after another."""


@dataclass(frozen=True)
class Rules:
    """Which cuts are allowed and which constraints hold. Turning one off is for ablations."""

    discourse: bool = True
    syntax: bool = True
    pronouns: bool = True
    meaning: bool = True
    details: bool = False
    """Whether whole main clauses and further details may go too, as they may for a query."""
