"""Branch and bound, by HiGHS."""

import highspy
import numpy as np

from gistree.summary.solver.matrix import Matrix
from gistree.summary.solver.program import Solution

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


def search(matrix: Matrix, max_nodes: int) -> Solution | None:
    """The best choice found in this many nodes, if any."""
    model = highspy.HighsLp()
    model.num_col_, model.num_row_ = len(matrix.values), len(matrix.rows)
    model.sense_ = highspy.ObjSense.kMaximize
    model.col_cost_ = np.array(matrix.values)
    model.col_lower_, model.col_upper_ = [0.0] * len(matrix.values), [1.0] * len(matrix.values)
    model.row_lower_, model.row_upper_ = [-highspy.kHighsInf] * len(matrix.rows), matrix.bounds
    kinds = highspy.HighsVarType
    model.integrality_ = [kinds.kInteger] * matrix.items + [kinds.kContinuous] * (
        len(matrix.values) - matrix.items
    )
    model.a_matrix_.format_ = highspy.MatrixFormat.kRowwise
    model.a_matrix_.start_ = np.cumsum([0, *map(len, matrix.rows)]).tolist()
    model.a_matrix_.index_ = [column for row in matrix.rows for column in row]
    model.a_matrix_.value_ = [value for row in matrix.rows for value in row.values()]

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
    chosen = solver.getSolution().col_value[: matrix.items]
    kept = frozenset(index for index, share in enumerate(chosen) if share > 0.5)
    return Solution(kept, solver.getModelStatus() == highspy.HighsModelStatus.kOptimal)
