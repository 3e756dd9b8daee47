"""CNN/DailyMail as papers report it, and beside BART: `python -m benchmarks.summary_news DATA`."""

import argparse
import re
from pathlib import Path

import gistree
from benchmarks.summary_peers import Peer, add_peer_options, bart
from gistree.document import Document, Span
from gistree.evaluation.baselines import extract
from gistree.evaluation.corpora import read_corpus, sample
from gistree.evaluation.summaries import Scoreboard, gistree_system
from gistree.evaluation.tables import markdown_table
from gistree.summary.selection import Request

TOKENS = 80
"""The official text has spaces around its punctuation, so each of its tokens is a word of the budget."""
ROUGE = ("rouge1", "rouge2", "rouge_l")


def first_three(doc: Document, _: int) -> gistree.Summary:
    """Sentences end where the corpus marks them, as in the papers."""
    ends = [match.end() for match in re.finditer(r" [.!?](?: '+)?(?= |$)", doc.text)]
    return extract(doc, [Span(0, ends[2] if len(ends) > 2 else len(doc.text))])


def official(data: Path, size: int) -> str:
    rows = sample(read_corpus(data / "summaries" / "cnndm_test_lowercase" / "test.jsonl.xz"), size)
    board = Scoreboard({"first three sentences": first_three, "gistree": gistree_system(Request())})
    for row in rows:
        board.add(gistree.parse(row.text), row.references, TOKENS)
    gain = "{:+.1f} ({:+.1f} to {:+.1f})".format(
        *board.estimate("gistree", "rouge1", "first three sentences")
    )
    title = f"{len(rows)} official test articles at {TOKENS} tokens."
    return f"{title}\n\n{board.table(ROUGE)}\n\nROUGE-1 gain: {gain}"


def beside_bart(data: Path, size: int, write: Peer) -> str:
    board = Scoreboard(
        {
            "BART": lambda doc, _: gistree.Summary(write(doc.text), (), False, doc),
            "gistree": gistree_system(Request()),
        }
    )
    rows = sample(read_corpus(data / "summaries" / "cnndm" / "test.jsonl.xz"), size)
    for row in rows:
        board.add(gistree.parse(row.text), row.references, 55)
    cells = []
    for name, texts in board.texts.items():
        sources = (set(_words(row.text)) for row in rows)
        new = [
            word not in source for source, text in zip(sources, texts, strict=True) for word in _words(text)
        ]
        cells.append(
            [name, f"{len(' '.join(texts).split()) / len(rows):.0f}", f"{100 * sum(new) / len(new):.1f}%"]
        )
    novelty = markdown_table(["", "words", "words not in the source"], cells)
    return f"{len(rows)} cased test articles.\n\n{board.table(ROUGE)}\n\n{novelty}"


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the corpus folder")
    parser.add_argument("--sample", type=int, default=500, help="of the 11,490 articles, with a fixed seed")
    parser.add_argument("--bart", type=int, default=0, help="articles to give BART, which needs transformers")
    add_peer_options(parser)
    arguments = parser.parse_args()
    print(official(arguments.data, arguments.sample))
    if arguments.bart:
        print(f"\n{beside_bart(arguments.data, arguments.bart, Peer(bart, arguments))}")


if __name__ == "__main__":
    main()
