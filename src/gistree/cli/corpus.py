"""Shared by the commands that read a corpus of summaries: options, and analysis under a progress bar."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

from typer import Option

from gistree.cli.streams import progress
from gistree.errors import InputError

if TYPE_CHECKING:
    from gistree.document import Document
    from gistree.evaluation.corpora import Row

CORPUS_HELP = "Documents and their summaries, as JSON Lines or CSV, which may be compressed."

TextField = Annotated[
    str | None,
    Option(metavar="NAME", help="The field with the document.", show_default="text, article or document"),
]
SummaryField = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="The field with a summary or a list of them.",
        show_default="summaries, summary, highlights or abstract",
    ),
]
Words = Annotated[
    int | None,
    Option(min=1, metavar="N", help="The budget.", show_default="the length of each row's summaries"),
]
Sample = Annotated[
    int | None,
    Option(min=1, metavar="N", help="Use this many rows, drawn with a fixed seed.", show_default="all"),
]


def analysed(rows: "Sequence[Row]", description: str) -> "Iterator[tuple[Row, Document]]":
    """Each row with its analysis, under a progress bar."""
    from gistree.api.parsing import parse

    with progress(description, len(rows)) as advance:
        for row in rows:
            try:
                document = parse(row.text)
            except InputError as error:
                raise InputError(f"{row.place}: {error}") from None
            if not document.tokens:
                raise InputError(f"{row.place}: the text has no words")
            yield row, document
            advance()
