"""Parseval over a set of documents."""

from collections.abc import Iterable
from itertools import accumulate
from typing import Literal, get_args

from gistree.document import Document, Span
from gistree.errors import InputError
from gistree.metrics.bootstrap import Estimate, estimate
from gistree.metrics.parseval import MEASURES, Counts, Measure, Scheme, count_matches

Average = Literal["micro", "macro"]
SCHEMES: tuple[Scheme, ...] = get_args(Scheme)
AVERAGES: tuple[Average, ...] = get_args(Average)


class TreeScores:
    """The matches between gold and predicted trees, document by document."""

    def __init__(self, pairs: Iterable[tuple[Document, Document]] = (), *, coarse: bool = True) -> None:
        self._coarse = coarse
        self._counts: dict[Scheme, list[Counts]] = {scheme: [] for scheme in SCHEMES}
        self._edus: list[Counts] = []
        self.labelled = False
        """Whether any predicted node has a label. If none has, only the spans can be scored."""
        for gold, predicted in pairs:
            self.add(gold, predicted)

    def add(self, gold: Document, predicted: Document) -> None:
        """Score one more document. The two texts may differ in whitespace alone."""
        if gold.text != predicted.text and "".join(gold.text.split()) != "".join(predicted.text.split()):
            raise InputError("the gold and predicted trees are over different texts")
        wanted, found = _without_spaces(gold), _without_spaces(predicted)
        self._edus.append(Counts(len(wanted), len(found), len(set(wanted) & set(found))))
        self.labelled |= any(node.nuclearity for node in predicted.tree)
        for scheme, counts in self._counts.items():
            counts.append(
                count_matches(gold.tree, wanted, predicted.tree, found, coarse=self._coarse, scheme=scheme)
            )

    @property
    def measures(self) -> tuple[Measure, ...]:
        return MEASURES if self.labelled else ("span",)

    def f1(self, scheme: Scheme, average: Average, measure: Measure = "span") -> Estimate:
        """F1 in percent, with its bootstrap interval."""
        return _f1(self._counts[scheme], average, measure)

    def edu_f1(self) -> Estimate:
        """Micro-averaged F1 of the EDUs, each of which must match at both ends."""
        return _f1(self._edus, "micro", "span")

    def gain_over(self, baseline: "TreeScores") -> Estimate:
        """The paired difference in micro-averaged original Parseval span F1, where both had gold EDUs."""
        pairs = list(zip(self._counts["original"], baseline._counts["original"], strict=True))
        return estimate(
            [100 * (ours.span - theirs.span) for ours, theirs in pairs], [ours.gold for ours, _ in pairs]
        )


def _f1(documents: list[Counts], average: Average, measure: Measure) -> Estimate:
    # A document of one EDU has no nodes, and so no score.
    scored = [counts for counts in documents if counts.gold + counts.predicted]
    sizes = [counts.gold + counts.predicted if average == "micro" else 1 for counts in scored]
    return estimate(
        [100 * counts.f1(measure) * size for counts, size in zip(scored, sizes, strict=True)], sizes
    )


def _without_spaces(document: Document) -> list[Span]:
    offsets = list(accumulate((not character.isspace() for character in document.text), initial=0))
    return [Span(offsets[start], offsets[end]) for start, end in document.edus]
