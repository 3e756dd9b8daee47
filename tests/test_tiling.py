import os
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from tree_builders import document_of, is_binary_tree

from gistree.api.parsing import parse
from gistree.errors import InputError, OptionError
from gistree.network.embeddings import SHIPPED, static_vectors
from gistree.network.untuned import contextual_vectors
from gistree.tiling.cohesion import Cohesion
from gistree.tiling.search import MAX_CKY_UNITS, cky, greedy
from gistree.tiling.settings import Tiling
from gistree.tiling.vector_files import vectors_from_file
from gistree.tiling.vectors import Words, sif_weights, without_first_component

TWO_TOPICS = ["Cats purr.", "Kittens and cats nap.", "Cats hunt.", "Banks lend money.", "Banks keep money."]
PAPER = Tiling(scoring="paper", remove_component=False, window=2)


def reparse(segments, method="greedy", tiling=None):
    given = document_of(segments)
    return parse(given.source, method=method, edus=given.edus, sentences=given.sentences, tiling=tiling)


def spans(document):
    return {(node.start, node.end) for node in document.tree}


def all_trees(i, j):
    if j - i == 1:
        yield []
    for k in range(i + 1, j):
        for left, right in product(all_trees(i, k), all_trees(k, j)):
            yield [(i, k, j), *left, *right]


@pytest.mark.parametrize("seed", range(40))
def test_cky_equals_enumeration(seed):
    start, end = seed % 3, seed % 3 + 1 + seed % 8
    scores = np.log(np.random.default_rng(seed).random((end + 1,) * 3))
    best = max(all_trees(start, end), key=lambda tree: sum(scores[split] for split in tree))
    assert cky(start, end, lambda i, k, j: scores[i, k, j]) == best


def test_greedy_takes_the_best_split_within_its_horizon():
    assert greedy(0, 4, lambda i, k, j: k) == [(0, 3, 4), (0, 2, 3), (0, 1, 2)]
    assert greedy(0, 4, lambda i, k, j: k, horizon=2)[0] == (0, 2, 4)


@pytest.mark.parametrize("window", [1, 2, 5, 150])
def test_cohesion_is_the_cosine_of_the_clipped_windows(window):
    rng = np.random.default_rng(window)
    vectors = rng.normal(size=(150, 6)) + 1
    cosine = Cohesion(vectors, window, 150)
    for i, k, j in np.sort([rng.choice(151, 3, replace=False) for _ in range(100)]):
        left, right = vectors[max(i, k - window) : k].mean(0), vectors[k : min(j, k + window)].mean(0)
        expected = left @ right / np.linalg.norm(left) / np.linalg.norm(right)
        assert cosine(i, np.array([k]), j)[0] == pytest.approx(expected, abs=1e-6)


def test_a_zero_vector_is_like_nothing():
    assert Cohesion(np.array([[0.1, 0.3], [0, 0], [0.7, 0.2]]), 1, 3)(0, np.array([1, 2]), 3).tolist() == [
        0,
        0,
    ]


def test_sif_weights_follow_the_papers_formula():
    # With Z = 20,000 types, a = (1 - alpha) / (alpha * Z), and a weight w gives back p = a / w - a.
    estimates = [
        a / sif_weights(["The"], alpha)[0] - a for alpha, a in [(0.5, 1 / 20_000), (0.2, 4 / 20_000)]
    ]
    assert estimates[0] == pytest.approx(estimates[1], rel=1e-4) and 0.03 < estimates[0] < 0.07
    assert sif_weights(["qzxv"], 0.05)[0] == 1


@pytest.mark.parametrize("shape", [(4, 9), (9, 4)])
def test_first_component_removal(shape):
    vectors = np.random.default_rng(0).normal(size=shape)
    first = np.linalg.svd(vectors)[2][0]
    assert np.allclose(without_first_component(vectors), vectors - np.outer(vectors @ first, first))


@pytest.mark.parametrize("tiling", [PAPER, Tiling()])
def test_the_top_split_parts_two_topics(tiling):
    assert reparse(TWO_TOPICS, "greedy", tiling).tree[0].split == 3


@pytest.mark.parametrize(("method", "scoring"), [*product(["greedy", "cky", "right"], ["paper", "extended"])])
def test_every_parser_gives_an_unlabelled_tree_that_respects_its_levels(method, scoring):
    segments = [
        "Wenn es regnet,",
        "bleiben wir,",
        "weil es kalt ist.",
        "Gut.\n\n",
        "下雨了，",
        "我们留下。",
        "\x01",
    ]
    for window, hierarchical in product([1, 2, 5, None], [True, False]):
        document = reparse(
            segments, method, Tiling(scoring=scoring, window=window, hierarchical=hierarchical)
        )
        assert is_binary_tree(document) and {node[3:] for node in document.tree} == {(None, None)}
        assert not hierarchical or {(0, 3), (0, 4), (4, 6), (4, 7)} <= spans(document)


def test_flat_right_branching():
    assert spans(reparse(["A,", "b.", "C,", "d."], "right", Tiling(hierarchical=False))) == {
        (0, 4),
        (1, 4),
        (2, 4),
    }


def test_the_extended_score_attaches_brackets_and_relative_clauses_low():
    document = reparse(["We met the pilot", "who flew it", "(a glider),", "but he had left."])
    assert document.tree[0].split == 3


def test_a_section_is_a_subtree():
    paragraphs = ["Title", "Intro.", "Cats", "They purr.", "They nap.", "Banks", "They lend.", "They keep."]
    assert {(1, 8), (2, 5), (3, 5), (5, 8), (6, 8)} <= spans(reparse([text + "\n\n" for text in paragraphs]))


def test_greedy_has_no_recursion_limit():
    document = reparse(["The same again."] * 3000, "greedy", replace(PAPER, window=1))
    assert [node.split for node in document.tree] == list(range(1, 3000))


def test_sizes_past_a_limit_are_refused():
    with pytest.raises(InputError, match=f"limit is {MAX_CKY_UNITS} sentences.*greedy"):
        reparse(["Yes."] * (MAX_CKY_UNITS + 1), "cky")
    with pytest.raises(InputError, match="too wide"):
        reparse(["Yes."] * 8001, "greedy", replace(PAPER, window=None))


@pytest.mark.parametrize("bad", [{"window": 0}, {"alpha": 1.0}, {"alpha": float("nan")}, {"scoring": "best"}])
def test_bad_settings(bad):
    with pytest.raises(OptionError):
        Tiling(**bad)


@pytest.mark.parametrize("header", ["", "\ufeff", "3 2\r\n"])
def test_vector_files_decide_the_tree(tmp_path, header):
    path = tmp_path / "vectors.txt"
    path.write_bytes(f"{header}a 1 0\r\nb 0 1 \r\nB 0 2\r\n".encode())
    assert vectors_from_file(path, ["A", "B", "c"]).tolist() == [[1, 0], [0, 2], [0, 0]]
    assert reparse(["a", "a", "a", "b"], "greedy", replace(PAPER, vectors=path)).tree[0].split == 3


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"2 2\na \x00\x80\x3f", "not a GloVe"), (b"b 1 2\na 1\n", "not a GloVe"), (b"z 1 2\n", "none of")],
)
def test_bad_vector_files(tmp_path, content, cause):
    (tmp_path / "vectors").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        vectors_from_file(tmp_path / "vectors", ["a"])


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    """An encoder whose state for a piece is the start of that piece's shipped embedding."""
    from onnx import TensorProto, helper, numpy_helper

    folder = tmp_path_factory.mktemp("encoder")
    table = np.load(SHIPPED / "embeddings.npy")[:, :16] * np.load(SHIPPED / "scales.npy")[:, None]
    graph = helper.make_graph(
        [helper.make_node("Gather", ["table", "input_ids"], ["states"])],
        "encoder",
        [helper.make_tensor_value_info("input_ids", TensorProto.INT64, [1, None])],
        [helper.make_tensor_value_info("states", TensorProto.FLOAT, [1, None, 16])],
        [numpy_helper.from_array(table.astype(np.float32), "table")],
    )
    model = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)])
    (folder / "model.onnx").write_bytes(model.SerializeToString())
    (folder / "tokenizer.json").write_bytes((SHIPPED / "tokenizer.json").read_bytes())
    return folder


def test_each_word_gets_the_mean_of_its_own_pieces(encoder):
    document = document_of(["Unbelievably short.", "A very long hydroplane sentence " * 90])
    words = Words(document.text, document.edus)
    found = contextual_vectors(encoder, document.text, document.sentences, words.spans)
    assert np.allclose(found, static_vectors(words.types)[words.ids, :16], atol=1e-5)
    assert reparse(TWO_TOPICS, "greedy", replace(PAPER, encoder=encoder)).tree[0].split == 3


def test_a_folder_that_is_no_encoder(tmp_path):
    with pytest.raises(InputError, match=r"tokenizer\.json"):
        reparse(TWO_TOPICS, "greedy", Tiling(encoder=tmp_path))


@pytest.mark.skipif(not os.environ.get("GISTREE_TEST_HUB"), reason="downloads 90 MB: set GISTREE_TEST_HUB=1")
def test_an_encoder_from_the_hub():
    tiling = replace(PAPER, encoder="Xenova/all-MiniLM-L6-v2")
    assert reparse(TWO_TOPICS, "greedy", tiling).tree[0].split == 3
