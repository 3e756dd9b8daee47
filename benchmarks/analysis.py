"""Scores of the network on GUM, from plain text: `python -m benchmarks.analysis DATA [--split dev]`."""

import argparse
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence, Set
from pathlib import Path

import numpy as np

from gistree.analysis import analyse
from gistree.analysis.antecedents import THIRD_PERSON
from gistree.document import Document, Span
from gistree.metrics.parseval import count_matches
from gistree.network.runtime import Network
from training.corpora.example import Example
from training.corpora.treebanks import read_gum
from training.outcomes import gum_outcomes

Tally = tuple[float, float]
"""A score's numerator and denominator, which add up over documents."""


def _overlap(gold: Set[object], predicted: Set[object]) -> Tally:
    return 2 * len(gold & predicted), len(gold) + len(predicted)


def _arcs(document: Document, label: Callable[[str], str]) -> Set[object]:
    tokens = document.tokens
    return {
        (token[:2], token.head >= 0 and tokens[token.head][:2], label(token.relation)) for token in tokens
    }


def _starts(spans: Sequence[Span]) -> Set[object]:
    return {span.start for span in spans}


def _tallies(example: Example, network: Network | None) -> Iterator[tuple[str, Tally]]:
    gold = example.document
    parsed = analyse(gold.source, network=network)
    given = analyse(gold.source, edus=gold.edus, network=network)
    yield "Token F1", _overlap({t[:2] for t in gold.tokens}, {t[:2] for t in parsed.tokens})
    yield "Sentence F1", _overlap(_starts(gold.sentences), _starts(parsed.sentences))
    yield "EDU F1", _overlap(_starts(gold.edus), _starts(parsed.edus))
    yield "Part of speech", _overlap({t[:3] for t in gold.tokens}, {t[:3] for t in parsed.tokens})
    labels = {"UAS": lambda _: "", "LAS": lambda name: name.partition(":")[0], "LAS with subtypes": str}
    for name, label in labels.items():
        yield name, _overlap(_arcs(gold, label), _arcs(parsed, label))
    for name, document, coarse, measure in (
        ("RST span", parsed, True, "span"),
        ("RST Full, 15 classes", parsed, True, "full"),
        ("RST Full, 32 relations", parsed, False, "full"),
        ("RST span, gold EDUs", given, True, "span"),
        ("RST Full, 15 classes, gold EDUs", given, True, "full"),
        ("RST Full, 32 relations, gold EDUs", given, False, "full"),
    ):
        nodes = len(gold.tree) + len(document.tree)
        counts = count_matches(gold.tree, gold.edus, document.tree, document.edus, coarse=coarse)
        yield name, (counts.f1(measure) * nodes, nodes)
    personal = [outcome for outcome in gum_outcomes(example, parsed) if outcome.word in THIRD_PERSON]
    empty = [outcome.probability == 0 for outcome in personal if not outcome.anaphoric]
    yield "Pronouns with no antecedent left unlinked", (sum(empty), len(empty))
    outcomes = [outcome for outcome in personal if outcome.anaphoric]
    yield "Pronouns linked to the right entity", (sum(o.antecedent_right for o in outcomes), len(outcomes))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--network", type=Path, help="an exported folder to score instead of the shipped one")
    parser.add_argument("--genres", action="store_true", help="also score each genre")
    arguments = parser.parse_args()
    network = arguments.network and Network(arguments.network)
    tallies: dict[str, dict[str, list[Tally]]] = defaultdict(lambda: defaultdict(list))
    for example in read_gum(arguments.data, arguments.split):
        for name, tally in _tallies(example, network):
            for group in ("all", example.name.split("_")[1]):
                tallies[group][name].append(tally)
    scores = {
        group: {name: 100 * np.divide(*np.sum(parts, 0)) for name, parts in table.items()}
        for group, table in tallies.items()
    }
    for name, score in scores.pop("all").items():
        print(f"| {name} | {score:.1f} |")
    if arguments.genres:
        names = (
            "Sentence F1",
            "EDU F1",
            "LAS",
            "RST Full, 15 classes",
            "Pronouns linked to the right entity",
        )
        print("\n| Genre |", " | ".join(names), "|")
        for genre, row in scores.items():
            print(f"| {genre} |", " | ".join(f"{row[name]:.1f}" for name in names), "|")


if __name__ == "__main__":
    main()
