"""The `gistree` command. Each subcommand imports what it needs when it runs, so that starting is quick."""

import gc
import os
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from gistree import __version__
from gistree.cli.batch import batch
from gistree.cli.convert import convert
from gistree.cli.evaluate_summaries import evaluate_summaries
from gistree.cli.evaluate_trees import evaluate_trees
from gistree.cli.parse import parse
from gistree.cli.streams import tell, write_output
from gistree.cli.summarize import summarize
from gistree.cli.train import train
from gistree.errors import GistreeError

_OBJECTS_BETWEEN_COLLECTIONS = 200_000

app = typer.Typer(add_completion=False, context_settings={"help_option_names": ["-h", "--help"]})
evaluate = typer.Typer(help="Score summaries or trees against references.")

app.command()(summarize)
app.command()(parse)
app.command()(convert)
app.command()(batch)
app.command()(train)
evaluate.command("summaries")(evaluate_summaries)
evaluate.command("trees")(evaluate_trees)
app.add_typer(evaluate, name="evaluate")


@app.callback(invoke_without_command=True)
def root(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version and exit.")] = False,
) -> None:
    """Shorten a document to an exact budget without inventing a word."""
    if version:
        write_output(f"gistree {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        write_output(context.get_help())


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit code. Every failure is one line on standard error."""
    # A long text is millions of small tuples and no cycles, which the collector would search again and again.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        return typer.main.get_command(app).main(arguments, "gistree", standalone_mode=False) or 0
    except typer.TyperException as error:
        tell(error.format_message())
        return error.exit_code
    except GistreeError as error:
        tell(str(error))
    except MemoryError:
        tell("out of memory")
    except OSError as error:
        tell(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error))
        _drop_unwritten_output()
    return 1


def _drop_unwritten_output() -> None:
    """Python flushes standard output as it exits, and would report a full disk a second time."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
