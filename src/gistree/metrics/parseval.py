"""Parseval scores of a discourse tree, in both forms that Morey, Muller and Asher (2017) compare."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from typing import Literal, get_args

from gistree.document import Span, Tree
from gistree.metrics.relations import coarse_class

Scheme = Literal["original", "rst"]
"""Original Parseval scores the inner nodes. RST-Parseval scores all nodes but the root, EDUs too."""

Measure = Literal["span", "nuclearity", "relation", "full"]
MEASURES: tuple[Measure, ...] = get_args(Measure)

_Labels = tuple[str | None, str | None]


@dataclass(frozen=True)
class Counts:
    """The nodes of two trees, and how many match by each measure. A sum gives the micro-average."""

    gold: int = 0
    predicted: int = 0
    span: int = 0
    nuclearity: int = 0
    relation: int = 0
    full: int = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))

    def f1(self, measure: Measure) -> float:
        """F1, from 0 to 1."""
        matches: int = getattr(self, measure)
        return 2 * matches / max(self.gold + self.predicted, 1)


def count_matches(
    gold: Tree,
    gold_edus: Sequence[Span],
    predicted: Tree,
    predicted_edus: Sequence[Span],
    *,
    coarse: bool,
    scheme: Scheme = "original",
) -> Counts:
    """Compare two trees over one text. Nodes match by their characters, so the EDUs may differ."""
    wanted = dict(_constituents(gold, gold_edus, coarse, scheme))
    found = dict(_constituents(predicted, predicted_edus, coarse, scheme))
    shared = [(wanted[span], labels) for span, labels in found.items() if span in wanted]
    return Counts(
        gold=len(wanted),
        predicted=len(found),
        span=len(shared),
        nuclearity=sum(a[0] == b[0] for a, b in shared),
        relation=sum(a[1] == b[1] for a, b in shared),
        full=sum(a == b for a, b in shared),
    )


def _constituents(
    tree: Tree, edus: Sequence[Span], coarse: bool, scheme: Scheme
) -> Iterator[tuple[Span, _Labels]]:
    for start, split, end, nuclearity, relation in tree:
        name = relation and (coarse_class(relation) if coarse else relation.lower())
        if scheme == "original":
            yield Span(edus[start].start, edus[end - 1].end), (nuclearity, name)
            continue
        for side, (first, last) in enumerate([(start, split - 1), (split, end - 1)]):
            role = nuclearity and nuclearity[side]
            label = "span" if role == "N" and nuclearity != "NN" else name
            yield Span(edus[first].start, edus[last].end), (role, label)
