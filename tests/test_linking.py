import numpy as np
import pytest

from gistree.analysis.chains import Chains
from training.corpora.example import OTHER
from training.linking import Linked
from training.sheet import ROW, Sheet


def test_drawn_entities_follow_the_teachers_probabilities():
    rows = np.zeros(5, ROW)
    rows["mention"][[0, 2, 4]] = True
    candidates = np.array([[-1, -1], [0, -1], [1, 0]])
    chances = np.array([[0, 0], [0.6, 0], [0.5, 0.2]])
    linked = Linked(Sheet(rows, (), frozenset(), ()), candidates, chances)
    np.random.seed(0)
    entities = np.array([linked.drawn().rows["entity"] for _ in range(2000)])
    chains = Chains(candidates, chances)
    for _ in chances:
        chains.advance()
    for mention, token in enumerate((0, 2)):
        together = np.mean(entities[:, 4] == entities[:, token])
        assert together == pytest.approx(chains.chance(mention, 0), abs=0.04)
    assert (entities[:, [1, 3]] == OTHER).all()
