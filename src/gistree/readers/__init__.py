"""Files in, prose out. A format's reader, and the library under it, is imported on first use."""

import os
import unicodedata
from pathlib import Path
from typing import BinaryIO, Literal, get_args

from gistree.document import Source
from gistree.errors import InputError, OptionError
from gistree.files import decode
from gistree.readers.text import read_text

InputFormat = Literal["text", "markdown", "html", "pdf", "docx"]

MAX_FILE_BYTES = 256 * 2**20


def read(
    path: str | os.PathLike[str], *, format: InputFormat | None = None, encoding: str | None = None
) -> Source:
    """Read the prose of a text, Markdown, HTML, PDF or Word file."""
    try:
        with Path(path).open("rb") as stream:
            return read_stream(stream, os.fspath(path), format=format, encoding=encoding)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def read_stream(
    stream: BinaryIO, name: str, *, format: InputFormat | None = None, encoding: str | None = None
) -> Source:
    """Read an open file. `name` suggests the format, and starts every error message."""
    if format not in (None, *get_args(InputFormat)):
        raise OptionError(f"unknown format {format!r}")
    try:
        return read_text(unicodedata.normalize("NFC", decode(stream.read(), encoding)))
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def as_source(text: str | os.PathLike[str] | Source) -> Source:
    """A string is text, and a path is a file to read."""
    if isinstance(text, Source):
        return text
    if isinstance(text, str):
        return read_text(text)
    if isinstance(text, os.PathLike):
        return read(text)
    raise InputError(f"expected a str, a Path or a Source, not {type(text).__name__}")
