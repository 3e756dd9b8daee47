"""The arguments that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from gistree.readers import InputFormat

File = Annotated[
    Path,
    Argument(metavar="FILE", help="A text, Markdown, HTML, PDF or Word file, or - for standard input."),
]
Encoding = Annotated[
    str | None,
    Option("--encoding", metavar="NAME", help="The input's encoding, such as cp1252.", show_default="UTF-8"),
]
FormatOfInput = Annotated[
    InputFormat | None,
    Option("--input-format", help="How to read the input.", show_default="by its name and first bytes"),
]
Output = Annotated[
    Path | None,
    Option("--output", "-o", metavar="OUT", help="Write to this file.", show_default="standard output"),
]
Threads = Annotated[
    int | None,
    Option("--threads", min=1, metavar="N", help="Threads for the network.", show_default="all cores"),
]
