"""Documents with summaries, from the train splits."""

import re
import zlib
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path

from gistree.evaluation.corpora import Row, read_corpus

OPENING = 5000
"""The characters of a document that distillation uses."""
_DATELINE = re.compile(r"^.{0,60}?\(CNN\)[ -]*")


def is_reserved(row: Row) -> bool:
    """One row in five is kept from the network, so that the summary's weights are fitted on unseen text."""
    return zlib.crc32(row.fields["id"].encode()) % 5 == 0


def read_summaries(
    data: Path, counts: Mapping[str, int], *, reserved: bool = False, after: Mapping[str, int] | None = None
) -> Iterator[Row]:
    """The first rows of each named corpus, among those reserved or among the others, `after` some."""
    for name, count in counts.items():
        rows = read_corpus(data / "summaries" / name / "train.jsonl.xz")
        skipped = after[name] if after else 0
        yield from islice((row for row in rows if is_reserved(row) == reserved), skipped, skipped + count)


def opening(text: str, characters: int) -> str:
    """The start of a text, up to the last paragraph or sentence that fits."""
    if len(text) <= characters:
        return text
    for separator in ("\n\n", ". ", " "):
        end = text.rfind(separator, characters * 2 // 3, characters)
        if end > 0:
            return text[: end + 1]
    return text[:characters]


def without_dateline(text: str) -> str:
    """A teacher misreads datelines, so they are taken off, and augmentation adds ones with known labels."""
    return _DATELINE.sub("", text)
