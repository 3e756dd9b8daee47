"""Fits the shipped query weights on SQuAD's first 24 articles: `python -m training.query_weights DATA`."""

import argparse
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from gistree.api.parsing import parse
from gistree.document import Document, Span
from gistree.evaluation.corpora import read_records
from gistree.summary.scoring.linear import Floats, Indices
from gistree.summary.scoring.model import QUERY_MODEL, Model
from gistree.summary.scoring.query import Match, query_words
from gistree.summary.scoring.terms import terms_of

TUNING_ARTICLES = 24
RIVALS = 20
"""How many of the sentences that share most with a question are set against its answer."""
L2 = 0.3

Choice = tuple[dict[str, Floats], Floats]
"""For some options, each feature's values, and the share of the truth that each option has."""


def squad(data: Path) -> list[dict[str, Any]]:
    """The articles, with their questions."""
    return [record for _, record in read_records(data / "questions" / "squad" / "dev.jsonl.xz")]


def paragraphs(doc: Document) -> list[Span]:
    """An article's paragraphs, as its questions number them."""
    return [Span(*match.span()) for match in re.finditer(r"(?s)\S.*?(?=\n\n|\Z)", doc.text)]


def answers(doc: Document, questions: Sequence[dict[str, Any]]) -> Iterator[tuple[str, Indices]]:
    """Each question, with the words of its answers inside its own paragraph."""
    spans_of = paragraphs(doc)
    for question in questions:
        paragraph = spans_of[question["paragraph"]]
        patterns = (re.compile(rf"(?<!\w){re.escape(answer)}(?!\w)") for answer in question["answers"])
        spans = [match.span() for pattern in patterns for match in pattern.finditer(doc.text, *paragraph)]
        words = [word for start, end in terms_of(doc).words_before(spans) for word in range(start, end)]
        if words and query_words(question["question"]):
            yield question["question"], np.array(words)


def choice(doc: Document, question: str, answer: Indices) -> Choice:
    """The choice of the answer's sentence among its rivals."""
    features = Match(doc, question).sentence_features()
    holders = np.unique(terms_of(doc).sentence[answer])
    overlap = features.scores({"sentence bm25": 1, "sentence in block": 1, "sentence alike": 1})
    right = holders[overlap[holders].argmax()]
    sentences = np.union1d(np.setdiff1d(np.argsort(-overlap)[:RIVALS], holders), [right])
    return dict(zip(features.names, features.matrix[sentences].T, strict=True)), 1.0 * (sentences == right)


def fit(examples: Sequence[Choice]) -> dict[str, float]:
    """A conditional logit, by Newton's method."""
    names = sorted({name for columns, _ in examples for name in columns})
    number = {name: index for index, name in enumerate(names)}
    truth = np.concatenate([shares for _, shares in examples])
    sizes = np.array([len(shares) for _, shares in examples])
    starts = sizes.cumsum() - sizes
    matrix = np.zeros((len(truth), len(names)), np.float32)
    for (columns, _), start, size in zip(examples, starts, sizes, strict=True):
        matrix[start : start + size, [number[name] for name in columns]] = np.transpose(
            list(columns.values())
        )
    weights = np.zeros(len(names))
    for step in range(12):
        odds = np.exp(matrix @ weights.astype(np.float32))
        chances = odds / np.repeat(np.add.reduceat(odds, starts), sizes)
        weighted = matrix * chances[:, None].astype(np.float32)
        means = np.add.reduceat(weighted, starts)
        curvature = weighted.T @ matrix - means.T @ means + L2 * np.eye(len(names))
        # Full steps overshoot while the weights are far off.
        damping = min(1.0, 0.15 * (step + 1))
        weights += damping * np.linalg.solve(
            curvature, (truth - chances).astype(np.float32) @ matrix - L2 * weights
        )
    return dict(zip(names, weights.tolist(), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the corpus folder")
    choices = []
    for article in squad(parser.parse_args().data)[:TUNING_ARTICLES]:
        doc = parse(article["text"])
        choices += [choice(doc, *found) for found in answers(doc, article["questions"])]
    Model(fit(choices)).save(QUERY_MODEL)
    print(f"Fitted on {len(choices)} questions. Wrote {QUERY_MODEL}.")


if __name__ == "__main__":
    main()
