"""The least that a program can cost."""

from gistree.summary.solver.parts import Growing
from gistree.summary.solver.program import Options, Program

TRIED_TOGETHER = 64
MAX_ROUNDS = 8
_UNLIMITED = 10**9


def cheapest(program: Program) -> frozenset[int] | None:
    """The cheapest choice that has all that is wanted, or None if none was found.

    It is exact unless a great many options are about as cheap as each other.
    """
    items = [
        item._replace(
            # The tiny charge keeps out items that cost nothing and that nothing needs.
            value=-item.cost - 1e-3,
            concepts=(),
            surcharges=tuple(surcharge._replace(value=-surcharge.cost) for surcharge in item.surcharges),
        )
        for item in program.items
    ]
    priced = Program(items, {})
    bounds = {option: least_cost(program, option) for options in program.wanted for option in options}
    ranked = [sorted(options, key=bounds.__getitem__) for options in program.wanted]
    best: Growing | None = None
    for start in range(0, TRIED_TOGETHER * MAX_ROUNDS, TRIED_TOGETHER):
        fresh = [option for options in ranked for option in options[start : start + TRIED_TOGETHER]]
        if not fresh or (best is not None and min(map(bounds.__getitem__, fresh)) >= best.spent):
            break
        seeds = [*fresh, *(best.kept if best else ())]
        wanted: tuple[Options, ...] = tuple(tuple(options[: start + TRIED_TOGETHER]) for options in ranked)
        growing = Growing(priced)
        if growing.extend(seeds, best.spent if best else _UNLIMITED, wanted):
            best = growing
    return None if best is None else frozenset(best.kept)


def least_cost(program: Program, index: int) -> int:
    """A quick lower bound on the cost of a choice with this item."""
    needs = program.items[index].needs or ((index,),)
    return max(min((_sure_cost(program, o) for o in options), default=_UNLIMITED) for options in needs)


def _sure_cost(program: Program, index: int) -> int:
    """The cost of an item and of the nearest of those that it cannot do without."""
    found = [index]
    for member in found:
        needs = program.items[member].needs
        if not all(needs):
            return _UNLIMITED
        if len(found) < 32:
            found.extend({options[0] for options in needs if len(options) == 1}.difference(found))
    return sum(program.items[member].cost for member in found)
