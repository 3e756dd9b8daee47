"""A batch's output file, which is also its only record of what is done."""

import json
import os
import sys
from collections import Counter
from collections.abc import Iterator
from hashlib import blake2b
from pathlib import Path
from typing import Any

from gistree.batch.inputs import Entry
from gistree.errors import GistreeError, OptionError
from gistree.files import write_atomically

_ROW_START = b'{"id": '
# `str.splitlines` would break a row at these.
_LINE_BREAKS = {0x85: "\\u0085", 0x2028: "\\u2028", 0x2029: "\\u2029"}


def digest(value: Any) -> str:
    """A short fingerprint of bytes, or of any other value's `ascii`."""
    return blake2b(value if isinstance(value, bytes) else ascii(value).encode(), digest_size=6).hexdigest()


class Journal:
    """Rows of JSON, each with a key of three fingerprints: the settings, the id and the content."""

    def __init__(self, path: Path, settings: Any) -> None:
        self.path = path
        self._settings = digest(settings)
        self._unclaimed: Counter[str] = Counter()
        self._failed: set[str] = set()
        self._seen_ids: set[str] = set()
        self._file = path.open("ab", buffering=0)
        try:
            self._lock()
            self._load()
        except BaseException:
            self.close()
            raise

    def key(self, entry: Entry) -> str:
        """What a row must carry to count as this document's."""
        content = digest((digest(entry.content), entry.format, entry.encoding))
        return f"{self._settings}-{digest(entry.id)}-{content}"

    def claim(self, key: str) -> bool:
        """Whether an earlier run wrote this row. A document that the input has twice needs two."""
        if self._unclaimed:
            self._seen_ids.add(key.split("-")[1])
        if key not in self._unclaimed:
            return False
        self._unclaimed[key] -= 1
        if not self._unclaimed[key]:
            del self._unclaimed[key]
        return True

    def has_failed(self, key: str) -> bool:
        """Whether an earlier run's row is an error."""
        return key in self._failed

    def append(self, row: dict[str, Any]) -> None:
        """Add a whole row, or nothing."""
        # A lone surrogate, which JSON input can hold, becomes its own JSON escape.
        data = (json.dumps(row, ensure_ascii=False) + "\n").translate(_LINE_BREAKS)
        remaining = data.encode("utf-8", "backslashreplace")
        size = self._file.seek(0, os.SEEK_END)
        try:
            while remaining:
                remaining = remaining[self._file.write(remaining) :]
        except BaseException:
            self._file.truncate(size)
            raise

    def finish(self) -> None:
        """Drop each old row whose document has changed since, and so has a new one."""
        stale = Counter({k: n for k, n in self._unclaimed.items() if k.split("-")[1] in self._seen_ids})

        def current() -> Iterator[str]:
            with self.path.open(encoding="utf-8", newline="\n") as lines:
                for line in lines:
                    key = json.loads(line)["key"]
                    if stale[key] > 0:
                        stale[key] -= 1
                    else:
                        yield line

        os.fsync(self._file.fileno())
        if stale:
            self.close()
            write_atomically(self.path, current())

    def close(self) -> None:
        """Release the file."""
        self._file.close()

    def _lock(self) -> None:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise GistreeError(f"another batch is writing to {self.path}") from None

    def _load(self) -> None:
        whole = 0
        with self.path.open("rb") as lines:
            for line in lines:
                row = _parsed(line)
                is_ours = isinstance(row, dict) and str(row.get("key")).count("-") == 2
                is_torn = row is None and _ROW_START.startswith(line[: len(_ROW_START)])
                if (is_ours or is_torn) and not line.endswith(b"\n"):
                    self._file.truncate(whole)
                    return
                if not is_ours:
                    raise OptionError(
                        f"{self.path} is not the output of a batch: remove it, or choose another -o"
                    )
                if not row["key"].startswith(self._settings):
                    raise OptionError(
                        f"{self.path} was made with other options: remove it, or choose another -o"
                    )
                self._unclaimed[row["key"]] += 1
                if "error" in row:
                    self._failed.add(row["key"])
                whole += len(line)


def _parsed(line: bytes) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None
