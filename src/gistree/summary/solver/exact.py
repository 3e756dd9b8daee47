"""The best choice for a program: reduced, then listed in full if it is small, or else searched by HiGHS."""

from gistree.summary.solver.highs import search
from gistree.summary.solver.listing import best_of, list_choices
from gistree.summary.solver.matrix import formulate
from gistree.summary.solver.program import Program, Solution
from gistree.summary.solver.reduce import reduce

MAX_NODES = 500
"""Branch-and-bound nodes for one program. A limit on work, unlike one on time, repeats exactly."""


def solve(program: Program, capacity: int, max_nodes: int = MAX_NODES) -> Solution | None:
    """The best choice that costs at most `capacity`, or None if none was found."""
    reduced, groups = reduce(program, capacity)
    if capacity < 0 or not all(reduced.wanted):
        return None
    if not groups:
        return Solution(frozenset(), True)
    matrix = formulate(reduced, capacity)
    choices = list_choices(matrix)
    found = search(matrix, max_nodes) if choices is None else best_of(choices, matrix)
    if found is None:
        return None
    return Solution(frozenset(index for group in found.kept for index in groups[group]), found.optimal)
