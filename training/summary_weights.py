"""Fits the shipped summary weights: `python -m training.summary_weights DATA`. It needs no torch."""

import argparse
from pathlib import Path

from gistree.api.parsing import parse
from gistree.summary.learning import Example, learn
from gistree.summary.scoring.model import SUMMARY_MODEL, Model
from training.corpora.summaries import read_summaries

DOCUMENTS = {
    "cnndm": 500,
    "wikipedia_lead": 260,
    "python_peps": 80,
    "us_bills": 210,
    "elife": 90,
    "rust_rfcs": 40,
    "aclsum": 20,
    "scitldr": 60,
    "scisummnet": 10,
}
LONGEST_BUDGET = 160

EXPECTED_MATCHES = Model(
    {
        "term bias": -2.5,
        "concept chance": 1.0,
        "concept repeat chance": 1.0,
        "concept function chance": 1.0,
    }
)
"""Where learning starts: a summary is worth about the reference words that it can expect to match."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the corpus folder")
    examples = [
        Example(parse(row.text), row.references, min(LONGEST_BUDGET, max(30, row.reference_words)))
        for row in read_summaries(parser.parse_args().data, DOCUMENTS, reserved=True)
    ]
    print(f"Analysed {len(examples)} documents.", flush=True)
    learn(examples, EXPECTED_MATCHES).save(SUMMARY_MODEL)
    print(f"Wrote {SUMMARY_MODEL}.")


if __name__ == "__main__":
    main()
