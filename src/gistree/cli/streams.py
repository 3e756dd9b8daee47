"""Where a command's input comes from, and where its output and messages go."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from gistree.document import Source
from gistree.errors import InputError, OptionError
from gistree.files import write_atomically
from gistree.formats import TREE_SUFFIXES
from gistree.readers import InputFormat, read, read_stream

STANDARD_STREAM = Path("-")


def read_input(file: Path, format: InputFormat | None, encoding: str | None) -> Source:
    """Read a file, or standard input for "-"."""
    if file == STANDARD_STREAM:
        return read_stream(standard_input(), "standard input", format=format, encoding=encoding)
    return read(file, format=format, encoding=encoding)


def is_tree_file(file: Path, format: InputFormat | None) -> bool:
    """Whether the input is a tree file or a parsed document, and not prose."""
    return format is None and file.suffix.lower() in (*TREE_SUFFIXES, ".json")


def standard_input() -> BinaryIO:
    """Standard input's bytes."""
    if sys.stdin is None:
        raise InputError("standard input is closed")
    return sys.stdin.buffer


def check_output(output: Path | None, *inputs: Path | None) -> None:
    """Refuse, before any work is done, an output that cannot be written or that is one of the inputs."""
    if output is None or output == STANDARD_STREAM:
        return
    if output.is_dir():
        raise OptionError(f"{output} is a folder: -o needs the name of a file")
    if not output.parent.is_dir():
        raise OptionError(f"cannot write {output}: there is no folder {output.parent}")
    files = [Path("/dev/stdin") if file == STANDARD_STREAM else file for file in inputs if file]
    if output.is_file() and any(file.exists() and output.samefile(file) for file in files):
        raise OptionError(f"{output} is also the input: choose another name for -o")


def write_output(text: str, output: Path | None = None) -> None:
    """Write UTF-8 with a final newline, to a file atomically or else to standard output."""
    if text and not text.endswith("\n"):
        text += "\n"
    if output is not None and output != STANDARD_STREAM:
        write_atomically(output, text)
        return
    sys.stdout.buffer.write(text.encode("utf-8", "replace"))
    sys.stdout.buffer.flush()


@contextmanager
def progress(description: str, total: int | None) -> Iterator[Callable[[], None]]:
    """A bar on standard error, if that is a terminal, and the function that moves it on by one."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task(description, total=total)
        yield lambda: bar.advance(task)


def tell(message: str) -> None:
    """Print one line on standard error."""
    print("gistree:", *message.split(), file=sys.stderr)
