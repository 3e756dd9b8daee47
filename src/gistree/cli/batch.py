"""`gistree batch`"""

import logging
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from gistree.cli import options
from gistree.cli.streams import STANDARD_STREAM, check_output, progress, standard_input, tell
from gistree.cli.summarize import NOT_ENGLISH
from gistree.errors import InputError, OptionError
from gistree.files import file_lines
from gistree.readers import InputFormat

if TYPE_CHECKING:
    from gistree.batch.inputs import Entry


def batch(
    source: Annotated[
        Path,
        Argument(
            metavar="INPUT", help="A folder, JSON Lines (also .gz, .xz, .bz2), or - for standard input."
        ),
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="OUT.jsonl", help="One row for each document.")],
    words: options.Words = None,
    ratio: options.Ratio = None,
    sentences: options.Sentences = None,
    tokens: options.Tokens = None,
    tokenizer: options.TokenizerFile = None,
    query: options.Query = None,
    keep: options.Keep = None,
    model: options.ModelFolder = None,
    workers: Annotated[
        int | None, Option("--workers", min=1, metavar="N", help="Local processes.", show_default="all cores")
    ] = None,
    scheduler: Annotated[
        str | None, Option("--scheduler", metavar="ADDRESS", help="Use this Dask cluster instead.")
    ] = None,
    text_field: Annotated[
        str, Option("--text-field", metavar="NAME", help="Where a row's text is.")
    ] = "text",
    id_field: Annotated[str, Option("--id-field", metavar="NAME", help="Where a row's id is.")] = "id",
    input_format: options.FormatOfInput = None,
    encoding: options.Encoding = None,
) -> None:
    """Summarize many documents. Run it again to resume."""
    check_output(output, source, tokenizer)
    if output == STANDARD_STREAM or (output.exists() and not output.is_file()):
        raise OptionError("a batch needs a regular file for -o, so that it can resume")
    from gistree.batch.run import run_batch
    from gistree.network.threads import thread_count

    # Dask logs tracebacks when its scheduler goes away, which is reported here in one line.
    logging.getLogger("distributed.client").disabled = True
    total: int | None
    if source.is_dir():
        entries, total = _folder(source, output, input_format, encoding)
    else:
        entries, total = _rows(source, text_field, id_field, input_format, encoding)
    budget = {"words": words, "ratio": ratio, "sentences": sentences, "tokens": tokens}
    try:
        with progress("Summarizing", total) as advance:
            tally = run_batch(
                entries,
                output,
                {**budget, "tokenizer": tokenizer, "query": query, "keep": keep, "model": model},
                workers=workers or (None if scheduler else thread_count()),
                scheduler=scheduler,
                advance=advance,
            )
    except KeyboardInterrupt:
        tell("interrupted: run the same command again to resume")
        raise
    if tally.not_english:
        tell(NOT_ENGLISH)
    report = f"{output}: {tally.rows - tally.errors:,} summarized, {tally.errors:,} failed"
    if tally.rows and tally.errors == tally.rows:
        raise InputError(f"{report}; each row's error says why")
    tell(report + (f" ({tally.earlier:,} in an earlier run)" if tally.earlier else ""))


def _folder(
    folder: Path, output: Path, format: InputFormat | None, encoding: str | None
) -> tuple[Iterator["Entry"], int]:
    from gistree.batch.inputs import file_entry, folder_files, is_document

    def files() -> Iterator[Path]:
        return (
            path
            for path in folder_files(folder)
            if path.name != output.name or path.resolve() != output.resolve()
        )

    total = sum(bool(format) or is_document(path) for path in files())
    if not total:
        raise InputError(f"{folder} has no text, Markdown, HTML, PDF or Word files")
    if others := sum(1 for _ in files()) - total:
        tell(f"files of other types are left out ({others:,}); with --input-format, every file is read")
    return (
        file_entry(path, folder, format, encoding) for path in files() if format or is_document(path)
    ), total


def _rows(
    file: Path, text_field: str, id_field: str, format: InputFormat | None, encoding: str | None
) -> tuple[Iterator["Entry"], int | None]:
    from gistree.batch.inputs import row_entries

    if file == STANDARD_STREAM:
        return row_entries(standard_input(), text_field, id_field, format, encoding), None
    if not file.exists():
        raise InputError(f"{file}: No such file or directory")
    # Counting reads the file twice, which a pipe does not allow and only a progress bar needs.
    total = (
        sum(not line.isspace() for line in file_lines(file))
        if file.is_file() and sys.stderr.isatty()
        else None
    )
    return row_entries(file_lines(file), text_field, id_field, format, encoding), total
