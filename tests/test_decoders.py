from itertools import combinations, pairwise, product

import numpy as np
import pytest
from annotated import document, linked

from gistree.analysis.calibration import calibrated
from gistree.analysis.chains import REACH, Chains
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


@pytest.mark.parametrize("skipped", [0, REACH - 3, 2 * REACH + 1])
@pytest.mark.parametrize("seed", range(5))
def test_chains_equal_enumeration(seed, skipped):
    size = 6
    generator = np.random.default_rng(seed)
    # A mention that chooses itself has no antecedent.
    choices = [generator.dirichlet(np.ones(own + 1)) for own in range(size)]
    expected = np.zeros((size, size))
    for chosen in product(*(range(own + 1) for own in range(size))):
        roots = []
        for own, earlier in enumerate(chosen):
            roots.append(own if earlier == own else roots[earlier])
        expected += np.prod([choices[own][at] for own, at in enumerate(chosen)]) * np.equal.outer(
            roots, roots
        )
    candidates = np.maximum(np.arange(skipped + size)[:, None] - np.arange(1, size), -1)
    probabilities = np.zeros(candidates.shape)
    probabilities[1:skipped, 0] = 0.9
    for own in range(size):
        probabilities[skipped + own, :own] = choices[own][:own][::-1]
    chains = Chains(candidates, probabilities)
    for own in range(-skipped, size):
        chains.advance()
        for earlier in range(own):
            assert chains.chance(skipped + earlier, 0) == pytest.approx(expected[own, earlier], abs=1e-5)


def test_a_link_beyond_the_reach_of_chains_keeps_its_own_probability():
    probabilities = np.zeros((REACH + 2, 1))
    probabilities[-1] = 0.7
    chains = Chains(np.ones((REACH + 2, 1), int), probabilities)
    for _ in probabilities:
        chains.advance()
    assert chains.chance(1, 0.7) == 0.7
    assert chains.chance(2, 0) == 0


def test_a_doubtful_link_between_two_antecedents_lowers_the_probability():
    texts = ["Ada", "doctor", "she"]
    tokens = [
        Token(8 * i, 8 * i + 3, pos, "NN", -1, "root") for i, pos in enumerate(["PROPN", "NOUN", "PRON"])
    ]
    probabilities = np.array([[0, 0], [0.6, 0], [0.55, 0.45]])
    _, [she] = resolve(texts, tokens, range(3), np.array([[0, 1]] * 3), probabilities)
    assert she.antecedent == (0, 3)
    assert she.probability == pytest.approx(0.55 + 0.45 * 0.6)
