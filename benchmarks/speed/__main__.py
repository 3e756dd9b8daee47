"""gistree's time and memory, beside its peers: python -m benchmarks.speed DATA

DATA holds summaries/*/test.jsonl.xz. Run it on idle cores. The peers' Python needs sumy, llmlingua,
transformers and torch.
"""

import argparse
import os
import platform
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed import features, goals
from benchmarks.speed.texts import Texts
from gistree.evaluation.tables import markdown_table

PARTS = ("peers", "scale", "million", "awkward", "features")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--sizes", nargs="+", type=int, default=[500, 5_000, 100_000], help="for features")
    parser.add_argument("--book", type=int, default=100_000, help="words in a long text, for the other parts")
    parser.add_argument("--peers", default=sys.executable, help="a Python that has the peers' packages")
    parser.add_argument(
        "--skip", nargs="+", default=[], metavar="NAME", help="peers or features to leave out"
    )
    arguments = parser.parse_args()
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    with TemporaryDirectory() as folder:
        texts = Texts(arguments.data, Path(folder))
        tables = {
            "peers": lambda: goals.beside_peers(texts, arguments.book, arguments.peers, arguments.skip),
            "scale": lambda: goals.scale(texts, arguments.book),
            "million": lambda: goals.tenfold(texts, arguments.book),
            "awkward": lambda: goals.awkward(texts, arguments.book),
            "features": lambda: features.table(texts, arguments.sizes, arguments.skip),
        }
        for part in arguments.parts:
            header, *rows = tables[part]()
            print(f"\n{markdown_table(header, rows)}", flush=True)


if __name__ == "__main__":
    main()
