"""Turns a program into rows and columns, and solves it with HiGHS."""

from collections import defaultdict
from collections.abc import Hashable, Iterable

import highspy
import numpy as np

from gistree.summary.solver.program import CAPS, Program, Solution
from gistree.summary.solver.reduce import reduce

MAX_NODES = 500
"""Branch-and-bound nodes for one program. A limit on work, unlike one on time, repeats exactly."""

_OPTIONS: dict[str, bool | int | float | str] = {
    "output_flag": False,
    "threads": 1,
    "mip_rel_gap": 0.0,
    # On programs this small, each of the following costs more than the search that it would save.
    # A release of HiGHS that lacks one of them passes over it.
    "presolve": "off",
    "mip_detect_symmetry": False,
    "mip_allow_restart": False,
    "mip_pscost_minreliable": 0,
    "mip_pool_soft_limit": 1,
    "mip_pool_age_limit": 1,
    "mip_find_analytic_centre": False,
    "simplex_scale_strategy": 0,
    "mip_heuristic_effort": 0.0,
    "mip_heuristic_run_feasibility_jump": False,
    "mip_heuristic_run_rins": False,
    "mip_heuristic_run_rens": False,
    "mip_heuristic_run_root_reduced_cost": False,
}


def solve(program: Program, capacity: int, max_nodes: int = MAX_NODES) -> Solution | None:
    """The best choice that costs at most `capacity`, or None if none was found."""
    reduced, groups = reduce(program, capacity)
    if capacity < 0 or not all(reduced.wanted):
        return None
    if not groups:
        return Solution(frozenset(), True)
    found = _formulate(reduced, capacity).maximize(max_nodes)
    if found is None:
        return None
    return Solution(frozenset(index for group in found.kept for index in groups[group]), found.optimal)


class _Matrix:
    """Maximize `values . x` with 0 <= x <= 1 and every row at most its bound. The items are integers."""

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

    def maximize(self, max_nodes: int) -> Solution | None:
        model = highspy.HighsLp()
        model.num_col_, model.num_row_ = len(self.values), len(self.rows)
        model.sense_ = highspy.ObjSense.kMaximize
        model.col_cost_ = np.array(self.values)
        model.col_lower_, model.col_upper_ = [0.0] * len(self.values), [1.0] * len(self.values)
        model.row_lower_, model.row_upper_ = [-highspy.kHighsInf] * len(self.rows), self.bounds
        kinds = highspy.HighsVarType
        model.integrality_ = [kinds.kInteger] * self.items + [kinds.kContinuous] * (
            len(self.values) - self.items
        )
        model.a_matrix_.format_ = highspy.MatrixFormat.kRowwise
        model.a_matrix_.start_ = np.cumsum([0, *map(len, self.rows)]).tolist()
        model.a_matrix_.index_ = [column for row in self.rows for column in row]
        model.a_matrix_.value_ = [value for row in self.rows for value in row.values()]

        solver = highspy.Highs()  # type: ignore[no-untyped-call]
        for name, value in {**_OPTIONS, "mip_max_nodes": max_nodes}.items():
            solver.setOptionValue(name, value)
        solver.passModel(model)
        if solver.run() == highspy.HighsStatus.kError:
            # HiGHS refuses a thread count that differs from the first one used on this thread.
            solver.setOptionValue("threads", 0)
            solver.run()
        if solver.getInfo().primal_solution_status != highspy.SolutionStatus.kSolutionStatusFeasible:
            return None
        chosen = solver.getSolution().col_value[: self.items]
        kept = frozenset(index for index, share in enumerate(chosen) if share > 0.5)
        return Solution(kept, solver.getModelStatus() == highspy.HighsModelStatus.kOptimal)


def _formulate(program: Program, capacity: int) -> _Matrix:
    """A concept or surcharge is bounded only on the side that the objective or the budget pushes it."""
    matrix = _Matrix([item.value for item in program.items])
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
