"""Samples shortened sentences from five genres, to be read blind: `python -m benchmarks.shortened DATA`.

It prints the sentences as they stand in summaries, shuffled, without their sources unless asked.
"""

import argparse
import random
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from gistree.api.summarizing import summarize
from gistree.errors import BudgetError
from gistree.evaluation.corpora import read_corpus
from gistree.summary.realize import write_sentence
from gistree.summary.result import Piece, Summary

BUDGETS = {"cnndm": 50, "wikipedia_lead": 120, "python_peps": 70, "us_bills": 100, "elife": 150}


def shortened_sentences(summary: Summary) -> Iterator[tuple[str, str]]:
    """Each sentence of a summary that lost a word, as it was written out and as the source has it."""
    doc = summary.document
    for sentence in doc.sentences:
        pieces: list[Piece] = [
            piece
            for piece in summary.pieces
            if sentence.start <= (piece.replaces or (piece.start,))[0] < sentence.end
        ]
        source = " ".join(doc.text_of(sentence).split())
        if pieces and len((text := write_sentence(doc, sentence, pieces)).split()) < len(source.split()):
            yield text, source


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--each", type=int, default=40, help="sentences from each genre")
    parser.add_argument("--sources", action="store_true", help="print each source sentence too")
    arguments = parser.parse_args()
    sheet = []
    for corpus, words in BUDGETS.items():
        found: list[tuple[str, str]] = []
        for row in read_corpus(arguments.data / "summaries" / corpus / f"{arguments.split}.jsonl.xz"):
            if len(found) >= arguments.each:
                break
            with suppress(BudgetError):
                found += shortened_sentences(summarize(row.text, words=words))
        sheet += found[: arguments.each]
    random.Random(0).shuffle(sheet)
    for number, (text, source) in enumerate(sheet, 1):
        print(f"{number}. {text}" + (f"\n   from: {source}" if arguments.sources else ""))


if __name__ == "__main__":
    main()
