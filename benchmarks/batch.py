"""Two workers against one, and a batch against single calls: python -m benchmarks.batch DATA"""

import argparse
import json
import sys
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed.measure import command
from benchmarks.speed.texts import Texts
from gistree.api.summarizing import summarize
from gistree.errors import GistreeError

WORDS = 60


def agrees(row: dict[str, object], text: str) -> bool:
    """Whether a batch's row is what a single call gives."""
    try:
        return row.items() >= summarize(text, words=WORDS).to_dict().items()
    except GistreeError as error:
        return row.get("error") == str(error)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--documents", type=int, default=300, help="news articles in the batch")
    parser.add_argument("--singles", type=int, default=100, help="how many to repeat by single calls")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        texts = Texts(arguments.data, Path(folder))
        rows = list(islice(texts.rows("cnndm"), arguments.documents))
        corpus = texts.save("corpus.jsonl", "".join(rows))
        runs, outputs = [], []
        for workers in (1, 2):
            output = Path(folder, f"{workers}.jsonl")
            runs.append(command("batch", corpus, "-o", output, "--words", WORDS, "--workers", workers))
            outputs.append(output.read_bytes().splitlines())
            print(f"{len(rows)} articles, --workers {workers}: {runs[-1]}")
    print(f"two workers against one: {runs[0].seconds / runs[1].seconds:.2f}x, start-up included")
    print(f"their outputs are {'identical' if outputs[0] == outputs[1] else 'different'}")
    pairs = list(zip(outputs[1], rows, strict=True))[: arguments.singles]
    same = sum(agrees(json.loads(output), json.loads(row)["text"]) for output, row in pairs)
    print(f"{same} of {len(pairs)} rows equal a single call")
    return outputs[0] != outputs[1] or same != len(pairs)


if __name__ == "__main__":
    sys.exit(main())
