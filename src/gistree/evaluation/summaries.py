"""Scores summarizers on documents with reference summaries."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from gistree.document import Document, Span
from gistree.errors import BudgetError
from gistree.evaluation.baselines import extract, first_words, lexrank
from gistree.evaluation.dangling import pronoun_counts
from gistree.evaluation.tables import markdown_table
from gistree.metrics.bootstrap import Estimate, estimate
from gistree.metrics.rouge import rouge
from gistree.summary.budget import Budget, count_words
from gistree.summary.problem import sentences_at
from gistree.summary.result import Summary
from gistree.summary.selection import Request, select

System = Callable[[Document, int], Summary]
"""Summarizes a document in a number of words."""

BASELINES: dict[str, System] = {"first words": first_words, "LexRank": lexrank}
MEASURES = {
    "rouge1": "ROUGE-1",
    "rouge2": "ROUGE-2",
    "rouge_l": "ROUGE-L",
    "budget_used": "budget used",
    "shortened": "shortened",
    "dangling": "dangling",
    "replaced": "replaced",
}
SHORTENED_BY = 3


class Scores(NamedTuple):
    """One summary's scores, each from 0 to 1. The last four say whether it has any such thing."""

    rouge1: float
    rouge2: float
    rouge_l: float
    budget_used: float
    shortened: float
    dangling: float
    replaced: float
    misnamed: float


def gistree_system(request: Request) -> System:
    """gistree with these options. Where nothing fits, its summary is empty and scores 0."""

    def system(doc: Document, words: int) -> Summary:
        try:
            return select(doc, replace(request, budget=Budget("words", words)))
        except BudgetError:
            return extract(doc, [])

    return system


class Scoreboard:
    """Runs several systems on one document after another, and keeps only their texts and scores."""

    def __init__(self, systems: Mapping[str, System], *, stemmed: bool = True) -> None:
        self.systems, self.stemmed = systems, stemmed
        self.scores: dict[str, list[Scores]] = {name: [] for name in systems}
        self.texts: dict[str, list[str]] = {name: [] for name in systems}

    def add(
        self, doc: Document, references: Sequence[str], words: int, judge: Document | None = None
    ) -> None:
        """Pronouns are judged by the coreference of `judge`, or else by the document's own."""
        for name, system in self.systems.items():
            summary = system(doc, words)
            self.texts[name].append(summary.text)
            self.scores[name].append(
                Scores(
                    *rouge(summary.text, references, stemmed=self.stemmed),
                    count_words(summary.text) / max(1, min(words, count_words(doc.text))),
                    _has_shortened_sentence(summary),
                    *map(bool, pronoun_counts(summary, judge or doc)),
                )
            )

    def estimate(self, system: str, measure: str, less: str | None = None) -> Estimate:
        """A measure's mean in percent, or its paired difference from that of the system `less`."""
        values = [100 * getattr(scores, measure) for scores in self.scores[system]]
        if less is not None:
            others = (100 * getattr(scores, measure) for scores in self.scores[less])
            values = [value - other for value, other in zip(values, others, strict=True)]
        return estimate(values)

    def table(self, measures: Sequence[str]) -> str:
        """A row for each system, with each measure's mean and interval."""
        rows = [
            [system, *("{:.1f} ({:.1f}-{:.1f})".format(*self.estimate(system, m)) for m in measures)]
            for system in self.systems
        ]
        return markdown_table(["", *(MEASURES[measure] for measure in measures)], rows)


def _has_shortened_sentence(summary: Summary) -> bool:
    doc = summary.document
    kept: dict[int, int] = defaultdict(int)
    for piece in summary.pieces:
        span = piece.replaces or Span(piece.start, piece.end)
        for index in sentences_at(doc, span):
            sentence = doc.sentences[index]
            kept[index] += _words(doc.text[max(span.start, sentence.start) : min(span.end, sentence.end)])
    return any(
        _words(doc.text_of(doc.sentences[index])) - size >= SHORTENED_BY for index, size in kept.items()
    )


def _words(text: str) -> int:
    return sum(any(map(str.isalnum, word)) for word in text.split())
