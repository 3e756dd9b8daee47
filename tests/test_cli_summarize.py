import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from lxml import html

from gistree.api.summarizing import summarize
from gistree.cli import main

ARTICLE = Path(__file__).parents[1] / "examples" / "article.txt"


def output_of(capsys, *arguments):
    assert main(["summarize", *map(str, arguments)]) == 0
    captured = capsys.readouterr()
    assert captured.err == ""
    return captured.out


def test_text_and_json_equal_the_library(capsys):
    summary = summarize(ARTICLE, words=60)
    assert output_of(capsys, ARTICLE, "--words", 60) == summary.text + "\n"
    assert json.loads(output_of(capsys, ARTICLE, "--words", 60, "--format", "json")) == summary.to_dict()
    explained = output_of(capsys, ARTICLE, "--words", 60, "--explain")
    assert explained.startswith(summary.text + "\n\nIn the source")
    assert "\x1b" not in explained


def test_the_page_opens_at_the_budget_and_offers_others(capsys, tmp_path):
    assert output_of(capsys, ARTICLE, "--words", 60, "--format", "html", "-o", tmp_path / "a.html") == ""
    levels = html.fromstring((tmp_path / "a.html").read_bytes()).xpath("//*[@id='summary']/p/span")
    assert len(levels) >= 4
    shown = [level.text_content() for level in levels if level.get("hidden") is None]
    assert shown == [summarize(ARTICLE, words=60).text]


@pytest.mark.parametrize(
    ("data", "expected"), [("# Café\n\nThe *café* fell.", "The café fell.\n"), (" \n", "")]
)
def test_standard_input(capsys, monkeypatch, data, expected):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data.encode("cp1252"))))
    assert (
        output_of(capsys, "-", "--words", 3, "--input-format", "markdown", "--encoding", "cp1252") == expected
    )


def test_another_language_gets_one_notice(capsys, tmp_path):
    path = tmp_path / "de.txt"
    path.write_text(
        "Der Rat hat die Mauer nicht gebaut, weil das Geld fehlte. Die Stadt ist mit ihm unzufrieden."
    )
    assert main(["summarize", str(path)]) == 0
    assert capsys.readouterr().err.count("not English") == 1


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["absent.txt"], 1, "absent.txt: No such file"),
        (["binary"], 1, "binary file"),
        (["a.txt", "--words", "0"], 1, "1 or more"),
        (["a.txt", "--words", "1"], 1, "smallest budget"),
        (["a.txt", "--words", "5", "--ratio", "0.5"], 1, "one budget"),
        (["a.txt", "-o", "./a.txt"], 1, "also the input"),
        (["a.txt", "-o", "no/b.txt"], 1, "no folder"),
        (["a.txt", "--words", "many"], 2, "--words"),
        (["a.txt", "--format", "pdf"], 2, "--format"),
        (["a.txt", "--bogus"], 2, "--bogus"),
        ([], 2, "FILE"),
    ],
)
def test_an_error_is_one_line(capsys, monkeypatch, tmp_path, arguments, status, cause):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text("The board closed the pier.")
    Path("binary").write_bytes(bytes(range(256)))
    assert main(["summarize", *arguments]) == status
    captured = capsys.readouterr()
    (line,) = captured.err.splitlines()
    assert cause in line
    assert captured.out == ""
    assert Path("a.txt").read_text() == "The board closed the pier."


def test_ctrl_c_is_quiet(capsys, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr("gistree.cli.streams.read_stream", interrupt)
    assert main(["summarize", "-"]) == 130
    assert capsys.readouterr().err == ""


def version_into(stream):
    command = [sys.executable, "-m", "gistree", "--version"]
    run = subprocess.run(command, stdout=stream, stderr=subprocess.PIPE, text=True)
    return run.returncode, run.stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_and_a_closed_pipe():
    with Path("/dev/full").open("w") as full:
        assert version_into(full) == (1, "gistree: No space left on device\n")
    reader, writer = os.pipe()
    os.close(reader)
    assert version_into(writer) == (1, "")
    os.close(writer)


def test_starting_imports_nothing_heavy():
    code = "import sys, gistree.cli; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert {"numpy", "onnxruntime", "highspy", "lxml", "rich"}.isdisjoint(loaded.split())
