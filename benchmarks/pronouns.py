"""How often pronoun links are right, by their probability: `python -m benchmarks.pronouns DATA`."""

import argparse
from pathlib import Path

from gistree.analysis.antecedents import THIRD_PERSON
from gistree.network.runtime import Network
from training.outcomes import corpus_outcomes, litbank_outcomes

_THRESHOLDS = (0.01, 0.5, 0.7, 0.8, 0.9, 0.93, 0.95, 0.96, 0.97)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--network", type=Path, help="an exported folder to score instead of the shipped one")
    arguments = parser.parse_args()
    network = arguments.network and Network(arguments.network)
    print(
        "| Right (share of pronouns) at probability |", " | ".join(f"≥ {level}" for level in _THRESHOLDS), "|"
    )
    corpora = corpus_outcomes(arguments.data, arguments.split, network)
    if arguments.split == "test":
        corpora["LitBank"] = litbank_outcomes(arguments.data, network)
    for corpus, outcomes in corpora.items():
        personal = [outcome for outcome in outcomes if outcome.word in THIRD_PERSON]
        others = [outcome for outcome in outcomes if outcome.word not in THIRD_PERSON]
        for title, links in (
            ("antecedent", [(o.probability, o.antecedent_right) for o in personal]),
            ("name", [(o.name_probability, o.name_right) for o in personal]),
            ("demonstrative", [(o.probability, o.antecedent_right) for o in others]),
        ):
            kept = [[right for chance, right in links if chance >= level] for level in _THRESHOLDS]
            cells = (f"{sum(k) / len(k):.1%} ({len(k) / len(links):.0%})" if k else "none" for k in kept)
            if links:
                print(f"| {corpus}, {title}, {len(links)} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
