"""A vector for each EDU, from word vectors that saw no discourse labels."""

import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from gistree.document import Span
from gistree.network.embeddings import static_vectors
from gistree.network.tokens import tokenize
from gistree.tiling.search import Array
from gistree.tiling.settings import Tiling
from gistree.tiling.vector_files import vectors_from_file

FREQUENCIES = Path(__file__).with_name("frequencies.tsv")

_OVERLAP_SIZE = 256
_STEM = 6
_CHUNK = 20_000


class Words:
    """The words of a document's EDUs."""

    def __init__(self, text: str, edus: Sequence[Span]) -> None:
        by_edu = [tokenize(text, *edu) or [edu] for edu in edus]
        self.text = text
        self.spans = [span for spans in by_edu for span in spans]
        self.counts = np.array([len(spans) for spans in by_edu])
        numbers: dict[str, int] = {}
        self.ids = np.array([numbers.setdefault(text[a:b], len(numbers)) for a, b in self.spans])
        self.types = list(numbers)

    def sum_by_edu(self, table: Array, rows: Array) -> Array:
        """For each EDU, the sum of `table[rows[w]]` over its words w. Memory stays bounded."""
        owners = np.repeat(np.arange(len(self.counts)), self.counts)
        sums = np.zeros((len(self.counts), table.shape[1]), np.float32)
        for start in range(0, len(rows), _CHUNK):
            edus, firsts = np.unique(owners[start : start + _CHUNK], return_index=True)
            sums[edus] += np.add.reduceat(table[rows[start : start + _CHUNK]], firsts)
        return sums


def edu_vectors(words: Words, sentences: Sequence[Span], settings: Tiling) -> Array:
    """The SIF-weighted sum of each EDU's word vectors (Arora, Liang and Ma 2017)."""
    weights = sif_weights(words.types, settings.alpha)[:, None]
    static = (
        vectors_from_file(Path(settings.vectors), words.types)
        if settings.vectors
        else static_vectors(words.types)
    )
    vectors = words.sum_by_edu(static * weights, words.ids)
    if settings.encoder:
        from gistree.network.untuned import contextual_vectors

        contextual = contextual_vectors(settings.encoder, words.text, sentences, words.spans)
        vectors = np.hstack(
            [words.sum_by_edu(contextual * weights[words.ids], np.arange(len(words.ids))), vectors]
        )
    return vectors


def without_first_component(vectors: Array) -> Array:
    """Project out the direction that the vectors have most in common."""
    rows: Array = vectors.astype(float)
    if len(rows) < rows.shape[1]:
        along = np.linalg.eigh(rows @ rows.T)[1][:, -1]
        rows -= np.outer(along, along @ rows)
    else:
        along = np.linalg.eigh(rows.T @ rows)[1][:, -1]
        rows -= np.outer(rows @ along, along)
    return rows


def overlap_vectors(words: Words, alpha: float) -> Array:
    """Hashed bags of word stems, whose cosine is word overlap in any language."""
    in_document = np.bincount(words.ids) / (len(words.ids) + 1000)
    # The shipped counts are English. The document's own counts find the common words of other languages.
    weights = np.minimum(sif_weights(words.types, alpha), 0.01 / (0.01 + in_document))
    table = np.zeros((len(words.types), _OVERLAP_SIZE), np.float32)
    for row, word in enumerate(words.types):
        stems = word if "\u3400" <= word[0] <= "\u9fff" else [word.lower()[:_STEM]] * word[0].isalnum()
        for stem in stems:
            sign, column = divmod(
                zlib.crc32(stem.encode(errors="replace")) % (2 * _OVERLAP_SIZE), _OVERLAP_SIZE
            )
            table[row, column] += (2 * sign - 1) * weights[row]
    return words.sum_by_edu(table, words.ids)


def sif_weights(words: Sequence[str], alpha: float) -> Array:
    """`a / (p(w) + a)`, with `a = (1 - alpha) / (alpha * Z)` and Z the number of word types counted."""
    frequencies = _frequencies()
    a = (1 - alpha) / (alpha * len(frequencies))
    return np.array([a / (frequencies.get(word.lower(), 0.0) + a) for word in words], np.float32)


@cache
def _frequencies() -> dict[str, float]:
    rows = (line.split("\t") for line in FREQUENCIES.read_text(encoding="utf-8").splitlines())
    counts = {word: int(count) for count, *words in rows for word in words}
    total = sum(counts.values())
    return {word: count / total for word, count in counts.items()}
