"""The arguments that the commands for trees share, and how those commands write a tree."""

import shutil
import sys
from pathlib import Path
from typing import Annotated, Any, get_args

from typer import Option

from gistree.cli.streams import write_output
from gistree.document import Document
from gistree.errors import OptionError
from gistree.formats import OutputFormat
from gistree.tiling.settings import Method, Scoring, Tiling

_PANEL = "Label-free methods"

TreeFormat = Annotated[
    OutputFormat | None,
    Option("--format", "-f", help="What to write.", show_default="by the ending of OUT, or else tree"),
]
ParseMethod = Annotated[
    Method,
    Option(
        "--method", help="neural labels English text. The others give an unlabelled tree in any language."
    ),
]
Flat = Annotated[bool, Option("--flat", help="Ignore sentences and paragraphs.", rich_help_panel=_PANEL)]
SplitScoring = Annotated[
    Scoring | None,
    Option(
        "--scoring", help="paper is the cosine alone.", show_default=Tiling.scoring, rich_help_panel=_PANEL
    ),
]
Window = Annotated[
    str | None,
    Option(
        "--window",
        metavar="N|unlimited",
        help="Units compared on each side of a split.",
        show_default=str(Tiling.window),
        rich_help_panel=_PANEL,
    ),
]
Alpha = Annotated[
    float | None,
    Option(
        "--alpha", help="Sets the SIF word weights.", show_default=str(Tiling.alpha), rich_help_panel=_PANEL
    ),
]
KeepComponent = Annotated[
    bool,
    Option("--keep-component", help="Do not remove the first principal component.", rich_help_panel=_PANEL),
]
Vectors = Annotated[
    Path | None,
    Option(
        "--vectors", metavar="FILE", help="Static vectors: GloVe or word2vec text.", rich_help_panel=_PANEL
    ),
]
Encoder = Annotated[
    str | None,
    Option(
        "--encoder",
        metavar="DIR|NAME",
        help="Add contextual vectors from this ONNX encoder: a folder, or a name on the Hugging Face Hub.",
        rich_help_panel=_PANEL,
    ),
]


def tiling_of(*, flat: bool, keep_component: bool, window: str | None, **others: Any) -> Tiling | None:
    """The label-free settings, or None if the user gave none."""
    given = {name: value for name, value in others.items() if value is not None}
    if window is not None:
        if window != "unlimited" and not (window.isdecimal() and len(window) < 10):
            raise OptionError(f"--window must be a number or 'unlimited', not {window!r}")
        given["window"] = None if window == "unlimited" else int(window)
    if not (given or flat or keep_component):
        return None
    return Tiling(hierarchical=not flat, remove_component=not keep_component, **given)


def format_of(format: OutputFormat | None, output: Path | None) -> OutputFormat:
    """The format that was asked for, or else the one that the output's name suggests."""
    ending = output.suffix.lower()[1:] if output else ""
    ending = {"rs4": "rs3", "htm": "html"}.get(ending, ending)
    return format or next((name for name in get_args(OutputFormat) if name == ending), "tree")


def write_tree(document: Document, format: OutputFormat, output: Path | None) -> None:
    """Write a tree. In a terminal, the outline wraps to the window."""
    from gistree.api.parsing import format_tree
    from gistree.formats.outline import write_outline

    if format == "tree" and output is None and sys.stdout.isatty():
        write_output(write_outline(document, shutil.get_terminal_size().columns))
    else:
        write_output(format_tree(document, format), output)
