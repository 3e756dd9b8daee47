"""Documents with reference summaries, from JSON Lines or CSV."""

import csv
import io
import json
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from gistree.errors import InputError
from gistree.files import OPENERS, decode, file_lines

TEXT_FIELDS = ("text", "article", "document")
SUMMARY_FIELDS = ("summaries", "summary", "highlights", "abstract")


class Row(NamedTuple):
    """`place` names the file and line, and `fields` is the whole record."""

    place: str
    text: str
    references: tuple[str, ...]
    fields: dict[str, Any]

    @property
    def reference_words(self) -> int:
        """The mean length of the references."""
        return max(1, round(sum(len(text.split()) for text in self.references) / len(self.references)))


def read_corpus(
    path: Path, text_field: str | None = None, summary_field: str | None = None, encoding: str | None = None
) -> list[Row]:
    """Every row of a corpus, or `InputError` naming the first bad one."""
    rows = []
    for line, record in read_records(path, encoding):
        place = f"{path}, line {line}"
        text = _field(record, [text_field] if text_field else TEXT_FIELDS, place, "--text-field")
        references = _field(
            record, [summary_field] if summary_field else SUMMARY_FIELDS, place, "--summary-field"
        )
        references = references if isinstance(references, list) else [references]
        if not _is_text(text):
            raise InputError(f"{place}: the text is empty or is not a string")
        if not references or not all(map(_is_text, references)):
            raise InputError(f"{place}: the summary is empty or is not a string or a list of strings")
        rows.append(Row(place, text, tuple(references), record))
    if not rows:
        raise InputError(f"{path}: has no rows")
    return rows


def sample(rows: Sequence[Row], size: int | None) -> list[Row]:
    """At most `size` rows, drawn with a fixed seed and kept in order."""
    if size is None or size >= len(rows):
        return list(rows)
    return [rows[index] for index in sorted(random.Random(0).sample(range(len(rows)), size))]


def hold_out(rows: Sequence[Row], share: float) -> tuple[list[Row], list[Row]]:
    """The rows to train on and those to score on. Rows with the same text stay on one side."""
    texts = list(dict.fromkeys(row.text for row in rows))
    held = set(random.Random(0).sample(texts, min(len(texts) - 1, max(1, round(share * len(texts))))))
    return [row for row in rows if row.text not in held], [row for row in rows if row.text in held]


def read_records(path: Path, encoding: str | None = None) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each record of a JSON Lines, CSV or TSV file, which may be compressed, with its first line."""
    suffixes = [suffix.lower() for suffix in path.suffixes]
    data = b"".join(file_lines(path))
    try:
        content = decode(data, encoding)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    tabular = {".csv", ".tsv"}.intersection(suffixes[-2 if path.suffix.lower() in OPENERS else -1 :])
    return _table(path, content) if tabular else _json_lines(path, content)


def _json_lines(path: Path, content: str) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, line in enumerate(content.split("\n"), 1):
        if line.strip():
            try:
                record = json.loads(line)
            except (ValueError, RecursionError) as error:
                raise InputError(f"{path}, line {number}: not JSON: {getattr(error, 'msg', error)}") from None
            if not isinstance(record, dict):
                raise InputError(f"{path}, line {number}: not a JSON object")
            yield number, record


def _table(path: Path, content: str) -> Iterator[tuple[int, dict[str, Any]]]:
    # The module's own limit on a cell, 128 KB, is less than a long document.
    csv.field_size_limit(max(csv.field_size_limit(), len(content)))
    delimiter = max(",;\t", key=content.partition("\n")[0].count)
    reader = csv.reader(io.StringIO(content), delimiter=delimiter, strict=True)
    line = 1
    try:
        names = [name.strip() for name in next(reader, [])]
        line = reader.line_num + 1
        for cells in reader:
            if any(cells):
                if len(cells) != len(names):
                    raise csv.Error(f"has {len(cells)} cells, and the header has {len(names)}")
                yield line, dict(zip(names, cells, strict=True))
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {line}: {error}") from None


def _field(record: dict[str, Any], names: Sequence[str], place: str, option: str) -> Any:
    for name in names:
        if name in record:
            return record[name]
    raise InputError(
        f"{place}: no field {names[0]!r} among {list(record)[:10]}: name the field with {option}"
    )


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip())
