"""The shipped network, through `gistree.parse`."""

import json
import textwrap
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate, pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gistree
from gistree.analysis import antecedents, features
from gistree.network.embeddings import SHIPPED

HERE = Path(__file__).parent
ARTICLE = (HERE.parent / "examples" / "article.txt").read_text(encoding="utf-8")
CASES = [json.loads(line) for line in (HERE / "cases" / "sentences.jsonl").read_text("utf-8").splitlines()]


def sentences(text):
    document = gistree.parse(text)
    return [document.text_of(sentence) for sentence in document.sentences]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_sentence_cases(case):
    assert sentences(case["text"]) == case["sentences"]


@pytest.mark.parametrize(
    "expected",
    [
        ["Prof. Adeyemi and Mrs. T. Lund met at 4 p.m. on Monday.", "They agreed on a price."],
        ["The kiln reached approx. 900 degrees (see Fig. 3).", "It then cooled for a day."],
        ["The firm moved to Washington, D.C.", "Its staff stayed behind."],
        ["Smith et al. found no effect.", "Later trials did."],
        ["The mill burned down in 1902.[14]", "It was never rebuilt."],
        ["“Who rang?” asked the porter.", "Nobody knew."],
        ["the lift is broken again.", "can someone call the engineer?", "we have guests at noon."],
        ["The case was Hale v. Orrin Ltd. and it ran for years.", "Both sides lost money."],
    ],
    ids=lambda expected: expected[0][:24],
)
def test_more_sentence_boundaries(expected):
    assert sentences(" ".join(expected)) == expected


def test_list_markers_stay_with_their_items():
    items = ["a) Close the valve.", "b) Drain the tank.", "(iii) Refit the cap.", "4.2 Report any leak."]
    assert sentences("\n".join(items)) == items


def test_stops_of_other_scripts():
    assert sentences("今日は雨だ。「傘がない。」明日は晴れる。") == [
        "今日は雨だ。",
        "「傘がない。」",
        "明日は晴れる。",
    ]


def check_well_formed(document):
    for outer, inner in ((document.blocks, document.sentences), (document.sentences, document.edus)):
        assert all(any(o.start <= i.start < i.end <= o.end for o in outer) for i in inner)
    for sentence in document.sentences:
        indices = document.tokens_in(sentence)
        heads = [document.tokens[index].head for index in indices]
        assert heads.count(-1) == 1
        assert all(head in indices for head in heads if head >= 0)
    open_spans = [(0, len(document.edus))]
    for node in document.tree:
        assert open_spans.pop() == (node.start, node.end)
        open_spans += [s for s in ((node.split, node.end), (node.start, node.split)) if s[1] - s[0] > 1]
    assert len(document.tree) == max(len(document.edus) - 1, 0)
    for pronoun in document.pronouns:
        assert 0 <= pronoun.probability <= 1
        assert sum(link.probability for link in pronoun.candidates) <= 1.001
    json.dumps(document.to_dict(), allow_nan=False)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text() | st.lists(st.sampled_from([*ARTICLE.split()[:150], "\n\n", "it", "1."])).map(" ".join))
def test_any_text_gives_a_well_formed_document(text):
    check_well_formed(gistree.parse(text))


@pytest.mark.parametrize(
    "text", [ARTICLE * 6, "word " * 900, "a\n" * 700, "x" * 50_000, "a, " * 600], ids=len
)
def test_long_and_awkward_texts(text):
    check_well_formed(gistree.parse(text))


@pytest.mark.parametrize("sizes", [(3, 1, 2), (4,), (5, 149, 160), (20, 320, 20)])
def test_the_tree_is_whole_however_many_edus_its_sentences_have(sizes):
    document = gistree.parse(
        "it rained " * sum(sizes),
        sentences=[(10 * start, 10 * end - 1) for start, end in pairwise([0, *accumulate(sizes)])],
        edus=[(10 * edu, 10 * edu + 9) for edu in range(sum(sizes))],
    )
    assert len(document.edus) == sum(sizes)
    check_well_formed(document)


def test_syntax_discourse_and_pronouns():
    document = gistree.parse("Maria Lund sold the farm because she needed the money. It is raining.")
    words = [document.text_of(token) for token in document.tokens]
    assert document.tokens[words.index("farm")][2:6] == ("NOUN", "NN", words.index("sold"), "obj")
    assert document.text_of(document.edus[1]) == "because she needed the money."
    assert (0, 1, 2, "NS", "causal-cause") in document.tree
    assert document.text_of(document.pronouns[0].antecedent) == "Maria Lund"


def test_wrapping_and_line_ends_change_nothing():
    wrapped = "\n\n".join(textwrap.fill(p, 72, break_on_hyphens=False) for p in ARTICLE.split("\n\n"))
    plain, other = gistree.parse(ARTICLE), gistree.parse("\ufeff" + wrapped.replace("\n", "\r\n"))
    assert [token[2:] for token in other.tokens] == [token[2:] for token in plain.tokens]
    assert other.tree == plain.tree


def test_threads_change_nothing():
    try:
        gistree.set_threads(1)
        expected = gistree.parse(ARTICLE)
        gistree.set_threads(3)
        with ThreadPoolExecutor(3) as pool:
            assert list(pool.map(gistree.parse, [ARTICLE] * 3)) == [expected] * 3
    finally:
        gistree.set_threads(None)


def test_a_bad_thread_count_is_refused():
    with pytest.raises(gistree.OptionError, match="1 or more"):
        gistree.set_threads(0)


def test_the_weights_stay_small():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) <= 35_000_000


def test_the_tokenizer_is_stored_in_the_format_that_every_supported_release_reads():
    assert json.loads((SHIPPED / "tokenizer.json").read_text(encoding="utf-8"))["version"] == "1.0"


def test_a_text_read_in_stretches_is_analysed_much_as_a_whole_one(monkeypatch):
    text = "\n\n".join(f"Ann sold mill {n} to Tom. He closed it because it lost money." for n in range(12))
    whole = gistree.parse(text)
    for module in (features, antecedents):
        monkeypatch.setattr(module, "STRETCH", 40)
    parts = gistree.parse(text)
    assert (parts.sentences, parts.edus) == (whole.sentences, whole.edus)
    assert [token[:6] for token in parts.tokens] == [token[:6] for token in whole.tokens]
    assert (len(parts.tree), len(parts.salience)) == (len(whole.tree), len(whole.salience))
    assert [mention[:3] for mention in parts.mentions] == [mention[:3] for mention in whole.mentions]
    assert parts.pronouns[0].antecedent == whole.pronouns[0].antecedent
