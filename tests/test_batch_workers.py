import itertools
import os
from contextlib import closing
from pathlib import Path

import pytest

from gistree.batch.workers import ordered_map
from gistree.errors import GistreeError


def square(number):
    if number == "poison":
        os._exit(1)
    if isinstance(number, Path):
        # Only the first worker to get this item dies.
        if not number.exists():
            number.touch()
            os._exit(1)
        return "survived"
    return number * number


def failure(item, error):
    return str(error)


def test_results_keep_their_order_and_the_input_is_read_lazily():
    numbers = itertools.count()
    with closing(ordered_map(square, numbers, failure, 2, None)) as results:
        assert list(itertools.islice(results, 30)) == [n * n for n in range(30)]
    assert next(numbers) <= 30 + 16


def test_only_an_item_that_always_kills_its_worker_fails(tmp_path):
    results = list(ordered_map(square, [1, tmp_path / "once", 2, "poison", 3], failure, 1, None))
    assert results == [1, "survived", 4, "a worker died each time it was given this document", 9]


def test_a_bad_address_is_one_clear_error():
    pytest.importorskip("distributed")
    with pytest.raises(GistreeError, match="cannot reach a Dask scheduler"):
        list(ordered_map(square, [1], failure, None, "tcp://127.0.0.1:no-port"))
