"""Solves a program that is too large to solve whole, one part after another."""

from collections.abc import Collection, Hashable, Sequence

from gistree.summary.solver.exact import solve
from gistree.summary.solver.program import Options, Program, Returns

MAX_REACH = 300
"""How many items a part may draw in from outside itself, so that a long chain of needs stays linear."""


class Growing:
    """A choice that only grows. It meets every need and label after each step, but is not proved best."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.kept: set[int] = set()
        self.spent = 0
        """At least the cost of `kept`. A later item may make an earlier surcharge lapse."""
        self._covered: set[int] = set()
        self._labels: set[Hashable] = set()

    def add(self, items: Collection[int]) -> None:
        """Keep these items, whatever they need."""
        new = [self.program.items[index] for index in items if index not in self.kept]
        self.kept.update(items)
        for item in new:
            self.spent += item.cost + sum(s.cost for s in item.surcharges if self.kept.isdisjoint(s.unless))
            self._covered.update(item.concepts)
            self._labels.update(item.labels)

    def extend(self, seeds: Sequence[int], capacity: int, wanted: tuple[Options, ...] = ()) -> bool:
        """Add the best choice among `seeds` and what they need, spending at most `capacity` in all."""
        free = self._reach(seeds)
        local = {index: place for place, index in enumerate(free)}

        def among_free(options: Options) -> Options:
            return tuple(local[option] for option in options if option in local)

        def unmet(needs: tuple[Options, ...]) -> tuple[Options, ...]:
            return tuple(among_free(options) for options in needs if self.kept.isdisjoint(options))

        items = [
            item._replace(
                needs=unmet(item.needs) if self._labels.isdisjoint(item.labels) else ((),),
                surcharges=tuple(
                    surcharge._replace(unless=among_free(surcharge.unless))
                    for surcharge in item.surcharges
                    if self.kept.isdisjoint(surcharge.unless)
                ),
            )
            for item in (self.program.items[index] for index in free)
        ]
        returns = {concept: self._returns(concept) for item in items for concept in item.concepts}
        solution = solve(Program(items, returns, unmet(wanted)), capacity - self.spent)
        if solution is not None:
            self.add([free[place] for place in solution.kept])
        return solution is not None

    def _returns(self, concept: int) -> Returns:
        """A concept is new only once. Its other returns start again, or the last part would starve."""
        returns = self.program.concepts[concept]
        return (0.0, *returns[1:]) if concept in self._covered else returns

    def _reach(self, seeds: Sequence[int]) -> list[int]:
        """The seeds that are not kept yet and, nearest first, what they need."""
        found = list(dict.fromkeys(index for index in seeds if index not in self.kept))
        seen, limit = set(found), len(found) + MAX_REACH
        for index in found:
            for options in self.program.items[index].needs:
                if self.kept.isdisjoint(options):
                    fresh = [option for option in options if option not in seen][: limit - len(found)]
                    seen.update(fresh)
                    found.extend(fresh)
        return sorted(seen)
