"""The tables of docs/discourse.md: `python -m benchmarks.trees DATA [TABLE ...]`."""

import argparse
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from gistree.api.parsing import format_tree, parse, read_tree
from gistree.document import Document
from gistree.evaluation.tables import markdown_table
from gistree.evaluation.tree_grid import PARSERS, grid_table, run_grid, score_parser
from gistree.evaluation.trees import TreeScores
from gistree.formats.assembly import Assembly
from gistree.formats.registry import WRITERS
from gistree.tiling.scoring import Evidence
from gistree.tiling.search import MAX_CKY_UNITS
from gistree.tiling.settings import Method, Tiling
from training.corpora.treebanks import read_gum

ENCODER = "Xenova/all-MiniLM-L6-v2"


def gum(data: Path, split: str) -> list[Document]:
    return [example.document for example in read_gum(data, split)]


def _score(gold: Sequence[Document], method: Method, settings: Tiling) -> TreeScores:
    return score_parser([Evidence(document, settings) for document in gold], method, settings)


def paper_tables(data: Path) -> None:
    """The grid on dev, then each parser on test at its best dev setting."""
    rows = list(run_grid(gum(data, "dev"), Tiling(scoring="paper", encoder=ENCODER)))
    print(grid_table(rows), end="\n\n")
    test = gum(data, "test")
    scores = {
        "Right-branching": _score(test, "right", Tiling(hierarchical=False)),
        "Right-branching, hierarchical": _score(test, "right", Tiling()),
    }
    for name, (method, hierarchical) in PARSERS.items():
        best = max(rows, key=lambda row: row.f1[name]).settings
        scores[f"Paper: {name}"] = _score(test, method, replace(best, hierarchical=hierarchical))
    for name, (method, hierarchical) in PARSERS.items():
        scores[f"Extended: {name}"] = _score(test, method, Tiling(hierarchical=hierarchical))
    _print_test_table(scores)
    gain = scores["Extended: Greedy, hierarchical"].gain_over(scores["Right-branching, hierarchical"])
    print("Gain of the default over right-branching: {:+.1f} ({:.1f} to {:.1f})".format(*gain))


def neural_row(data: Path) -> None:
    """The neural parser, with the same gold EDUs, sentences and paragraphs."""
    pairs = (
        (gold, parse(gold.source, edus=gold.edus, sentences=gold.sentences)) for gold in gum(data, "test")
    )
    _print_test_table({"Neural (trained on labels)": TreeScores(pairs)})


def _print_test_table(scores: dict[str, TreeScores]) -> None:
    cells = [
        [
            name,
            "{:.1f} ({:.1f}-{:.1f})".format(*score.f1("original", "micro")),
            f"{score.f1('rst', 'macro').value:.1f}",
            f"{score.f1('rst', 'micro').value:.1f}",
        ]
        for name, score in scores.items()
    ]
    print(markdown_table(["Parser", "Original, micro", "RST-Parseval, macro", "RST-Parseval, micro"], cells))


def other_corpora(data: Path) -> None:
    """Treebanks that nothing was tuned on, with the boundaries that their files give."""
    cells = []
    for name in ("sts", "pcc", "gcdt"):
        gold = [read_tree(path) for path in sorted((data / "treebanks" / name).rglob("*.rs3"))]
        right, paper = _score(gold, "right", Tiling()), _score(gold, "greedy", Tiling(scoring="paper"))
        greedy, cky = _score(gold, "greedy", Tiling()), _score(gold, "cky", Tiling())
        figures = [f"{score.f1('original', 'micro').value:.1f}" for score in (right, paper, greedy, cky)]
        gain = "{:+.1f} ({:.1f} to {:.1f})".format(*greedy.gain_over(right))
        cells.append([name.upper(), str(len(gold)), *figures, gain])
    header = ["Corpus", "Documents", "Right-branching", "Paper, greedy", "Greedy", "CKY", "Greedy's gain"]
    print(markdown_table(header, cells))


def speed(data: Path) -> None:
    """CPU seconds for whole calls of `parse`, with the EDUs and sentences given."""
    segments = [
        document.text_of(edu) + "\n\n" * (edu.end in ends)
        for document in gum(data, "train")
        for ends in [{block.end for block in document.blocks}]
        for edu in document.edus
    ]
    runs: list[tuple[int, Method, Tiling]] = [
        (5, "greedy", Tiling()),
        (5000, "greedy", Tiling()),
        (5000, "greedy", Tiling(hierarchical=False)),
        (5000, "greedy", Tiling(hierarchical=False, scoring="paper")),
        (5000, "greedy", Tiling(hierarchical=False, scoring="paper", window=None)),
        (MAX_CKY_UNITS, "cky", Tiling(hierarchical=False)),
        (20_000, "greedy", Tiling()),
    ]
    for size, method, settings in runs:
        given = Assembly().document(segments[:size], [])
        started = time.process_time()
        document = parse(
            given.source, method=method, edus=given.edus, sentences=given.sentences, tiling=settings
        )
        shape = "hierarchical" if settings.hierarchical else "flat"
        seconds = time.process_time() - started
        print(
            f"{size} EDUs, {method}, {shape}, {settings.scoring}, window {settings.window}: {seconds:.2f} s"
        )
    for format in WRITERS:
        started = time.process_time()
        format_tree(document, format)
        print(f"{size} EDUs to {format}: {time.process_time() - started:.2f} s")


def main() -> None:
    tables = {"paper": paper_tables, "neural": neural_row, "others": other_corpora, "speed": speed}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument(
        "tables", nargs="*", metavar="TABLE", help=f"any of {', '.join(tables)}; all by default"
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.tables) - set(tables):
        parser.error(f"unknown table: {', '.join(unknown)}")
    for name in arguments.tables or tables:
        tables[name](arguments.data)
        print()


if __name__ == "__main__":
    main()
