"""Unpacking and decoding files, and writing them so that no reader ever sees half of one."""

import bz2
import gzip
import io
import lzma
import os
import shutil
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from gistree.errors import InputError, OptionError

OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}


def file_lines(path: Path) -> Iterator[bytes]:
    """The lines of a file, unpacked if its name ends in .gz, .xz or .bz2."""
    try:
        with OPENERS.get(path.suffix.lower(), open)(path, "rb") as stream:
            yield from stream
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from None


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text of a file, as UTF-8 unless told otherwise, without its BOM and with "\\n" line ends."""
    advice = "name its encoding, such as --encoding utf-16 or --encoding cp1252"
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding or "utf-8").read()
    except LookupError:
        raise OptionError(f"unknown encoding {encoding!r}") from None
    except UnicodeError:
        raise InputError(f"not {encoding or 'UTF-8'} text: if it is not a binary file, {advice}") from None
    if "\0" in text:
        raise InputError(f"has NUL bytes: if it is not a binary file, {advice}")
    return text.removeprefix("\ufeff")


def write_atomically(path: str | os.PathLike[str], text: str | Iterable[str]) -> None:
    """Write UTF-8 text, whole or in parts. If anything fails, the file stays as it was."""
    target = Path(path)
    data = (part.encode("utf-8", "replace") for part in ([text] if isinstance(text, str) else text))
    if target.exists() and not target.is_file():
        # A device or a pipe, such as /dev/stdout, must not be replaced by a file.
        target.write_bytes(b"".join(data))
        return
    target = target.resolve()
    draft = target.with_name(f".gistree-{os.urandom(8).hex()}.part")
    try:
        with draft.open("xb") as stream:
            stream.writelines(data)
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        draft.unlink(missing_ok=True)
