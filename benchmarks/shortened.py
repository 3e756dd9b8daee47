"""Samples shortened sentences from five genres, to be read blind: `python -m benchmarks.shortened DATA`.

It prints the sentences as they stand in summaries, shuffled, without their sources unless asked.
"""

import argparse
import random
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any

from gistree.api.parsing import parse
from gistree.api.summarizing import summarize
from gistree.errors import BudgetError
from gistree.evaluation.corpora import read_corpus
from gistree.summary.realize import write_sentence
from gistree.summary.result import Piece, Summary
from training.query_weights import TUNING_ARTICLES, squad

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


def _general(data: Path, split: str, corpus: str) -> Iterator[Summary]:
    for row in read_corpus(data / "summaries" / corpus / f"{split}.jsonl.xz"):
        with suppress(BudgetError):
            yield summarize(row.text, words=BUDGETS[corpus])


def _focused(article: dict[str, Any]) -> Iterator[Summary]:
    doc, questions = parse(article["text"]), article["questions"]
    for question in random.Random(0).sample(questions, len(questions)):
        with suppress(BudgetError):
            yield summarize(doc, words=40, query=question["question"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    parser.add_argument("--each", type=int, default=40, help="sentences from each genre or article")
    parser.add_argument(
        "--questions", action="store_true", help="sample SQuAD articles cut to fit a question"
    )
    parser.add_argument("--sources", action="store_true", help="print each source sentence too")
    arguments = parser.parse_args()
    if arguments.questions:
        first = TUNING_ARTICLES * (arguments.split == "test")
        groups = list(map(_focused, squad(arguments.data)[first:][:TUNING_ARTICLES]))
    else:
        groups = [_general(arguments.data, arguments.split, corpus) for corpus in BUDGETS]
    sheet = [
        found
        for summaries in groups
        for found in islice(chain.from_iterable(map(shortened_sentences, summaries)), arguments.each)
    ]
    random.Random(0).shuffle(sheet)
    for number, (text, source) in enumerate(sheet, 1):
        print(f"{number}. {text}" + (f"\n   from: {source}" if arguments.sources else ""))


if __name__ == "__main__":
    main()
