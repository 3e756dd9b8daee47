"""Word vectors in the text format of GloVe, word2vec and fastText."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from gistree.errors import InputError
from gistree.tiling.search import Array


def vectors_from_file(path: Path, words: Sequence[str]) -> Array:
    """The vector of each word as written, or else in lower case, or else zeros."""
    try:
        size, offsets = _index(path.resolve(), path.stat().st_mtime_ns)
        vectors = np.zeros((len(words), size), np.float32)
        with path.open("rb") as stream:
            for row, word in enumerate(words):
                forms = (form.encode(errors="replace") for form in (word, word.lower()))
                offset = next((offsets[form] for form in forms if form in offsets), None)
                if offset is not None:
                    stream.seek(offset)
                    vectors[row] = _numbers(stream.readline().split()[1:], size)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except ValueError:
        raise InputError(
            f"{path}: not a GloVe or word2vec text file: each line must be a word and its vector"
        ) from None
    if not vectors.any():
        raise InputError(f"{path}: has a vector for none of the text's words")
    return vectors


@lru_cache(maxsize=1)
def _index(path: Path, _modified: int) -> tuple[int, dict[bytes, int]]:
    """The length of a vector, and where each word's line starts. Only the lines needed are ever parsed."""
    offsets: dict[bytes, int] = {}
    with path.open("rb") as stream:
        first = stream.readline().removeprefix(b"\xef\xbb\xbf")
        if not (len(first.split()) == 2 and all(field.isdigit() for field in first.split())):
            stream.seek(-len(first), 1)
        position, size = stream.tell(), 0
        for line in stream:
            if not size:
                fields = line.split()[1:]
                size = len(_numbers(fields, len(fields)))
            offsets.setdefault(line[: line.find(b" ")], position)
            position += len(line)
    return size, offsets


def _numbers(fields: list[bytes], size: int) -> Array:
    # A few of GloVe's "words" hold spaces, so the numbers are counted from the end.
    numbers = np.array([float(field) for field in fields[-size:]])
    if not size or len(numbers) != size or not (abs(numbers) < 1e15).all():
        raise ValueError
    return numbers
