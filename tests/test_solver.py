import random
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import highspy
import pytest

from gistree.summary.solver import listing
from gistree.summary.solver.cheapest import cheapest
from gistree.summary.solver.exact import solve
from gistree.summary.solver.parts import Growing
from gistree.summary.solver.program import Item, Program, Surcharge
from gistree.summary.solver.reduce import reduce


def random_program(seed, size=None):
    rng = random.Random(seed)
    size = size or rng.randint(1, 8)

    def some(most, least=0):
        return tuple(rng.sample(range(size), min(size, rng.randint(least, most))))

    items = [
        Item(
            rng.uniform(-1, 3),
            rng.randint(0, 6),
            tuple(some(3, rng.random() > 0.1) for _ in range(rng.choice([0, 0, 1, 1, 2]))),
            tuple(rng.choices(range(4), k=rng.randint(0, 6))),
            tuple(
                Surcharge(some(2), rng.randint(0, 3), rng.uniform(-1, 1)) for _ in range(rng.random() < 0.4)
            ),
            (rng.choice("ab"),) if rng.random() < 0.3 else (),
        )
        for _ in range(size)
    ]
    concepts = {concept: (rng.uniform(-1, 2), *rng.choices([0, 0.3, 0.7], k=concept)) for concept in range(4)}
    return Program(items, concepts, tuple(some(3, 1) for _ in range(rng.randint(0, 2)))), rng.randint(0, 20)


def is_allowed(program, kept):
    labels = [label for index in kept for label in program.items[index].labels]
    needs = [*program.wanted, *(options for index in kept for options in program.items[index].needs)]
    return len(labels) == len(set(labels)) and all(kept.intersection(options) for options in needs)


def allowed_choices(program):
    indices = range(len(program.items))
    subsets = (set(subset) for size in range(len(indices) + 1) for subset in combinations(indices, size))
    return [kept for kept in subsets if is_allowed(program, kept)]


def hard_knapsack():
    rng = random.Random(1)
    items = [Item(0.0, rng.randint(20, 60), concepts=tuple(rng.sample(range(150), 9))) for _ in range(70)]
    return Program(items, {concept: (rng.uniform(1, 2),) for concept in range(150)}), 500


@pytest.fixture
def by_search(monkeypatch):
    monkeypatch.setattr(listing, "MAX_CHOICES", -1)


@pytest.fixture(params=["listed", "searched"])
def either_way(request):
    if request.param == "searched":
        request.getfixturevalue("by_search")


def test_the_solver_agrees_with_enumeration(either_way):
    solved = 0
    for seed in range(400):
        program, capacity = random_program(seed)
        values = [program.value(kept) for kept in allowed_choices(program) if program.cost(kept) <= capacity]
        solution = solve(program, capacity)
        if not values:
            assert solution is None, seed
            continue
        solved += 1
        assert solution.optimal, seed
        assert is_allowed(program, solution.kept), seed
        assert program.cost(solution.kept) <= capacity, seed
        assert program.value(solution.kept) == pytest.approx(max(values), abs=1e-5), seed
    assert solved > 200


def test_listing_and_searching_agree_on_larger_programs(request):
    problems = [(random_program(seed, size=30)[0], 25) for seed in range(40)]

    def values():
        return [(found := solve(*problem)) and problem[0].value(found.kept) for problem in problems]

    listed = values()
    request.getfixturevalue("by_search")
    assert values() == pytest.approx(listed, abs=1e-5)
    assert sum(value is not None for value in listed) > 20


@pytest.mark.parametrize("unit", [10**7 + 1, 10**9])
def test_large_costs_are_counted_exactly(unit):
    program = Program([Item(1.0, 3 * unit), Item(2.0, 4 * unit), Item(4.0, 5 * unit)], {})
    assert solve(program, 9 * unit).kept == {1, 2}
    assert solve(program, 8 * unit).kept == {0, 2}


@pytest.mark.parametrize("capacity", [2**32 + 3, 10**30])
def test_a_vast_budget_keeps_everything(capacity):
    assert solve(Program([Item(1.0, 3), Item(2.0, 4)], {}), capacity) == ({0, 1}, True)


def test_of_two_equal_items_the_earlier_is_kept():
    assert solve(Program([Item(0.1, 3)] * 3, {}), 3) == ({0}, True)


def test_the_cheapest_choice_agrees_with_enumeration():
    for seed in range(200):
        program, _ = random_program(seed)
        # As in a plan, whatever would lift a surcharge may lie outside what is needed.
        program = program._replace(items=[item._replace(surcharges=()) for item in program.items])
        if program.wanted:
            found, costs = cheapest(program), list(map(program.cost, allowed_choices(program)))
            assert (found is None) == (not costs), seed
            assert found is None or (is_allowed(program, found) and program.cost(found) == min(costs)), seed


def test_solving_in_parts_breaks_no_constraint():
    for seed in range(60):
        program, _ = random_program(seed, size=24)
        growing = Growing(program)
        for part in range(4):
            assert growing.extend(range(6 * part, 6 * part + 6), 10 * part + 10)
        assert is_allowed(program._replace(wanted=()), growing.kept), seed
        assert program.cost(growing.kept) <= growing.spent <= 40, seed


def test_reductions_merge_what_goes_together_and_drop_what_cannot_fit():
    items = [
        Item(1.0, 2, ((1,),), concepts=(0,)),
        Item(1.0, 2, ((0,),), concepts=(0,)),
        Item(9.0, 3, ((3,),)),
        Item(1.0, 4, ((0,),)),
    ]
    reduced, groups = reduce(Program(items, {0: (5.0,)}), capacity=7)
    assert groups == [[0, 1]]
    assert reduced == Program([Item(7.0, 4)], {})


def test_a_search_that_is_cut_short_repeats_and_is_not_called_optimal():
    program, capacity = hard_knapsack()
    first, second = (solve(program, capacity, max_nodes=1) for _ in range(2))
    assert first == second
    assert not first.optimal
    assert program.cost(first.kept) <= capacity


def test_threads_get_the_same_answers(either_way):
    problems = [random_program(seed, size=20) for seed in range(40)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda problem: solve(*problem), problems)) == [solve(*p) for p in problems]


def test_it_works_after_other_code_ran_highs_on_more_threads(by_search):
    def after_another_user():
        other = highspy.Highs()
        other.setOptionValue("output_flag", False)
        other.setOptionValue("threads", 2)
        other.maximize(other.addBinary())
        return solve(Program([Item(1.0, 2), Item(2.0, 2)], {}), 3)

    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(after_another_user).result() == ({1}, True)
