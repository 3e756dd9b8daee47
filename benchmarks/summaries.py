"""ROUGE on six corpora, with baselines and the ablation: `python -m benchmarks.summaries DATA`."""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import gistree
from benchmarks.summary_peers import Peer, add_peer_options, sumy_ranking
from gistree.document import Document
from gistree.evaluation.baselines import fill, first_words, lexrank, tree_knapsack
from gistree.evaluation.corpora import read_corpus, sample
from gistree.evaluation.summaries import Scoreboard, System, gistree_system
from gistree.evaluation.tables import markdown_table
from gistree.summary.plan import Rules
from gistree.summary.selection import Request
from training.corpora.treebanks import read_gum

BUDGETS = {"cnndm": 55, "gum": 50, "wikipedia_lead": 120, "python_peps": 70, "us_bills": 100, "elife": 150}
NEWS_BUDGET = 50
BASELINES = ("first words", "LexRank (sumy)", "LexRank (continuous)")

_FREE = Rules(pronouns=False, meaning=False)
ABLATIONS = {
    "whole sentences": replace(_FREE, discourse=False, syntax=False),
    "discourse cuts": replace(_FREE, syntax=False),
    "syntactic cuts": replace(_FREE, discourse=False),
    "both cuts": _FREE,
    "both cuts, pronoun constraints": Rules(meaning=False),
    "both cuts, meaning constraints": Rules(pronouns=False),
    "whole sentences, both constraints": Rules(discourse=False, syntax=False),
}


def documents(
    data: Path, name: str, split: str, size: int
) -> Iterator[tuple[str, Sequence[str], Document | None]]:
    """Texts with their references and, for GUM, their gold annotation."""
    if name == "gum":
        yield from ((gold.document.text, gold.references, gold.document) for gold in read_gum(data, split))
    else:
        rows = sample(read_corpus(data / "summaries" / name / f"{split}.jsonl.xz"), size)
        yield from ((row.text, row.references, None) for row in rows)


def systems(ranking: Peer, ablation: bool) -> dict[str, System]:
    def sumy(doc: Document, words: int) -> gistree.Summary:
        order = ranking(list(map(doc.text_of, doc.sentences)))
        return fill(doc, (doc.sentences[index] for index in order), words)

    found: dict[str, System] = dict(zip(BASELINES, (first_words, sumy, lexrank), strict=True))
    if ablation:
        found["tree knapsack"] = tree_knapsack
        found |= {name: gistree_system(Request(rules=rules)) for name, rules in ABLATIONS.items()}
    return found | {"gistree": gistree_system(Request())}


def corpus_table(boards: dict[str, Scoreboard]) -> str:
    rows, gains = [], []
    for name, board in boards.items():
        best = max(BASELINES, key=lambda system: board.estimate(system, "rouge1").value)
        gains.append(gain := board.estimate("gistree", "rouge1", less=best))
        scores = (
            " / ".join(f"{board.estimate(system, measure).value:.1f}" for measure in ("rouge1", "rouge2"))
            for system in (*BASELINES, "gistree")
        )
        size = len(board.scores["gistree"])
        rows.append(
            [name, str(size), str(BUDGETS[name]), *scores, "{:+.2f} ({:+.1f} to {:+.1f})".format(*gain)]
        )
    rows.append(["mean", *[""] * 6, f"{fmean(gain.value for gain in gains):+.2f}"])
    return markdown_table(["", "documents", "words", *BASELINES, "gistree", "over the best baseline"], rows)


def ablation_table(boards: dict[str, Scoreboard]) -> str:
    def mean(system: str, measure: str, names: Sequence[str] = tuple(BUDGETS)) -> str:
        means = (fmean(getattr(row, measure) for row in boards[name].scores[system]) for name in names)
        return f"{100 * fmean(means):.1f}"

    measures = ("rouge1", "rouge2", "rouge_l", "budget_used", "dangling")
    rows = [
        [system, *(mean(system, measure) for measure in measures), mean(system, "dangling", ["gum"])]
        for system in boards["gum"].systems
    ]
    header = ["", "ROUGE-1", "ROUGE-2", "ROUGE-L", "budget used", "dangling", "dangling, GUM gold"]
    return markdown_table(header, rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the corpus folder")
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    parser.add_argument("--sample", type=int, default=60, help="documents of each corpus, with a fixed seed")
    parser.add_argument("--no-ablation", action="store_true")
    add_peer_options(parser)
    arguments = parser.parse_args()

    compared = systems(Peer(sumy_ranking, arguments), not arguments.no_ablation)
    boards = {name: Scoreboard(compared) for name in BUDGETS}
    news = Scoreboard({"gistree": gistree_system(Request())})
    for name, words in BUDGETS.items():
        # News is short, and its scores vary most.
        size = arguments.sample * (3 if name == "cnndm" else 1)
        for text, references, gold in documents(arguments.data, name, arguments.split, size):
            doc = gistree.parse(text)
            boards[name].add(doc, references, words, gold)
            if name == "cnndm":
                news.add(doc, references, NEWS_BUDGET)
    print(f"Stemmed ROUGE-1 / ROUGE-2 F1 on whole {arguments.split} documents.\n\n{corpus_table(boards)}\n")
    print(f"Means of the six corpora, in percent.\n\n{ablation_table(boards)}\n")
    print(f"News at {NEWS_BUDGET} words.\n\n{news.table(('budget_used', 'shortened', 'replaced'))}")


if __name__ == "__main__":
    main()
