import gzip
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from benchmarks.office import column, pdf
from gistree.api.summarizing import summarize
from gistree.batch import summarize_many
from gistree.batch.inputs import Entry
from gistree.batch.journal import Journal
from gistree.cli import main
from gistree.errors import BudgetError, GistreeError, InputError, OptionError

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and locks")


def story(number):
    return (
        f"The board closed pier {number} on Monday. Storms had broken the old wall. Repairs will take a year."
    )


def write_corpus(path, count):
    path.write_text("".join(json.dumps({"id": f"d{n}", "text": story(n)}) + "\n" for n in range(count)))
    return path


def rows_of(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def arguments(source, output, *more):
    return ["batch", str(source), "-o", str(output), "--words", "14", *(more or ("--workers", "1"))]


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def has_rows(path, count):
    return path.exists() and path.read_bytes().count(b"\n") >= count


@pytest.mark.parametrize("workers", [None, 2])
def test_many_equals_single_calls_and_goes_on_after_errors(tmp_path, workers):
    texts = [story(1), tmp_path / "absent.txt", "The very old wall " * 20 + "fell.", 7, story(2)]
    first, absent, long, number, last = summarize_many(iter(texts), words=14, workers=workers)
    assert [first, last] == [summarize(story(n), words=14) for n in (1, 2)]
    assert isinstance(absent, InputError)
    assert isinstance(number, InputError)
    assert long.minimum > 14 if isinstance(long, BudgetError) else len(long.text.split()) <= 14


@pytest.mark.parametrize("options", [{"words": 0}, {"workers": 0}, {"workers": 2, "scheduler": "x"}])
def test_many_refuses_bad_options_at_once(options):
    with pytest.raises(OptionError):
        summarize_many([], **options)


def test_a_folder(tmp_path, capsys):
    (tmp_path / "sub").mkdir()
    (tmp_path / "a.txt").write_text(story(1))
    (tmp_path / "b.pdf").write_bytes(b"%PDF-broken")
    (tmp_path / "sub" / "c.pdf").write_bytes(pdf(column([story(2)])))
    (tmp_path / "logo.png").write_bytes(b"\x89PNG")
    (tmp_path / ".hidden.txt").write_text(story(3))
    output = tmp_path / "out.jsonl"
    assert main(arguments(tmp_path, output)) == 0
    a, b, c = rows_of(output)
    assert (a["id"], b["id"], c["id"]) == ("a.txt", "b.pdf", "sub/c.pdf")
    assert a.items() >= summarize(story(1), words=14).to_dict().items()
    assert "corrupt" in b["error"]
    assert c["pieces"][0]["page"] == 1
    left_out, report = capsys.readouterr().err.splitlines()
    assert "left out (1)" in left_out
    assert report.endswith("2 summarized, 1 failed")

    (tmp_path / "b.pdf").write_bytes(pdf(column([story(4)])))
    assert main(arguments(tmp_path, output)) == 0
    assert rows_of(output)[:2] == [a, c]
    assert [(row["id"], "error" in row) for row in rows_of(output)[2:]] == [("b.pdf", False)]


def test_bad_and_repeated_rows_resume_from_a_torn_line(tmp_path):
    good = json.dumps({"id": "same\u2028\ud800", "text": story(1)})
    source, output = tmp_path / "in.jsonl.gz", tmp_path / "out.jsonl"
    lines = ["\ufeff" + good, "{oops", "", '{"id": "x", "text": null}', good, json.dumps({"text": story(2)})]
    source.write_bytes(gzip.compress("\r\n".join(lines).encode()))
    assert main(arguments(source, output)) == 0
    assert [(row["id"], row.get("error", "")[:6]) for row in rows_of(output)] == [
        ("same\u2028\ud800", ""),
        (2, "line 2"),
        ("x", "line 4"),
        ("same\u2028\ud800", ""),
        (6, ""),
    ]
    whole = output.read_bytes()
    output.write_bytes(whole[: whole.rindex(b'{"id": "same') + 30])
    assert main(arguments(source, output)) == 0
    assert output.read_bytes() == whole


@pytest.mark.parametrize("content", ["My notes", '{"id": 1, "text": "Mine."}', '{"id": 1, "te\n{"id": 2}\n'])
def test_another_file_is_never_written_over(tmp_path, capsys, content):
    output = tmp_path / "out.jsonl"
    output.write_text(content)
    assert main(arguments(write_corpus(tmp_path / "in.jsonl", 1), output)) == 1
    assert "not the output of a batch" in capsys.readouterr().err
    assert output.read_text() == content


def test_rows_made_with_other_options_are_not_mixed_in(tmp_path):
    journal = Journal(tmp_path / "out.jsonl", {"words": 10})
    journal.append({"id": 1, "key": journal.key(Entry(1, "Text."))})
    journal.close()
    with pytest.raises(OptionError, match="other options"):
        Journal(tmp_path / "out.jsonl", {"words": 20})


@posix
def test_two_runs_cannot_share_an_output(tmp_path):
    journal = Journal(tmp_path / "out.jsonl", {})
    with pytest.raises(GistreeError, match="another batch"):
        Journal(tmp_path / "out.jsonl", {})
    journal.close()


def as_a_job():
    os.setpgid(0, 0)
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@posix
def test_ctrl_c_and_a_kill_lose_and_double_nothing(tmp_path):
    source, output = write_corpus(tmp_path / "in.jsonl", 90), tmp_path / "out.jsonl"
    lines = source.read_bytes().splitlines(keepends=True)
    for stop, fed, status in ((signal.SIGINT, 30, 130), (signal.SIGKILL, 60, -signal.SIGKILL)):
        # The input stays open, so the run cannot finish before it is stopped.
        command = [sys.executable, "-m", "gistree", *arguments("-", output)]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, preexec_fn=as_a_job
        ) as run:
            run.stdin.write(b"".join(lines[:fed]))
            run.stdin.flush()
            wait_for(lambda fed=fed: has_rows(output, fed - 10))
            (os.killpg if stop == signal.SIGINT else os.kill)(run.pid, stop)
            # This returns only when the workers, which share the pipe, have gone too.
            assert b"Traceback" not in run.stderr.read()
            assert run.wait() == status
    assert main(arguments(source, output)) == 0
    assert [row["id"] for row in rows_of(output)] == [f"d{n}" for n in range(90)]


@pytest.fixture
def cluster(tmp_path):
    """The address of a real scheduler on loopback, and its two worker processes."""
    pytest.importorskip("distributed")
    file = tmp_path / "scheduler.json"
    shared = [
        "--scheduler-file",
        file,
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
    ]
    worker = ["worker", "--nthreads", "1", "--no-nanny", "--local-directory", tmp_path]
    commands = [["scheduler", "--port", "0"], worker, worker]
    logs = [tmp_path / f"{n}.log" for n in range(3)]
    processes = []
    try:
        for command, log in zip(commands, logs, strict=True):
            with log.open("w") as stream:
                program = Path(sys.executable).with_name("dask")
                processes.append(subprocess.Popen([program, *command, *shared], stderr=stream))
        wait_for(lambda: all("Registered to" in log.read_text() for log in logs[1:]))
        yield json.loads(file.read_text())["address"], processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_dask_cluster_survives_a_killed_worker(tmp_path, cluster):
    address, workers = cluster
    source, output = write_corpus(tmp_path / "in.jsonl", 80), tmp_path / "out.jsonl"
    lines = source.read_bytes().splitlines(keepends=True)
    command = [sys.executable, "-m", "gistree", *arguments("-", output, "--scheduler", address)]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as run:
        run.stdin.write(b"".join(lines[:60]))
        run.stdin.flush()
        wait_for(lambda: has_rows(output, 10))
        workers[0].kill()
        run.communicate(b"".join(lines[60:]), timeout=120)
    assert run.returncode == 0
    expected = [(f"d{n}", summarize(story(n), words=14).text) for n in range(80)]
    assert [(row["id"], row["text"]) for row in rows_of(output)] == expected
    assert list(summarize_many([story(1)], words=14, scheduler=address)) == [summarize(story(1), words=14)]
