"""`gistree evaluate summaries`."""

import json
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from gistree.cli.corpus import CORPUS_HELP, Sample, SummaryField, TextField, Words, analysed
from gistree.cli.options import Encoding, Output, Threads
from gistree.cli.streams import check_output, tell, write_output
from gistree.errors import OptionError


def evaluate_summaries(
    corpus: Annotated[Path | None, Argument(metavar="CORPUS", help=CORPUS_HELP)] = None,
    words: Words = None,
    model: Annotated[Path | None, Option(metavar="DIR", help="A folder that gistree train wrote.")] = None,
    text_field: TextField = None,
    summary_field: SummaryField = None,
    sample: Sample = None,
    stem: Annotated[bool, Option(help="Compare words by their Porter stems.")] = True,
    sheet: Annotated[
        Path | None, Option(metavar="NEW.csv", help="Also write a blind sheet for people to rate.")
    ] = None,
    ratings: Annotated[
        Path | None, Option(metavar="SHEET.csv", help="Score a filled sheet, in place of a corpus.")
    ] = None,
    format: Annotated[Literal["text", "json"], Option(help="How to print the scores.")] = "text",
    output: Output = None,
    encoding: Encoding = None,
    threads: Threads = None,
) -> None:
    """Score gistree and two baselines against reference summaries."""
    from gistree.evaluation import corpora
    from gistree.evaluation.ratings import check_new_sheet, key_of, write_sheet
    from gistree.evaluation.summaries import BASELINES, MEASURES, Scoreboard, gistree_system
    from gistree.network.threads import set_threads
    from gistree.summary.scoring.model import load_model
    from gistree.summary.selection import Request

    check_output(output, corpus, ratings, ratings and key_of(ratings))
    if ratings is not None and corpus is None:
        write_output(_ratings_report(ratings, encoding, format), output)
        return
    if corpus is None or ratings is not None:
        raise OptionError("give either a corpus or --ratings")
    if sheet is not None:
        check_output(sheet)
        check_new_sheet(sheet)
    set_threads(threads)
    board = Scoreboard(
        {**BASELINES, "gistree": gistree_system(Request(model=load_model(model)))}, stemmed=stem
    )
    rows = corpora.sample(corpora.read_corpus(corpus, text_field, summary_field, encoding), sample)
    for row, document in analysed(rows, "Scoring"):
        board.add(document, row.references, words or row.reference_words)
    if sheet is not None:
        write_sheet(sheet, board.texts)
        tell(f"give {sheet} to the raters, and keep {key_of(sheet)} from them")

    if format == "json":
        settings = {"documents": len(rows), "words": words, "stemmed": stem, "model": model and str(model)}
        scores = {name: {m: board.estimate(name, m)._asdict() for m in MEASURES} for name in board.systems}
        write_output(json.dumps({**settings, "systems": scores}, indent=2), output)
        return
    write_output(
        f"{len(rows)} documents at {f'{words} words' if words else 'the length of their references'}. "
        f"Percentages, with 95% bootstrap intervals.\n\n"
        f"ROUGE F1, {'stemmed' if stem else 'not stemmed'}, mean over references:\n\n"
        f"{board.table(('rouge1', 'rouge2', 'rouge_l'))}\n\n"
        "Budget used, and summaries with a shortened sentence or with such a pronoun.\n"
        "Pronouns are judged by gistree's own coreference, which favours gistree:\n\n"
        f"{board.table(('budget_used', 'shortened', 'dangling', 'replaced'))}",
        output,
    )


def _ratings_report(sheet: Path, encoding: str | None, format: str) -> str:
    from gistree.evaluation.ratings import QUESTIONS, score_sheet
    from gistree.evaluation.tables import markdown_table

    scores = score_sheet(sheet, encoding)
    if format == "json":
        content = {
            system: {
                question: {**mean._asdict(), "answers": count} for question, (mean, count) in row.items()
            }
            for system, row in scores.items()
        }
        return json.dumps(content, indent=2)
    cells = [
        [system, *(f"{m.value:.2f} ({m.low:.2f}-{m.high:.2f}), n={n}" if n else "" for m, n in row.values())]
        for system, row in scores.items()
    ]
    return f"Mean ratings, with 95% bootstrap intervals.\n\n{markdown_table(['', *QUESTIONS], cells)}"
