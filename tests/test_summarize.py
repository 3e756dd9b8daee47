import json
import re
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest
import tokenizers
from hypothesis import given, settings
from hypothesis import strategies as st

import gistree
from gistree.api.sharing import summarize_together
from gistree.api.summarizing import make_request
from gistree.errors import BudgetError, InputError, OptionError
from gistree.network.tokenizer import encoder_of
from gistree.summary.keep import occurrences


def cases(name):
    return list(map(json.loads, (Path(__file__).parent / "cases" / name).read_text("utf-8").splitlines()))


STORY = """Harbour bridge to close for repairs

The city council voted on Tuesday to close the Tarn harbour bridge for eight months of repairs. Engineers \
found deep cracks in two of the bridge's piers during an inspection in March. The repairs will cost 14 \
million euros, according to the council's transport office.

About 30,000 drivers cross the bridge every day. A free ferry will run between the fish market and the \
north quay while the bridge is closed. Mayor Ilse Brandt, a former shipbuilder, said that the repairs \
could not wait. She asked employers to let their staff work from home.

Shop owners on the north quay fear that the closure will drive customers away. The contractor owes no \
penalty for delays caused by force majeure. The bridge opened in 1962 and was last repaired in 1998. A \
bakery near the fish market sells a loaf shaped like an anchor."""
LONG = "\n\n".join(case["text"] for case in cases("meaning.jsonl"))


@pytest.fixture(scope="module")
def story():
    return gistree.parse(STORY)


@pytest.fixture(scope="module")
def long():
    return gistree.parse(LONG)


def size(summary):
    return len(summary.text.split())


def letters(text):
    return "".join(filter(str.isalnum, text.upper().casefold()))


def assert_traces(summary, source):
    """The summary is its pieces, but for punctuation, capitals and possessive endings."""
    assert all(0 <= piece.start < piece.end <= len(source) for piece in summary.pieces)
    own = [piece for piece in summary.pieces if piece.replaces is None]
    assert all(left.end <= right.start for left, right in pairwise(own))
    parts = (re.escape(letters(source[p.start : p.end])) + "s?" * bool(p.replaces) for p in summary.pieces)
    assert re.fullmatch("".join(parts), letters(summary.text))


PROSE = st.lists(
    st.sampled_from([*STORY.split(), "\n", "\n\n", '"', "(", ")", "- ", "he", "its"]), max_size=90
)


@settings(max_examples=120, deadline=None, derandomize=True)
@given(st.text(st.characters()) | PROSE.map(" ".join), st.integers(1, 40), st.none() | st.text(max_size=12))
def test_any_text_stays_in_budget_and_traces_to_the_source(text, words, query):
    doc = gistree.parse(text)
    try:
        summary = gistree.summarize(doc, words=words, query=query)
    except BudgetError as error:
        assert error.minimum > words
        words = error.minimum
        summary = gistree.summarize(doc, words=words, query=query)
    assert size(summary) <= words
    assert_traces(summary, text)


@pytest.mark.parametrize("case", cases("odd_inputs.jsonl"), ids=lambda case: case["kind"])
def test_odd_inputs(case):
    try:
        summary = gistree.summarize(case["text"], words=case["words"])
    except BudgetError as error:
        assert size(gistree.summarize(case["text"], words=error.minimum)) > case["words"]
    else:
        assert size(summary) <= case["words"]
        assert bool(summary.text) == bool(case["text"].strip())
        assert_traces(summary, case["text"])


def test_text_file_source_and_document_agree(story, tmp_path):
    path = tmp_path / "story.txt"
    path.write_text(STORY, "utf-8")
    results = [gistree.summarize(text, words=40) for text in (STORY, path, story.source, story)]
    assert all(result == results[0] for result in results)
    assert results[0].optimal
    assert 25 <= size(results[0]) <= 40
    assert "bridge" in results[0].text


def test_a_document_without_tokens_keeps_its_own_edus_and_tree(story):
    bare = gistree.Document(story.source, story.sentences, story.edus, story.tree)
    summary = gistree.summarize(bare, words=40)
    assert 0 < size(summary) <= 40
    assert (summary.document.edus, summary.document.tree) == (story.edus, story.tree)


def test_threads_get_the_same_summaries(story):
    def run(words):
        return gistree.summarize(story, words=words, query="ferry" if words % 2 else None)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(run, range(25, 45))) == list(map(run, range(25, 45)))


@pytest.mark.parametrize(
    ("kind", "small", "options"),
    [
        ("words", 1, {}),
        ("words", 2, {"keep": ["free ferry", "force majeure"]}),
        ("tokens", 3, {"tokenizer": len}),
        ("sentences", 1, {"keep": ["free ferry", "force majeure"]}),
    ],
)
def test_the_minimum_is_the_smallest_budget_that_works(story, kind, small, options):
    with pytest.raises(BudgetError) as raised:
        gistree.summarize(story, **{kind: small}, **options)
    minimum = raised.value.minimum
    assert str(minimum) in str(raised.value)
    assert all(gistree.summarize(story, **{kind: minimum + more}, **options).text for more in range(4))
    with pytest.raises(BudgetError):
        gistree.summarize(story, **{kind: minimum - 1}, **options)


def test_the_minimum_of_a_ratio_is_a_ratio(story):
    with pytest.raises(BudgetError) as raised:
        gistree.summarize(story, ratio=0.001)
    assert raised.value.minimum < 0.2
    assert gistree.summarize(story, ratio=raised.value.minimum).text


def test_a_ratio_counts_characters_in_a_script_without_spaces():
    text = "駅前の図書館は来月から改装される。工事は半年かかる予定だ。その間、本は市役所で借りられる。"
    assert 0 < len(gistree.summarize(text, ratio=0.5).text) <= len(text) / 2


def test_everything_is_kept_when_everything_fits(story):
    assert gistree.summarize(story, ratio=1).text.split() == STORY.split()


def test_a_budget_of_sentences_gives_that_many_whole(story):
    summary = gistree.summarize(story, sentences=3)
    whole = [span for span in story.sentences if story.text_of(span) in summary.text]
    assert " ".join(map(story.text_of, whole)).split() == summary.text.split()
    assert len(whole) == 3


def test_the_default_budget_grows_and_never_fails(story, long):
    assert 15 <= size(gistree.summarize(story)) < size(gistree.summarize(long)) < 250
    assert (
        "force majeure"
        in gistree.summarize(story, keep=["force majeure", "free ferry", "1962", "anchor"]).text
    )


@pytest.mark.parametrize("ratio", [0.3, 0.8])
def test_a_large_budget_is_solved_in_parts_and_nearly_filled(long, ratio):
    summary = gistree.summarize(long, ratio=ratio, keep="ceramic coating")
    assert 0.9 * ratio <= size(summary) / len(LONG.split()) <= ratio
    assert not summary.optimal
    assert "ceramic coating" in summary.text
    assert_traces(summary, LONG)


def test_no_sentence_comes_twice():
    text = "The pump needs a new seal. " * 60 + "A spare seal costs twelve euros at the depot."
    for words in (30, 1000):
        assert gistree.summarize(text, words=words).text.count("pump") == 1


def test_spare_words_are_not_filled_with_scraps():
    text = f"{STORY}\n\nThanks.\n\nShare this\n\nMore soon."
    doc = gistree.parse(text)
    for words in range(20, 50, 3):
        assert not re.search("Thanks|Share|soon", gistree.summarize(doc, words=words).text)


def test_a_list_of_fragments_still_gives_a_summary():
    text = "\n".join(f"- {word}" for word in dict.fromkeys(re.findall("[a-z]{5,}", STORY)))
    assert 5 <= size(gistree.summarize(text, words=20)) <= 20


@pytest.mark.parametrize(
    "phrase", ["force majeure", "shaped like an anchor", "She asked", "a former shipbuilder"]
)
def test_a_kept_phrase_survives_word_for_word(story, phrase):
    summary = gistree.summarize(story, words=45, keep=[phrase])
    assert phrase in summary.text
    assert size(summary) <= 45


def test_phrases_match_as_a_reader_would_expect():
    text = unicodedata.normalize("NFD", "Start the art fair at\n  Zoë’s CAFE.")
    assert [text[start:end] for start, end in occurrences(text, "art")] == ["art"]
    assert occurrences(text, "art")[0].start == 10
    assert occurrences(text, "at Zoë's cafe") == [(text.index("at\n"), len(text) - 1)]


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("When did the bridge open?", "1962"),
        ("How much will the repairs cost?", "14 million"),
        ("What does the bakery sell?", "loaf"),
        ("bread baker", "loaf"),
        pytest.param("boat service", "ferry", marks=pytest.mark.xfail(reason="tied to the next sentence")),
    ],
)
def test_a_query_brings_its_answer(story, query, answer):
    assert answer in gistree.summarize(story, words=36, query=query).text


def test_a_query_with_no_words_changes_nothing(story):
    assert gistree.summarize(story, words=30, query=" ?") == gistree.summarize(story, words=30)


@pytest.mark.parametrize("count", [len, str.split, lambda text: 7 + len(text.split()) ** 2 // 9])
def test_a_token_budget_holds_for_any_counter(story, count):
    for tokens in (90, 130, 250):
        counted = count(gistree.summarize(story, tokens=tokens, tokenizer=count).text)
        assert 0 < (counted if isinstance(counted, int) else len(counted)) <= tokens


def test_a_tokenizer_that_truncates_is_not_believed(story, tmp_path):
    path = tmp_path / "tokenizer.json"
    description = json.loads((Path(gistree.__file__).parent / "network/weights/tokenizer.json").read_bytes())
    description["truncation"] = {
        "max_length": 8,
        "stride": 0,
        "strategy": "LongestFirst",
        "direction": "Right",
    }
    path.write_text(json.dumps(description), "utf-8")
    tokenizer = tokenizers.Tokenizer.from_file(str(path))
    honest = encoder_of(tokenizer, borrowed=True)
    for form in (path, str(tmp_path), tokenizer, getattr(tokenizer, "compile", lambda: tokenizer)()):
        assert 30 <= len(honest(gistree.summarize(story, tokens=50, tokenizer=form).text).ids) <= 50


@pytest.mark.parametrize(
    "options",
    [
        {"words": 0},
        {"words": 2.5},
        {"words": True},
        {"words": "9"},
        {"ratio": 1.5},
        {"ratio": float("nan")},
        {"words": 9, "ratio": 0.5},
        {"tokens": 9},
        {"tokenizer": len},
        {"tokens": 9, "tokenizer": 3},
        {"keep": [""]},
        {"keep": 3},
        {"keep": ["not in the story"]},
        {"query": 3},
        {"model": 3},
    ],
    ids=str,
)
def test_senseless_options_are_refused(options):
    with pytest.raises(OptionError):
        gistree.summarize(STORY, **options)


def test_missing_and_broken_files_are_named(tmp_path):
    (tmp_path / "model.json").write_text("[1]")
    for path in (tmp_path / "absent", tmp_path / "model.json"):
        for options in ({"model": path}, {"tokens": 9, "tokenizer": path}):
            with pytest.raises(InputError, match=path.name):
                make_request(**options)


def test_several_texts_share_one_budget():
    texts = [LONG[:900], "", STORY, LONG[3000:3900]]
    request = make_request(words=40, query="How much will the bridge repairs cost?")
    summaries = summarize_together(texts, request)
    assert "14 million" in summaries[2].text
    assert summaries[1] is None
    assert sum(size(summary) for summary in summaries if summary) <= 40
    for summary, text in zip(summaries, texts, strict=True):
        if summary:
            assert_traces(summary, text)
    assert "anchor" in summarize_together(texts, replace(request, keep=("anchor", "absent phrase")))[2].text
