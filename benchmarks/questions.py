"""How often a query-focused summary keeps the answer: `python -m benchmarks.questions DATA`."""

import argparse
import random
import re
import string
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np

import gistree
from benchmarks.summary_peers import Peer, add_peer_options, llmlingua
from gistree.document import Document
from gistree.evaluation.baselines import fill
from gistree.evaluation.tables import markdown_table
from gistree.metrics.bootstrap import estimate
from gistree.summary.scoring.query import Match
from training.query_weights import TUNING_ARTICLES, squad

BUDGETS = (40, 100)
_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}“”‘’–—]")


def has_answer(text: str, answers: list[str]) -> bool:
    """Whether the text has one of the answers as whole words, but for case, punctuation and articles."""

    def normal(words: str) -> str:
        kept = (
            word for word in _PUNCTUATION.sub(" ", words.lower()).split() if word not in ("a", "an", "the")
        )
        return f" {' '.join(kept)} "

    return any(normal(answer) in normal(text) for answer in answers if normal(answer).strip())


def bm25(doc: Document, question: str, words: int) -> str:
    """Whole sentences in order of BM25 over stems, each taken if it still fits."""
    scores = Match(doc, question).sentence_features().scores({"sentence bm25": 1})
    return fill(doc, (doc.sentences[index] for index in np.argsort(-scores, kind="stable")), words).text


def focused(doc: Document, question: str, words: int) -> str:
    try:
        return gistree.summarize(doc, words=words, query=question).text
    except gistree.BudgetError:
        return ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the corpus folder")
    parser.add_argument("--questions", type=int, default=50, help="for each article, drawn with a fixed seed")
    parser.add_argument("--articles", type=int, default=TUNING_ARTICLES)
    parser.add_argument(
        "--tuning", action="store_true", help="use the articles that the weights are fitted on"
    )
    parser.add_argument("--llmlingua", action="store_true", help="add LLMLingua-2, which needs its package")
    add_peer_options(parser)
    arguments = parser.parse_args()

    systems: dict[str, Callable[[Document, str, int], str]] = {"BM25": bm25, "gistree": focused}
    if arguments.llmlingua:
        compress = cache(Peer(llmlingua, arguments))
        systems["LLMLingua-2"] = lambda doc, _, words: compress(doc.text, words)
    kept: dict[tuple[str, int], list[float]] = defaultdict(list)
    for article in squad(arguments.data)[0 if arguments.tuning else TUNING_ARTICLES :][: arguments.articles]:
        doc, questions = gistree.parse(article["text"]), article["questions"]
        for question in random.Random(0).sample(questions, min(arguments.questions, len(questions))):
            for name, words in ((name, words) for name in systems for words in BUDGETS):
                text = systems[name](doc, question["question"], words)
                kept[name, words].append(100 * has_answer(text, question["answers"]))
    for words in BUDGETS:
        kept["gistree less BM25", words] = np.subtract(kept["gistree", words], kept["BM25", words]).tolist()
    rows = [
        [name, *("{:.1f} ({:.1f} to {:.1f})".format(*estimate(kept[name, words])) for words in BUDGETS)]
        for name in [*systems, "gistree less BM25"]
    ]
    print(f"Answers kept, in percent of {len(kept['BM25', BUDGETS[0]])} questions, with 95% intervals.\n")
    print(markdown_table(["", *(f"{words} words" for words in BUDGETS)], rows))


if __name__ == "__main__":
    main()
