"""Count the word frequencies that the label-free parsers ship: `python -m training.frequencies DATA`."""

import json
import lzma
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from gistree.network.tokens import tokenize
from gistree.tiling.vectors import FREQUENCIES
from training.corpora.treebanks import read_ewt, read_gum

TYPES = 20_000
CHARACTERS_PER_CORPUS = 3_000_000
CHARACTERS_PER_DOCUMENT = 6_000


def texts(data: Path) -> Iterator[str]:
    """Train splits only, and no more from one corpus than from another."""
    for example in read_gum(data, "train") + read_ewt(data, "train"):
        yield example.document.text
    for corpus in ("cnndm", "wikipedia_lead", "elife", "us_bills", "python_peps"):
        taken = 0
        with lzma.open(data / "summaries" / corpus / "train.jsonl.xz", "rt", encoding="utf-8") as rows:
            while taken < CHARACTERS_PER_CORPUS and (row := rows.readline()):
                text = json.loads(row)["text"][:CHARACTERS_PER_DOCUMENT]
                taken += len(text)
                yield text


def main(data: Path) -> None:
    counts = Counter(text[a:b].lower() for text in texts(data) for a, b in tokenize(text, 0, len(text)))
    # Addresses and other long strings are not words of the language.
    words = [
        word
        for word in counts
        if word.isprintable() and len(word) <= 20 and (word.isalpha() or len(word) <= 4)
    ]
    common = sorted(words, key=lambda word: (-counts[word], word))[:TYPES]
    lines = ["\t".join([str(count), *group]) + "\n" for count, group in groupby(common, counts.__getitem__)]
    FREQUENCIES.write_text("".join(lines), encoding="utf-8")
    print(f"{counts.total():,} words, of which {len(common):,} types are kept")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
