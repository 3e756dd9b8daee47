"""Scores every choice that fits. A short summary leaves few, and this is then quicker than a search."""

import numpy as np
from numpy.typing import NDArray

from gistree.summary.solver.matrix import Matrix
from gistree.summary.solver.program import Solution

MAX_CHOICES = 6000
_MAX_ITEMS = 48
_MAX_COST = 1 << 24
"""Sums up to this are exact in 32 bits."""

Choices = NDArray[np.int64]
"""Each is a bit mask of the kept items."""


def list_choices(matrix: Matrix) -> Choices | None:
    """The choices that the items' own rows and costs allow, or None if there are too many."""
    if matrix.items > _MAX_ITEMS or max(matrix.bounds[-1], sum(matrix.rows[-1].values())) > _MAX_COST:
        return None
    own = np.append(~matrix.table[:-1, matrix.items :].any(axis=1), True)
    table = matrix.table[own, : matrix.items].T[..., None]
    # What each row has left if the items still to come all do their best for it.
    slack = (np.array(matrix.bounds)[own, None] - table.clip(max=0).sum(axis=0)).astype(np.int32)
    choices = np.zeros(1, np.int64)
    if_left, if_kept = (-table).clip(min=0), table.clip(min=0)
    # The dearest items come first, since they rule out most.
    for item in np.argsort(-table[:, -1, 0], kind="stable").tolist():
        slack = np.concatenate((slack - if_left[item], slack - if_kept[item]), axis=1)
        allowed = slack.min(axis=0) >= 0
        slack, choices = slack.compress(allowed, axis=1), np.append(choices, choices | 1 << item)[allowed]
        if len(choices) > MAX_CHOICES:
            return None
    return choices


def best_of(choices: Choices, matrix: Matrix) -> Solution | None:
    """The best that is within the budget. Every other column is set where its value pushes it."""
    items, table, values = matrix.items, matrix.table.astype(np.float32), np.array(matrix.values)
    levels = np.zeros((len(values), len(choices)), np.float32)
    levels[:items] = choices >> np.arange(items)[:, None] & 1
    rises = values[items:] > 0
    levels[items:] = rises[:, None]
    rows, columns = np.nonzero(table[:-1, items:] * np.where(rises, 1, -1) > 0)
    # A matrix product would wake BLAS's threads, which then spin.
    used = np.einsum("ij,jk->ik", table[rows, :items], levels[:items])
    room = np.array(matrix.bounds, np.float32)[rows, None] - used
    for column, limit in zip(columns.tolist(), room / table[rows, items + columns, None], strict=True):
        level = levels[items + column]
        (np.minimum if rises[column] else np.maximum)(level, limit, out=level)
    fits = np.einsum("i,ij->j", table[-1], levels) <= matrix.bounds[-1]
    if not fits.any():
        return None
    totals = np.einsum("i,ij->j", values, levels).round(9)
    best = int(choices[fits][totals[fits].argmax()])
    return Solution(frozenset(item for item in range(items) if best >> item & 1), True)
