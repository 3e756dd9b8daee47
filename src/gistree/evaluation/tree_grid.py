"""The paper's tuning grid: contextual vectors, component removal and the window, for its four parsers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from gistree.document import Document
from gistree.evaluation.tables import markdown_table
from gistree.evaluation.trees import TreeScores
from gistree.tiling.parser import build_tree
from gistree.tiling.scoring import Evidence
from gistree.tiling.settings import Method, Tiling

WINDOWS = (1, 2, 5, None)
PARSERS: dict[str, tuple[Method, bool]] = {
    "Greedy": ("greedy", False),
    "Greedy, hierarchical": ("greedy", True),
    "CKY": ("cky", False),
    "CKY, hierarchical": ("cky", True),
}


class GridRow(NamedTuple):
    settings: Tiling
    f1: dict[str, float]
    """For each parser, the paper's figure: macro-averaged RST-Parseval span F1."""


def run_grid(gold: Sequence[Document], base: Tiling) -> Iterator[GridRow]:
    """Score each setting, with gold EDUs. Rows with contextual vectors need an encoder in `base`."""
    for encoder in dict.fromkeys([None, base.encoder]):
        documents = [Evidence(document, replace(base, encoder=encoder)) for document in gold]
        for remove_component, window in product((False, True), WINDOWS):
            settings = replace(base, encoder=encoder, remove_component=remove_component, window=window)
            scores = {
                name: score_parser(documents, method, replace(settings, hierarchical=hierarchical))
                for name, (method, hierarchical) in PARSERS.items()
            }
            yield GridRow(settings, {name: score.f1("rst", "macro").value for name, score in scores.items()})


def score_parser(gold: Sequence[Evidence], method: Method, settings: Tiling) -> TreeScores:
    """Parse each document over its own EDUs, sentences and paragraphs."""
    return TreeScores(
        (each.document, replace(each.document, tree=build_tree(each.document, method, settings, each)))
        for each in gold
    )


def grid_table(rows: Sequence[GridRow]) -> str:
    """The grid, with a star at each parser's best setting."""
    best = {name: max(rows, key=lambda row: row.f1[name]) for name in PARSERS}
    cells = [
        [
            "yes" if row.settings.encoder else "no",
            "yes" if row.settings.remove_component else "no",
            str(row.settings.window or "unlimited"),
            *(f"{row.f1[name]:.1f}{'*' * (best[name] is row)}" for name in PARSERS),
        ]
        for row in rows
    ]
    return markdown_table(["Contextual", "Component removed", "Window", *PARSERS], cells)
