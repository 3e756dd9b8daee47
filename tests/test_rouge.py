import random
from itertools import pairwise
from pathlib import Path

import pytest
from rouge_score.rouge_scorer import RougeScorer
from rouge_score.tokenizers import DefaultTokenizer

from gistree.metrics.rouge import rouge
from gistree.metrics.stemmer import stem

ENDINGS = (
    "s es ies ied eed ed ing y ly ally ational ization fulness iveness biliti logy icate ative ness al ance "
    "er ement ion sion tion ous ize e ll"
).split()
CASES = (Path(__file__).parent / "cases" / "meaning.jsonl").read_text("utf-8").splitlines()


@pytest.mark.parametrize("stemmed", [True, False])
def test_scores_agree_with_the_rouge_score_package(stemmed):
    scorer = RougeScorer(["rouge1", "rouge2", "rougeL"], use_stemmer=stemmed)
    texts = ["", "One", "naïve café, 3.5%", *CASES[:40]]
    for summary, reference in [*pairwise(texts), ("One", "one"), ("One", "")]:
        expected = [score.fmeasure for score in scorer.score(reference, summary).values()]
        assert list(rouge(summary, [reference], stemmed=stemmed)) == pytest.approx(expected)


def test_stems_agree_with_the_rouge_score_package():
    rng = random.Random(0)
    roots = ("".join(rng.choices("aeioubcdlstyzw", k=rng.randint(1, 6))) for _ in range(20000))
    words = [root + "".join(rng.choices(ENDINGS, k=rng.randint(0, 2))) for root in roots]
    words += ["skies", "dying", "news", "proceed", "innings"]
    assert list(map(stem, words)) == DefaultTokenizer(use_stemmer=True).tokenize(" ".join(words))


def test_several_references_are_averaged():
    assert rouge("red fox", ["red fox", "blue hen"]) == (0.5, 0.5, 0.5)
