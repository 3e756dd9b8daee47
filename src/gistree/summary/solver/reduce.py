"""Exact reductions. They make a program smaller without changing its best value."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping

from gistree.summary.solver.program import CAPS, Item, Options, Program, Returns


def reduce(program: Program, capacity: int) -> tuple[Program, list[list[int]]]:
    """An equivalent program, and for each of its items the original items that it stands for.

    Items that cannot be kept go. Items that imply each other become one. Concepts that the same items
    cover become one, and a return whose cap cannot be passed becomes part of its items' values.
    Sets of items are bit masks, so the cost is quadratic in the items: split a large program first.
    """
    implied = _implications(program, capacity)
    merged: dict[int, list[int]] = defaultdict(list)
    for index, mask in implied.items():
        merged[mask].append(index)
    groups = list(merged.values())
    group_of = {index: group for group, members in enumerate(groups) for index in members}
    # Only items that are kept together have the same implications, so a mask names its group.
    masks = list(merged)

    def weakest(options: Options) -> Options:
        """The same "at least one of", without the groups that imply another of them."""
        found = sorted({group_of[option] for option in options if option in group_of})
        if len(found) < 2:
            return tuple(found)
        heads = sum(1 << groups[group][0] for group in found)
        return tuple(group for group in found if masks[group] & heads == 1 << groups[group][0])

    shared = _shared_returns(program, group_of, weakest)
    values = [0.0] * len(groups)
    concepts: list[list[int]] = [[] for _ in groups]
    returns: dict[int, Returns] = {}
    for (level, holders), value in shared.items():
        for group in holders:
            if len(holders) <= CAPS[level]:
                values[group] += value
            else:
                concepts[group].append(len(returns))
        if len(holders) > CAPS[level]:
            returns[len(returns)] = (*[0.0] * level, value)

    items = []
    for group, members in enumerate(groups):
        parts = [program.items[index] for index in members]
        needs = dict.fromkeys(weakest(options) for part in parts for options in part.needs)
        surcharges = (s for part in parts for s in part.surcharges if not masks[group] & _mask(s.unless))
        items.append(
            Item(
                values[group] + sum(part.value for part in parts),
                sum(part.cost for part in parts),
                tuple(options for options in needs if group not in options),
                tuple(concepts[group]),
                tuple(surcharge._replace(unless=weakest(surcharge.unless)) for surcharge in surcharges),
                tuple(label for part in parts for label in part.labels),
            )
        )
    return Program(items, returns, tuple(map(weakest, program.wanted))), groups


def _shared_returns(
    program: Program, group_of: Mapping[int, int], weakest: Callable[[Options], Options]
) -> dict[tuple[int, Options], float]:
    """The returns, added up by their level and by the groups that earn them, each once for each time."""
    holders: dict[int, list[int]] = defaultdict(list)
    for index in group_of:
        for concept in program.items[index].concepts:
            holders[concept].append(index)
    by_holders: dict[tuple[int, Options], float] = defaultdict(float)
    for concept, members in holders.items():
        for level, value in enumerate(program.concepts[concept]):
            if value:
                by_holders[level, tuple(members)] += value
    shared: dict[tuple[int, Options], float] = defaultdict(float)
    for (level, items), value in by_holders.items():
        if level == 0:
            shared[0, weakest(items)] += value
        else:
            groups, cap = sorted(group_of[index] for index in items), CAPS[level]
            counted = (group for at, group in enumerate(groups) if at < cap or groups[at - cap] != group)
            shared[level, tuple(counted)] += value
    return shared


def _implications(program: Program, capacity: int) -> dict[int, int]:
    """For each item that might fit, the items that every choice with it also has, itself included."""
    costs = [item.cost for item in program.items]
    implied = {index: 1 << index for index, cost in enumerate(costs) if cost <= capacity}
    changed = True
    while changed:
        changed = False
        for index, before in list(implied.items()):
            mask = before
            for options in program.items[index].needs:
                # All bits stay set, and the mask turns negative, if no option can be kept.
                common = -1
                for option in options:
                    common &= implied.get(option, -1)
                mask |= common
            if mask != before:
                changed = True
                if mask < 0 or sum(costs[other] for other in _members(mask)) > capacity:
                    del implied[index]
                else:
                    implied[index] = mask
    return implied


def _mask(options: Options) -> int:
    return sum(1 << option for option in set(options))


def _members(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest
