"""The documents of a folder or of JSON Lines, one at a time."""

import io
import json
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gistree.document import Source
from gistree.errors import InputError
from gistree.files import decode
from gistree.readers import SUFFIXES, InputFormat, contents, opened, read_stream

# These cannot be read, but they are documents, and an error row says so.
_DOCUMENT_SUFFIXES = {*SUFFIXES, "", ".rst", ".doc", ".rtf", ".odt", ".epub"}


@dataclass(frozen=True)
class Entry:
    """A text, a file's bytes or a fault, as it travels to a worker that need not see the input."""

    id: Any
    content: str | bytes | InputError
    format: InputFormat | None = None
    encoding: str | None = None

    def load(self) -> str | Source:
        """What to summarize."""
        if isinstance(self.content, InputError):
            raise self.content
        if isinstance(self.content, str):
            return self.content
        return read_stream(io.BytesIO(self.content), str(self.id), format=self.format, encoding=self.encoding)


def folder_files(folder: Path) -> Iterator[Path]:
    """Every file under a folder, in order of name, apart from hidden files and Word's lock files."""

    def refuse(error: OSError) -> None:
        raise error

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith((".", "~$")))


def is_document(path: Path) -> bool:
    """Whether a batch takes this file from a folder."""
    return path.suffix.lower() in _DOCUMENT_SUFFIXES


def file_entry(path: Path, folder: Path, format: InputFormat | None, encoding: str | None) -> Entry:
    """A file, known by its path inside the folder."""
    name = path.relative_to(folder).as_posix()
    if not path.is_file():
        return Entry(name, InputError(f"{name}: not a regular file"))
    try:
        with opened(path, name) as stream, contents(stream, name) as data:
            return Entry(name, data, format, encoding)
    except InputError as error:
        return Entry(name, error)


def row_entries(
    lines: Iterable[bytes], text_field: str, id_field: str, format: InputFormat | None, encoding: str | None
) -> Iterator[Entry]:
    """The rows of JSON Lines. One without an id is known by its line number."""
    for number, line in enumerate(lines, 1):
        if line.isspace():
            continue
        name = number
        try:
            row = _row(decode(line, encoding))
            name = row.get(id_field, number)
            text = row.get(text_field)
            if not isinstance(text, str):
                raise InputError(f"no text in the field {text_field!r}: --text-field names another")
        except InputError as error:
            if number == 1 and b"\0" in line:
                raise InputError("the input is neither a folder nor JSON Lines in UTF-8") from None
            yield Entry(name, InputError(f"line {number}: {error}"))
        else:
            yield (
                Entry(name, text.encode("utf-8", "replace"), format, "utf-8") if format else Entry(name, text)
            )


def _row(line: str) -> dict[str, Any]:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        row = None
    if not isinstance(row, dict):
        raise InputError("not a JSON object")
    return row
