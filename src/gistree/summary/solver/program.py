"""The choice to make, as plain values."""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping, Sequence, Set
from typing import NamedTuple

Options = tuple[int, ...]
"""Items of which at least one must be kept."""

CAPS = (1, 2, 4, 8, 16)
Returns = tuple[float, ...]
"""What a concept pays: `returns[i]` for each time that it is covered, up to `CAPS[i]` times.

Only the first may be negative, so the later times pay less and less.
"""


class Surcharge(NamedTuple):
    """What is added when its item is kept and none of `unless` is, such as a name for a pronoun."""

    unless: Options
    cost: int
    """Never negative, so that keeping more of `unless` cannot break a budget."""
    value: float


class Item(NamedTuple):
    """Something to keep or leave. Its cost is never negative."""

    value: float
    cost: int
    needs: tuple[Options, ...] = ()
    concepts: tuple[int, ...] = ()
    """Keys of `Program.concepts`. A key stands once for each time that the item covers it."""
    surcharges: tuple[Surcharge, ...] = ()
    labels: tuple[Hashable, ...] = ()
    """No two kept items may share a label."""


class Program(NamedTuple):
    """Maximize the value of the kept items and of the concepts that they cover."""

    items: Sequence[Item]
    concepts: Mapping[int, Returns]
    wanted: tuple[Options, ...] = ()

    def surcharges(self, kept: Set[int]) -> list[Surcharge]:
        """The surcharges that this choice incurs."""
        return [s for index in kept for s in self.items[index].surcharges if kept.isdisjoint(s.unless)]

    def cost(self, kept: Set[int]) -> int:
        """How much of the budget this choice takes."""
        return sum(self.items[index].cost for index in kept) + sum(s.cost for s in self.surcharges(kept))

    def covered(self, kept: Collection[int]) -> Counter[int]:
        """How often this choice covers each concept."""
        return Counter(concept for index in sorted(kept) for concept in self.items[index].concepts)

    def value(self, kept: Set[int]) -> float:
        """The objective for this choice."""
        return (
            sum(self.items[index].value for index in kept)
            + sum(surcharge.value for surcharge in self.surcharges(kept))
            + sum(
                value * min(count, cap)
                for concept, count in self.covered(kept).items()
                for value, cap in zip(self.concepts[concept], CAPS, strict=False)
            )
        )


class Solution(NamedTuple):
    """The kept items, and whether it is proved that no other choice is worth more."""

    kept: frozenset[int]
    optimal: bool
