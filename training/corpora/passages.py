"""Passages with many pronouns, from text that the encoder was not trained on."""

import random
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from gistree.analysis.antecedents import THIRD_PERSON
from gistree.evaluation.corpora import read_corpus
from training.corpora.summaries import OPENING, opening, read_summaries, without_dateline

_LENGTH = 3600
_ALL = 9000
_NOISES = re.compile(r" ?\{\w+\}")
# The least share of pronouns among the words, and the most passages.
_LATER_PARTS = {
    "wikipedia_lead": (0.025, 1200),
    "elife": (0.012, 100),
    "rust_rfcs": (0.018, 100),
    "python_peps": (0.018, 100),
}


def read_passages(data: Path, seen_news: int) -> list[str]:
    """Openings of news after the first `seen_news` articles, later parts of other documents, and meetings."""
    news = read_summaries(data, {"cnndm": _ALL}, after={"cnndm": seen_news})
    passages = _richest((next(_parts(without_dateline(row.text)), "") for row in news), 0.04, 2300)
    for name, limits in _LATER_PARTS.items():
        rests = (row.text[len(opening(row.text, OPENING)) :] for row in read_summaries(data, {name: _ALL}))
        passages += _richest((part for rest in rests for part in _parts(rest.lstrip())), *limits)
    meetings = read_corpus(data / "questions" / "qmsum" / "train.jsonl.xz")
    return passages + _richest((p for row in meetings for p in _parts(_NOISES.sub("", row.text))), 0.036, 800)


def _parts(text: str) -> Iterator[str]:
    while len(text) > _LENGTH // 3:
        part = opening(text, _LENGTH)
        yield part
        text = text[len(part) :].lstrip()


def _richest(passages: Iterable[str], least: float, most: int) -> list[str]:
    def share(passage: str) -> float:
        words = re.findall(r"[a-z]+", passage.lower())
        return sum(word in THIRD_PERSON for word in words) / (len(words) + 1)

    rich = [passage for passage in passages if share(passage) >= least]
    random.Random(0).shuffle(rich)
    return rich[:most]
