import csv
import gzip
import json
import random

import pytest

import gistree
from gistree.cli import main
from gistree.errors import InputError
from gistree.evaluation.corpora import Row, hold_out, read_corpus
from gistree.summary.learning import Example
from gistree.summary.learning.svm import fit_svm
from gistree.summary.scoring.chances import use_chances
from gistree.summary.scoring.model import Model, load_model

THINGS = "boiler garden roof library kitchen ferry archive bridge clinic orchard tunnel museum".split()
PEOPLE = "Visitors Workers Students Farmers Neighbours Drivers Painters Nurses".split()


def minutes(seed):
    """A report whose summary is always its one decision, which comes late and shares few words."""
    rng = random.Random(seed)
    topic, other = rng.sample(THINGS, 2)
    verbs = ["praised", "inspected", "described", "photographed", "discussed"]
    talk = [
        f"{who} {verb} the old {topic} near the river."
        for who, verb in zip(rng.sample(PEOPLE, 5), verbs, strict=True)
    ]
    decision = f"Trustees approved extra funding for one {other} project."
    return " ".join([*talk[:4], decision, talk[4]]), decision


@pytest.fixture
def corpus(tmp_path):
    path = tmp_path / "minutes.jsonl.gz"
    rows = (json.dumps({"body": text, "gist": gist}) for text, gist in map(minutes, range(25)))
    path.write_bytes(gzip.compress("\n".join(rows).encode()))
    return path


def test_training_learns_what_a_corpus_values(corpus, tmp_path, capsys):
    folder = tmp_path / "model"
    assert (
        main(["train", str(corpus), "-o", str(folder), "--text-field", "body", "--summary-field", "gist"])
        == 0
    )
    report = capsys.readouterr().out
    assert all(phrase in report for phrase in ("20 documents", "5 others", "before", "after"))
    text, decision = minutes(99)
    assert gistree.summarize(text, words=9).text != decision
    assert gistree.summarize(text, words=9, model=folder).text == decision
    assert [path.name for path in folder.iterdir()] == ["model.json"]


def test_the_svm_alone_learns_and_repeats():
    examples = [Example(gistree.parse(text), (gist,), 9) for text, gist in map(minutes, range(8))]
    start = Model({"unit words": 0.1, "unit early": 0.1})
    first, second = (fit_svm(examples, start, 4, lambda: None) for _ in range(2))
    assert first == second
    text, decision = minutes(99)
    assert gistree.summarize(text, words=9, model=start).text != decision
    assert gistree.summarize(text, words=9, model=first).text == decision


def test_a_model_of_another_version_is_refused(tmp_path):
    (tmp_path / "model.json").write_text('{"version": 2, "weights": {}}')
    with pytest.raises(InputError, match="version 2"):
        load_model(tmp_path)


@pytest.mark.parametrize("delimiter", ",;\t")
def test_tables_are_read_as_spreadsheets_save_them(tmp_path, delimiter):
    path, long = tmp_path / "rows.csv", "word, " * 30000
    with path.open("w", encoding="utf-8-sig", newline="") as stream:
        csv.writer(stream, delimiter=delimiter).writerows(
            [["text", "summary"], ['A "b".\n\nC.', "Zoë"], [long, "x"]]
        )
    assert [row[1:3] for row in read_corpus(path)] == [('A "b".\n\nC.', ("Zoë",)), (long, ("x",))]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", '{"text": "a", "summary": "b"}\n\n{"text": ', "line 3: not JSON"),
        ("a.jsonl", "[1]", "line 1: not a JSON object"),
        ("a.jsonl", '{"body": "a"}', "line 1: no field 'text'.*--text-field"),
        ("a.jsonl", '{"text": "a", "summaries": []}', "line 1: the summary"),
        ("a.jsonl", '{"text": 3, "summary": "b"}', "line 1: the text"),
        ("a.csv", 'text,summary\n"a\nb",c\nd\n', "line 4: has 1 cells"),
        ("a.jsonl.xz", "plain", "a.jsonl.xz"),
        ("a.jsonl", "", "no rows"),
    ],
)
def test_a_bad_row_is_named_by_its_line(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=message):
        read_corpus(tmp_path / name)


def test_no_text_is_both_trained_and_scored_on():
    training, held = hold_out([Row("", str(number % 10), ("a",), {}) for number in range(30)], 0.2)
    assert (len(training), len(held)) == (24, 6)
    assert not {row.text for row in training} & {row.text for row in held}


def test_a_term_is_worth_less_each_time_and_more_in_a_longer_summary():
    doc = gistree.parse(" ".join(minutes(seed)[0] for seed in range(6)))
    short, long = (use_chances(doc, words, load_model().weights) for words in (30, 200))
    assert ((short > 0) & (short < 1)).all()
    assert (short[:, 1:] <= short[:, :-1]).all()
    assert (long[:, 0] > short[:, 0]).all()
