"""How often a query-focused summary keeps the answer: `python -m benchmarks.questions DATA`."""

import argparse
import random
import re
import string
import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain, product
from pathlib import Path
from typing import Any

import numpy as np

import gistree
from benchmarks.summary_peers import Peer, add_peer_options, llmlingua
from gistree.document import Document, Span
from gistree.evaluation.baselines import fill
from gistree.evaluation.tables import markdown_table
from gistree.metrics.bootstrap import estimate
from gistree.network import set_threads
from gistree.summary.result import Summary
from gistree.summary.scoring.query import Match
from training.query_weights import TUNING_ARTICLES, paragraphs, squad

BUDGETS = (40, 100)
_PLACES = ("", ", own paragraph")
"""An answer counts wherever the summary has it, or only where it comes from the question's paragraph."""
_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}“”‘’–—]")


def has_answer(text: str, answers: list[str]) -> bool:
    """Whether the text has one of the answers as whole words, but for case, punctuation and articles."""

    def normal(words: str) -> str:
        kept = (
            word for word in _PUNCTUATION.sub(" ", words.lower()).split() if word not in ("a", "an", "the")
        )
        return f" {' '.join(kept)} "

    return any(normal(answer) in normal(text) for answer in answers if normal(answer).strip())


def bm25(doc: Document, question: str, words: int) -> Summary:
    """Whole sentences in order of BM25 over stems, each taken if it still fits."""
    scores = Match(doc, question).sentence_features().scores({"sentence bm25": 1})
    return fill(doc, (doc.sentences[index] for index in np.argsort(-scores, kind="stable")), words)


def focused(doc: Document, question: str, words: int) -> Summary:
    try:
        return gistree.summarize(doc, words=words, query=question)
    except gistree.BudgetError:
        return Summary("", (), False, doc)


def _part_of(summary: Summary, paragraph: Span) -> str:
    inside = (p for p in summary.pieces if paragraph.start <= (p.replaces or p).start < paragraph.end)
    return " ".join(summary.document.text[piece.start : piece.end] for piece in inside)


def _drawn(article: dict[str, Any], count: int) -> list[dict[str, Any]]:
    return random.Random(0).sample(article["questions"], min(count, len(article["questions"])))


def _outcomes(count: int, article: dict[str, Any]) -> list[tuple[str, tuple[str, int], bool]]:
    """For each system, column and question, whether the answer was kept."""
    doc = gistree.parse(article["text"])
    spans, systems = paragraphs(doc), (("BM25", bm25), ("gistree", focused))
    outcomes = []
    for question, words, (name, system) in product(_drawn(article, count), BUDGETS, systems):
        summary = system(doc, question["question"], words)
        texts = summary.text, _part_of(summary, spans[question["paragraph"]])
        for place, text in zip(_PLACES, texts, strict=True):
            outcomes.append((name, (place, words), has_answer(text, question["answers"])))
    return outcomes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the corpus folder")
    parser.add_argument("--questions", type=int, default=sys.maxsize, help="only so many for each article")
    parser.add_argument("--articles", type=int, default=TUNING_ARTICLES)
    parser.add_argument(
        "--tuning", action="store_true", help="use the articles that the weights are fitted on"
    )
    parser.add_argument("--llmlingua", action="store_true", help="add LLMLingua-2, which needs its package")
    add_peer_options(parser)
    arguments = parser.parse_args()

    articles = squad(arguments.data)[0 if arguments.tuning else TUNING_ARTICLES :][: arguments.articles]
    kept: dict[str, dict[tuple[str, int], list[float]]] = defaultdict(lambda: defaultdict(list))
    with ProcessPoolExecutor(initializer=set_threads, initargs=(1,)) as pool:
        for name, column, found in chain(*pool.map(partial(_outcomes, arguments.questions), articles)):
            kept[name][column].append(100 * found)
    if arguments.llmlingua:
        compress = Peer(llmlingua, arguments)
        for article, words in product(articles, BUDGETS):
            text, drawn = compress(article["text"], words), _drawn(article, arguments.questions)
            kept["LLMLingua-2"][_PLACES[0], words] += [100 * has_answer(text, q["answers"]) for q in drawn]
    columns = list(product(_PLACES, BUDGETS))
    kept["gistree less BM25"] = {
        column: np.subtract(kept["gistree"][column], kept["BM25"][column]).tolist() for column in columns
    }
    rows = [
        [name, *("{:.2f} ({:.1f} to {:.1f})".format(*estimate(row[c])) if row[c] else "" for c in columns)]
        for name, row in kept.items()
    ]
    print(f"Answers kept, in percent of {len(kept['BM25'][columns[0]])} questions, with 95% intervals.\n")
    print(markdown_table(["", *(f"{words} words{place}" for place, words in columns)], rows))


if __name__ == "__main__":
    main()
