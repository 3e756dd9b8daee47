"""The word-piece table. Training leaves it frozen, so it has seen no labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from gistree.network.pieces import Array, word_pieces
from gistree.network.tokenizer import Encode, encoder_of

SHIPPED = Path(__file__).parent / "weights"


@dataclass(frozen=True)
class Embeddings:
    encode: Encode
    table: Array
    """int8, one row for each piece."""
    scales: Array

    def lookup(self, pieces: Array) -> Array:
        vectors: Array = self.table[pieces] * self.scales[pieces, None]
        return vectors


@cache
def load_embeddings(folder: Path) -> Embeddings:
    return Embeddings(
        encoder_of(Tokenizer.from_file(str(folder / "tokenizer.json"))),
        np.asarray(np.load(folder / "embeddings.npy", mmap_mode="r")),
        np.load(folder / "scales.npy"),
    )


def static_vectors(words: Sequence[str]) -> Array:
    """For each word, the mean of its pieces' vectors in the shipped table."""
    embeddings = load_embeddings(SHIPPED)
    if not words:
        return np.zeros((0, embeddings.table.shape[1]), np.float32)
    pieces = word_pieces(words, embeddings.encode)
    counts = np.array([len(word) for word in pieces])
    vectors = embeddings.lookup(np.fromiter(chain.from_iterable(pieces), np.int64))
    means: Array = np.add.reduceat(vectors, counts.cumsum() - counts) / counts[:, None].astype(np.float32)
    return means
