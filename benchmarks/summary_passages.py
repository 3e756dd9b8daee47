"""What the cheap pass over a long text costs in ROUGE: `python -m benchmarks.summary_passages DATA`."""

import argparse
from pathlib import Path

import gistree
from gistree.evaluation.corpora import read_corpus, sample
from gistree.evaluation.summaries import Scoreboard
from gistree.summary import passages

WORDS = 110
LONG_TEXT = 15_000
MIN_WINDOWS = 16
"""No document with a reference is long enough for the shipped settings, so they are scaled down."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the corpus folder")
    parser.add_argument("--sample", type=int, help="meetings, drawn with a fixed seed")
    arguments = parser.parse_args()
    passages.LONG_TEXT, passages.MIN_WINDOWS = LONG_TEXT, MIN_WINDOWS
    paths = sorted((arguments.data / "questions" / "qmsum").glob("*.jsonl.xz"))
    rows = [row for path in paths for row in read_corpus(path) if len(row.text.split()) > LONG_TEXT]
    board = Scoreboard(
        {
            "whole": lambda doc, words: gistree.summarize(doc, words=words),
            "passages": lambda doc, words: gistree.summarize(doc.source, words=words),
        }
    )
    for row in sample(rows, arguments.sample):
        board.add(gistree.parse(row.text), row.references, WORDS)
    print(f"{len(board.scores['whole'])} QMSum meetings of over {LONG_TEXT} words, at {WORDS} words.\n")
    print(board.table(("rouge1", "rouge2", "budget_used")))
    print(
        "\nROUGE-1 change: {:+.1f} ({:+.1f} to {:+.1f})".format(
            *board.estimate("passages", "rouge1", "whole")
        )
    )


if __name__ == "__main__":
    main()
