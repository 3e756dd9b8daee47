import json
import subprocess
import sys

import pytest
from tree_builders import document_of, is_binary_tree, texts_of

from gistree.api.parsing import complete, format_tree, parse, read_tree
from gistree.api.summarizing import summarize
from gistree.cli import main
from gistree.errors import OptionError

TEXT = "If it rains, we stay in.\n\nTea helps."
GOLD = document_of(
    ["Although it rained,", "the ferry sailed on Monday.", "The harbour master was pleased."],
    (0, 2, 3, "NS", "Evaluation"),
    (0, 1, 2, "SN", "Concession"),
)


@pytest.mark.parametrize("method", ["neural", "greedy", "cky", "right"])
def test_every_method_parses_text_and_keeps_the_callers_spans(method):
    assert is_binary_tree(parse(TEXT, method=method))
    assert parse(" \n", method=method).edus == ()
    # These cut a word, take in spaces, leave a gap and cross a paragraph break.
    edus = [(0, 8), (8, 13), (16, 29), (29, 36)]
    for sentences in (None, [(0, 13), (13, 36)]):
        document = parse(TEXT, method=method, edus=edus, sentences=sentences)
        assert list(document.edus) == edus and is_binary_tree(document) and document.text == TEXT
        assert sentences in (None, list(document.sentences))
    assert parse(TEXT, method=method, sentences=[(0, 36)]).sentences == ((0, 36),)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"method": "best"}, "unknown method"),
        ({"edus": ["If it rains,"]}, "pairs"),
        ({"edus": [(0, 1.5)]}, "pairs"),
        ({"edus": []}, "empty"),
        ({"edus": [(0, 99)]}, "36 characters"),
        ({"edus": [(0, 5), (4, 9)]}, r"edus\[1\].*starts before"),
        ({"sentences": [(24, 26)]}, "whitespace"),
        ({"edus": [(0, 30)], "sentences": [(0, 24), (26, 36)]}, "within one sentence"),
        ({"edus": [(0, 24)], "sentences": [(0, 24), (26, 36)]}, "holds no EDU"),
    ],
)
def test_bad_arguments(options, cause):
    with pytest.raises(OptionError, match=cause):
        parse(TEXT, **options)


def test_own_edus_and_sentences_need_no_network():
    code = (
        "import sys; from gistree.api.parsing import parse;"
        "parse('a b c', method='greedy', edus=[(0, 1), (2, 3), (4, 5)], sentences=[(0, 5)]);"
        "assert 'onnxruntime' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_tree_from_a_file_can_be_summarized():
    completed = complete(GOLD)
    assert completed.tokens and (completed.edus, completed.tree) == (GOLD.edus, GOLD.tree)
    for document in (GOLD, parse(GOLD.text, method="greedy")):
        assert 0 < len(summarize(document, words=9).text.split()) <= 9


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "text.txt").write_text(TEXT)
    (tmp_path / "gold").mkdir()
    (tmp_path / "gold" / "ferry.rs3").write_text(format_tree(GOLD, "rs3"))

    def run(command, code=0):
        assert main(command.split()) == code
        captured = capsys.readouterr()
        return captured.err if code else captured.out

    return run


def test_parse_prints_a_tree_or_writes_the_format_that_the_name_suggests(run):
    assert "Tea helps." in run("parse text.txt")
    run("parse text.txt -o out.json")
    assert read_tree("out.json") == parse(TEXT)


def test_parse_takes_edus_from_lines_offsets_or_a_tree_file(run, tmp_path):
    (tmp_path / "lines.txt").write_bytes("Wenn es regnet,\r\nlesen wir.\r\n\r\n下雨了。\r\n".encode())
    run("parse lines.txt --edu-lines --method cky --window unlimited --scoring paper -o lines.dis")
    assert texts_of(read_tree("lines.dis")) == ["Wenn es regnet,", "lesen wir.", "下雨了。"]
    (tmp_path / "own.json").write_text('{"edus": [[0, 5], [6, 36]]}')
    assert json.loads(run("parse text.txt --offsets own.json -f json"))["edus"] == [[0, 5], [6, 36]]
    run("parse gold/ferry.rs3 --method right --flat -o again.rsd")
    assert read_tree("again.rsd") == document_of(texts_of(GOLD))


def test_convert(run):
    run("convert gold/ferry.rs3 --format dis -o ferry.dis")
    assert read_tree("ferry.dis") == GOLD
    assert run("convert ferry.dis --format svg").startswith("<svg")


def test_evaluate_trees(run, tmp_path):
    report = json.loads(run("evaluate trees gold --method right --flat --format json"))
    assert report["settings"]["hierarchical"] is False
    assert report["original"]["micro"] == {"span": {"value": 50, "low": 50, "high": 50}}
    assert report["rst"]["macro"]["span"]["value"] == 75
    (tmp_path / "mine").mkdir()
    run("convert gold/ferry.rs3 -o mine/ferry.rsd")
    assert run("evaluate trees gold --predicted mine --relations fine").count("100.0 (100.0-100.0)") == 17
    assert "edus=predicted" in run("evaluate trees gold --edus predicted")
    assert len(json.loads(run("evaluate trees gold --grid --format json"))["grid"]) == 8
    assert "unlimited" in run("evaluate trees gold --grid")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("parse text.txt --flat", "need the method"),
        ("parse text.txt --method greedy --window wide", "unlimited"),
        ("parse gold/ferry.rs3 --edu-lines", "one way only"),
        ("parse text.txt --offsets text.txt", "not valid JSON"),
        ("convert missing.rs3", "No such file"),
        ("convert gold/ferry.rs3 -o gold/ferry.rs3", "also the input"),
        ("evaluate trees nowhere", "no such file or folder"),
        ("evaluate trees gold --predicted text.txt", "no tree for ferry"),
        ("evaluate trees gold --grid --flat", "--grid sets"),
    ],
)
def test_errors_are_one_line(run, command, cause):
    message = run(command, 1)
    assert cause in message and message.count("\n") == 1
