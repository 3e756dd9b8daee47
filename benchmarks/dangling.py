"""Dangling and misnamed pronouns, judged by GUM's coreference: `python -m benchmarks.dangling DATA`."""

import argparse
from contextlib import suppress
from pathlib import Path

from gistree.api.parsing import parse
from gistree.api.summarizing import summarize
from gistree.errors import BudgetError
from gistree.evaluation.dangling import pronoun_counts
from training.corpora.treebanks import read_gum

BUDGETS = (30, 50, 100)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", default="test")
    arguments = parser.parse_args()
    pairs = [(gold.document, parse(gold.document.text)) for gold in read_gum(arguments.data, arguments.split)]
    print("| Words | Summaries | With a dangling pronoun | Pronouns replaced | Replaced wrongly |")
    print("|---|---|---|---|---|")
    for words in BUDGETS:
        counts = []
        for gold, doc in pairs:
            with suppress(BudgetError):
                counts.append(pronoun_counts(summarize(doc, words=words), gold))
        dangling = sum(count.dangling > 0 for count in counts)
        replaced, misnamed = sum(c.replaced for c in counts), sum(c.misnamed for c in counts)
        share = dangling / len(counts)
        print(f"| {words} | {len(counts)} | {dangling} ({share:.1%}) | {replaced} | {misnamed} |")


if __name__ == "__main__":
    main()
