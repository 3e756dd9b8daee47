"""Files in, prose out. A format's reader, and the library under it, is imported on first use."""

import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, Literal, get_args

from gistree.document import Source
from gistree.errors import InputError, OptionError
from gistree.files import decode
from gistree.readers import limits
from gistree.readers.text import read_text

InputFormat = Literal["text", "markdown", "html", "pdf", "docx"]

SUFFIXES: dict[str, InputFormat] = {
    ".txt": "text",
    ".text": "text",
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".pdf": "pdf",
    ".docx": "docx",
}

_HTML_START = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*|<!--[^>]*>\s*)*<(?:!doctype html|html)", re.I
)
_OLD_OFFICE_START = b"\xd0\xcf\x11\xe0"


def read(
    path: str | os.PathLike[str], *, format: InputFormat | None = None, encoding: str | None = None
) -> Source:
    """Read the prose of a text, Markdown, HTML, PDF or Word file.

    The file's name and first bytes give the `format`. The `encoding` is UTF-8, or what a web page declares.
    """
    with opened(path) as stream:
        return read_stream(stream, os.fspath(path), format=format, encoding=encoding)


@contextmanager
def opened(path: str | os.PathLike[str], name: str = "") -> Iterator[BinaryIO]:
    """A file to read, or an InputError that names it."""
    try:
        with Path(path).open("rb") as stream:
            yield stream
    except OSError as error:
        raise InputError(f"{name or path}: {error.strerror}") from None


@contextmanager
def contents(stream: BinaryIO, name: str) -> Iterator[bytes]:
    """A file's bytes, if they are within the limit. An InputError about them gains the file's name."""
    try:
        data = stream.read(limits.FILE_BYTES + 1)
        limits.check(len(data), limits.FILE_BYTES, "bytes")
        yield data
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def read_stream(
    stream: BinaryIO, name: str, *, format: InputFormat | None = None, encoding: str | None = None
) -> Source:
    """Read an open file. `name` suggests the format, and starts every error message."""
    if format not in (None, *get_args(InputFormat)):
        raise OptionError(f"unknown format {format!r}: choose from {', '.join(get_args(InputFormat))}")
    with contents(stream, name) as data:
        format = format or _format_of(data, name)
        source = _read_as(format, data, encoding)
        limits.check(len(source.text), limits.CHARACTERS, "characters")
        if format != "text" and not source.blocks and data.strip():
            raise InputError("has no prose: code, tables and navigation are not read")
    return source


def as_source(text: str | os.PathLike[str] | Source) -> Source:
    """A string is text, and a path is a file to read."""
    if isinstance(text, Source):
        return text
    if isinstance(text, str):
        limits.check(len(text), limits.CHARACTERS, "characters")
        return read_text(text)
    if isinstance(text, os.PathLike):
        return read(text)
    raise InputError(f"expected a str, a Path or a Source, not {type(text).__name__}")


def _format_of(data: bytes, name: str) -> InputFormat:
    if data.startswith(b"%PDF-"):
        return "pdf"
    if data.startswith(b"PK\x03\x04"):
        return "docx"
    if data.startswith(_OLD_OFFICE_START):
        raise InputError("an encrypted Word file or an old .doc: save it as .docx, without a password")
    if data.startswith(b"{\\rtf"):
        raise InputError("an RTF file: save it as .docx or as text")
    return SUFFIXES.get(Path(name).suffix.lower(), "html" if _HTML_START.match(data[:2000]) else "text")


def _read_as(format: InputFormat, data: bytes, encoding: str | None) -> Source:
    if format == "pdf":
        from gistree.readers.pdf import read_pdf

        return read_pdf(data)
    if format == "docx":
        from gistree.readers.docx import read_docx

        return read_docx(data)
    if format == "html":
        from gistree.readers.html import declared_encoding, read_html

        return read_html(decode(data, encoding or declared_encoding(data)))
    text = decode(data, encoding)
    limits.check(len(text), limits.CHARACTERS, "characters")
    if format == "markdown":
        from gistree.readers.markdown import read_markdown

        return read_markdown(text)
    return read_text(unicodedata.normalize("NFC", text))
