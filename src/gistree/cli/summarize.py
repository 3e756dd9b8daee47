"""`gistree summarize`"""

import json
import os
import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from gistree.cli import options
from gistree.cli.streams import STANDARD_STREAM, check_output, is_tree_file, read_input, tell, write_output
from gistree.document import Document, Source
from gistree.readers import InputFormat

SummaryFormat = Literal["text", "json", "html"]

NOT_ENGLISH = "text that is not English is shortened by whole sentences only, and may keep unclear pronouns"


def summarize(
    file: options.File,
    words: options.Words = None,
    ratio: options.Ratio = None,
    sentences: options.Sentences = None,
    tokens: options.Tokens = None,
    tokenizer: options.TokenizerFile = None,
    query: options.Query = None,
    keep: options.Keep = None,
    format: Annotated[
        SummaryFormat, Option("--format", "-f", help="json adds offsets; html is the explanation page.")
    ] = "text",
    explain: Annotated[
        bool, Option("--explain", help="Also show what was cut and replaced, and why.")
    ] = False,
    model: options.ModelFolder = None,
    output: options.Output = None,
    input_format: options.FormatOfInput = None,
    encoding: options.Encoding = None,
    threads: options.Threads = None,
) -> None:
    """Shorten a document to a budget."""
    check_output(output, file, tokenizer)
    from gistree.api.summarizing import fulfil, make_request
    from gistree.network.threads import set_threads
    from gistree.summary.rules import is_english

    set_threads(threads)
    request = make_request(
        words=words,
        ratio=ratio,
        sentences=sentences,
        tokens=tokens,
        tokenizer=tokenizer,
        query=query,
        keep=keep,
        model=model,
    )
    summary = fulfil(_read(file, input_format, encoding), request)
    text = summary.text
    if format == "html":
        from gistree.api.explaining import explanation_page

        text = explanation_page(summary, request, "Summary" if file == STANDARD_STREAM else file.name)
    elif format == "json":
        reasons = {"reasons": [reason._asdict() for reason in summary.reasons]} if explain else {}
        text = json.dumps(summary.to_dict() | reasons, ensure_ascii=False)
    elif explain and text:
        from gistree.formats.explanation import write_marks

        colour = output is None and sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        text += "\n\n" + write_marks(summary, colour)
    write_output(text, output)
    if not is_english(summary.document.text):
        tell(NOT_ENGLISH)


def _read(file: Path, format: InputFormat | None, encoding: str | None) -> Source | Document:
    if is_tree_file(file, format):
        from gistree.api.parsing import read_tree

        return read_tree(file, encoding=encoding)
    return read_input(file, format, encoding)
