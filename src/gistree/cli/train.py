"""`gistree train`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from gistree.cli.corpus import CORPUS_HELP, Sample, SummaryField, TextField, Words, analysed
from gistree.cli.options import Encoding, Threads
from gistree.cli.streams import progress, tell, write_output
from gistree.errors import InputError, OptionError

MIN_DOCUMENTS = 5


def train(
    corpus: Annotated[Path, Argument(metavar="CORPUS", help=CORPUS_HELP)],
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The folder for the model.")],
    text_field: TextField = None,
    summary_field: SummaryField = None,
    words: Words = None,
    dev_share: Annotated[
        float, Option(min=0.01, max=0.9, metavar="R", help="The share of the documents to hold out.")
    ] = 0.2,
    epochs: Annotated[int, Option(min=1, metavar="N", help="Passes over the documents.")] = 2,
    sample: Sample = None,
    model: Annotated[
        Path | None, Option(metavar="DIR", help="The model to start from.", show_default="the shipped one")
    ] = None,
    encoding: Encoding = None,
    threads: Threads = None,
) -> None:
    """Adapt the summarizer to your own documents and summaries."""
    from gistree.evaluation import corpora
    from gistree.evaluation.summaries import Scoreboard, gistree_system
    from gistree.network.threads import set_threads
    from gistree.summary.learning import Example, learn
    from gistree.summary.scoring.model import load_model
    from gistree.summary.selection import Request

    set_threads(threads)
    start = load_model(model)
    rows = corpora.sample(corpora.read_corpus(corpus, text_field, summary_field, encoding), sample)
    if len({row.text for row in rows}) < MIN_DOCUMENTS:
        raise InputError(f"{corpus}: training needs at least {MIN_DOCUMENTS} different documents")
    if output.exists() and not output.is_dir():
        raise OptionError(f"{output} is a file: -o needs the name of a folder")
    output.mkdir(parents=True, exist_ok=True)

    rows, held_out = corpora.hold_out(rows, dev_share)
    examples = [
        Example(document, row.references, words or row.reference_words)
        for row, document in analysed(rows, "Analysing")
    ]
    with progress("Learning", epochs * len(examples)) as advance:
        learned = learn(examples, start, epochs, advance)
    learned.save(output)

    models = {"before": start, "after": load_model(output)}
    board = Scoreboard({name: gistree_system(Request(model=weights)) for name, weights in models.items()})
    for row, document in analysed(held_out, "Scoring"):
        board.add(document, row.references, words or row.reference_words)
    gain = board.estimate("after", "rouge1", less="before")
    write_output(
        f"Trained on {len(rows)} documents and scored on {len(held_out)} others.\n\n"
        f"{board.table(('rouge1', 'rouge2', 'rouge_l'))}\n\n"
        f"ROUGE-1 changed by {gain.value:+.1f} (95% interval {gain.low:+.1f} to {gain.high:+.1f}).\n"
        f"Use the model with --model {output}"
    )
    if gain.value <= 0:
        tell("the new model is no better than the one that it started from: it may need more documents")
