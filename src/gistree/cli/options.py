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

_BUDGET = "Budget (choose one; the default grows with the text)"
Words = Annotated[
    int | None, Option("--words", "-w", metavar="N", help="At most N words.", rich_help_panel=_BUDGET)
]
Ratio = Annotated[
    float | None,
    Option(
        "--ratio", metavar="R", help="At most this share of the words, such as 0.2.", rich_help_panel=_BUDGET
    ),
]
Sentences = Annotated[
    int | None, Option("--sentences", metavar="N", help="At most N whole sentences.", rich_help_panel=_BUDGET)
]
Tokens = Annotated[
    int | None,
    Option("--tokens", metavar="N", help="At most N tokens of --tokenizer.", rich_help_panel=_BUDGET),
]
TokenizerFile = Annotated[
    Path | None,
    Option("--tokenizer", metavar="FILE", help="A Hugging Face tokenizer.json.", rich_help_panel=_BUDGET),
]
Query = Annotated[
    str | None, Option("--query", "-q", metavar="TEXT", help="A question or subject to favour.")
]
Keep = Annotated[
    list[str] | None, Option("--keep", metavar="PHRASE", help="A phrase that must survive. May be repeated.")
]
ModelFolder = Annotated[
    Path | None, Option("--model", metavar="DIR", help="A folder that gistree train wrote.")
]
