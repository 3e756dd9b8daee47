from itertools import combinations, pairwise, product

import numpy as np
import pytest
from annotated import document, linked

from gistree.analysis.calibration import calibrated
from gistree.analysis.discourse import Outline, split_choices
from gistree.analysis.pronouns import resolve
from gistree.analysis.segments import best_segmentation
from gistree.analysis.syntax import best_tree
from gistree.document import Token
from gistree.network.runtime import shipped_network


def is_tree(heads):
    roots = [word for word, head in enumerate(heads) if word == head]
    tops = list(heads)
    for _ in heads:
        tops = [heads[top] for top in tops]
    return len(roots) == 1 and set(tops) == set(roots)


@pytest.mark.parametrize("size", range(1, 6))
def test_best_tree_equals_enumeration(size):
    trees = np.array([heads for heads in product(range(size), repeat=size) if is_tree(heads)])
    generator = np.random.default_rng(size)
    for _ in range(60):
        scores = generator.normal(size=(size, size))
        assert best_tree(scores).tolist() == trees[scores[np.arange(size), trees].sum(1).argmax()].tolist()


def test_best_tree_is_a_tree_on_long_sentences_and_ties():
    generator = np.random.default_rng(0)
    for size in range(6, 60, 3):
        assert is_tree(best_tree(generator.integers(3, size=(size, size)).astype(np.float32)).tolist())


@pytest.mark.parametrize("size", range(1, 8))
def test_best_segmentation_equals_enumeration(size):
    generator = np.random.default_rng(size)
    tilings = [(0, *cuts) for count in range(size) for cuts in combinations(range(1, size), count)]
    for _ in range(20):
        scores = {span: generator.normal() for span in combinations(range(size + 1), 2)}
        totals = [sum(scores[span] for span in pairwise([*starts, size])) for starts in tilings]
        assert tuple(best_segmentation(size, scores)) == tilings[np.argmax(totals)]


def choices(levels, start, end):
    outline = Outline(np.array(levels), np.array([]))
    return split_choices(outline, np.array([start]), np.array([end]))[1].tolist()


def test_a_sentence_splits_only_once_it_is_alone():
    levels = [4, 0, 1, 0, 0, 2, 4]
    assert choices(levels, 0, 6) == [2, 5]
    assert choices(levels, 2, 5) == [3, 4]


def test_a_very_wide_span_splits_near_its_middle():
    found = choices([4] + [1] * 9999 + [4], 0, 10000)
    assert 0 < len(found) <= 32
    assert 2500 <= min(found) <= max(found) <= 7500


def test_a_rival_lowers_a_links_probability():
    def probability(between):
        doc = document(
            f"Ada/NNP/nsubj/met met/VBD/root {between}/obj/met .\nShe/PRP/nsubj/won won/VBD/root ."
        )
        word = between.partition("/")[0]
        doc = linked(doc, "She", Ada=0.9, **{word: 0.05})
        return calibrated(doc, shipped_network().calibration).pronouns[0].probability

    assert 0.5 < probability("Bo/NNP") < probability("friends/NNS") < 1


def test_probability_is_summed_over_an_entity():
    texts = ["Ada", "Bo", "Ada", "she"]
    tokens = [Token(4 * i, 4 * i + 3, "PRON" if i == 3 else "PROPN", "NNP", -1, "root") for i in range(4)]
    candidates = np.array([[0, 1, 2]] * 4)
    probabilities = np.array([[0, 0, 0], [0, 0, 0], [1, 0, 0], [0.25, 0.4, 0.35]])
    mentions, [she] = resolve(texts, tokens, range(4), candidates, probabilities)
    assert [mention.entity for mention in mentions] == [0, 1, 0, 0]
    assert she.antecedent == (8, 11)
    assert she.probability == pytest.approx(0.6)
    assert she.name == (2, pytest.approx(0.6))
