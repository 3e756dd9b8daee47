import pytest
from tree_builders import document_of

from gistree.errors import InputError
from gistree.evaluation.trees import TreeScores
from gistree.metrics.bootstrap import estimate
from gistree.metrics.parseval import Counts, count_matches
from gistree.metrics.relations import coarse_class

GOLD = document_of(
    list("abcd"),
    (0, 2, 4, "NS", "causal-cause"),
    (0, 1, 2, "NN", "joint-list"),
    (2, 3, 4, "SN", "mode-means"),
)
PREDICTED = document_of(
    list("abcd"),
    (0, 1, 4, "NS", "causal-result"),
    (1, 2, 4, "NN", "joint-list"),
    (2, 3, 4, "NS", "Mode-Means"),
)


@pytest.mark.parametrize(
    ("options", "counts"),
    [
        ({"coarse": True}, Counts(3, 3, span=2, nuclearity=1, relation=2, full=1)),
        ({"coarse": False}, Counts(3, 3, span=2, nuclearity=1, relation=1, full=0)),
        ({"coarse": True, "scheme": "rst"}, Counts(6, 6, span=5, nuclearity=2, relation=1, full=1)),
    ],
)
def test_counts_worked_out_by_hand(options, counts):
    assert count_matches(GOLD.tree, GOLD.edus, PREDICTED.tree, PREDICTED.edus, **options) == counts


def test_trees_over_different_edus_and_spacing_match_by_their_characters():
    scores = TreeScores([(GOLD, document_of(["ab", "c", "d"]))])
    assert scores.f1("original", "micro").value == pytest.approx(100 * 4 / 5)
    assert scores.edu_f1().value == pytest.approx(100 * 4 / 7)
    assert scores.measures == ("span",)
    with pytest.raises(InputError, match="different texts"):
        scores.add(GOLD, document_of(["ab", "ce"]))


def test_micro_weighs_nodes_and_macro_weighs_documents():
    pair, single = document_of(["x", "y"]), document_of(["z"])
    scores = TreeScores([(GOLD, PREDICTED), (pair, pair), (single, single)])
    assert scores.f1("original", "micro").value == pytest.approx(100 * 3 / 4)
    assert scores.f1("original", "macro").value == pytest.approx(100 * (2 / 3 + 1) / 2)
    assert TreeScores([(GOLD, GOLD)]).gain_over(TreeScores([(GOLD, PREDICTED)])).value == pytest.approx(
        100 / 3
    )


@pytest.mark.parametrize(
    ("relation", "expected"),
    [
        ("adversative-concession", "adversative"),
        ("topic-question", "topic"),
        ("Same-Unit", "same-unit"),
        ("purpose-goal", "purpose"),
        ("elaboration-object-attribute-e", "elaboration"),
        ("consequence-n-e", "cause"),
        ("topic-shift", "topic-change"),
        ("volitional-cause", "volitional-cause"),
    ],
)
def test_coarse_classes(relation, expected):
    assert coarse_class(relation) == coarse_class(expected) == expected


def test_the_bootstrap_is_seeded_and_as_wide_as_theory_says():
    values = [0, 1] * 200
    assert estimate(values) == estimate(values)
    assert estimate(values) == pytest.approx((0.5, 0.5 - 1.96 * 0.025, 0.5 + 1.96 * 0.025), abs=0.008)
    assert estimate([1, 1], [1, 3]).value == 0.5
    assert estimate([]) == estimate([0], [0]) == (0, 0, 0)
