"""Turns a program into rows and columns."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from gistree.summary.solver.program import CAPS, Program


class Matrix:
    """Maximize `values . x` with 0 <= x <= 1 and every row at most its bound.

    The first columns are the items, which are integers. The last row is the budget, and each of the
    others has at most one column that is not an item.
    """

    def __init__(self, item_values: list[float]) -> None:
        self.items = len(item_values)
        self.values = item_values
        self.rows: list[dict[int, int]] = []
        self.bounds: list[float] = []

    def column(self, value: float) -> int:
        self.values.append(value)
        return len(self.values) - 1

    def at_most(self, bound: int, plus: Iterable[int] = (), minus: Iterable[int] = ()) -> None:
        row: dict[int, int] = defaultdict(int)
        for sign, columns in ((1, plus), (-1, minus)):
            for column in columns:
                row[column] += sign
        self.add(row, bound)

    def add(self, row: dict[int, int], bound: int) -> None:
        self.rows.append(row)
        self.bounds.append(bound)

    @cached_property
    def table(self) -> NDArray[np.int32]:
        """The finished rows, with their zeros."""
        table = np.zeros((len(self.rows), len(self.values)), np.int32)
        rows = np.repeat(np.arange(len(self.rows)), list(map(len, self.rows)))
        table[rows, [column for row in self.rows for column in row]] = [
            value for row in self.rows for value in row.values()
        ]
        return table


def formulate(program: Program, capacity: int) -> Matrix:
    """A concept or surcharge is bounded only on the side that the objective or the budget pushes it."""
    matrix = Matrix([item.value for item in program.items])
    costs = {index: item.cost for index, item in enumerate(program.items)}
    holders: dict[int, list[int]] = defaultdict(list)
    rivals: dict[Hashable, list[int]] = defaultdict(list)
    for index, item in enumerate(program.items):
        for options in item.needs:
            matrix.at_most(0, [index], options)
        for concept in item.concepts:
            holders[concept].append(index)
        for label in item.labels:
            rivals[label].append(index)
        for unless, cost, value in item.surcharges:
            column = matrix.column(value)
            costs[column] = cost
            matrix.at_most(0, [index], [column, *unless])
            if value > 0:
                matrix.at_most(0, [column], [index])
                for other in unless:
                    matrix.at_most(1, [column, other])
    for concept, members in holders.items():
        for value, cap in zip(program.concepts[concept], CAPS, strict=False):
            if value > 0:
                matrix.at_most(0, [matrix.column(value * cap)] * cap, members)
            elif value < 0:
                column = matrix.column(value)
                for member in members:
                    matrix.at_most(0, [member], [column])
    for members in rivals.values():
        if len(members) > 1:
            matrix.at_most(1, members)
    for options in program.wanted:
        matrix.at_most(-1, (), options)
    matrix.add(costs, capacity)
    return matrix
