"""Salience, from the encoder's states and from counts and positions in the whole text."""

from collections.abc import Iterator, Sequence

import numpy as np

from gistree.analysis.features import bounds, bucket, numbered, stacked, stem, stretches
from gistree.network.pieces import Array, Words
from gistree.network.runtime import Network


def are_words(words: Words) -> list[bool]:
    """Whether each token is a word, and not punctuation."""
    return [text[-1].isalnum() or text[0].isalnum() for text in words.texts]


def following_words(words: Words) -> Array:
    """For each token, the next one that is not punctuation, or the last token."""
    real = np.flatnonzero(are_words(words))
    following: Array = np.append(real, len(words) - 1)[
        np.searchsorted(real, np.arange(len(words)), side="right")
    ]
    return following


def salience_inputs(
    words: Words, opens_sentence: Array, parts: Sequence[slice] = ()
) -> Iterator[tuple[Array, ...]]:
    """The head's inputs for each of these runs of whole sentences, or else for the whole text.

    They are each token's features and next word; its sentence, and each sentence's start and end; then
    the tokens sorted by stem, each stem's start and end among those, and each token's stem.
    """
    size = len(words)
    positions = np.arange(size)
    stems = numbered(map(stem, words.texts))
    following = following_words(words)
    sentences = opens_sentence.cumsum() - 1
    blocks = words.opens_block.cumsum() - 1
    columns = []
    for keys in (stems, stems * size + stems[following]):
        _, firsts, inverse, counts = np.unique(
            keys, return_index=True, return_inverse=True, return_counts=True
        )
        columns += [
            bucket(counts)[inverse] + 21 * (firsts[inverse] == positions),
            bucket(counts * 2000 // max(size, 300))[inverse],
            bucket(sentences[firsts])[inverse],
        ]
    features = stacked(
        *columns,
        bucket(sentences),
        bucket(sentences[-1] - sentences),
        20 * positions // size,
        bucket(blocks),
        bucket(sentences - sentences[words.opens_block][blocks]) + 21 * words.kinds,
        bucket(np.array(size // 8)),
    )
    for part in parts or [slice(0, size)]:
        opens = opens_sentence[part]
        _, kinds, counts = np.unique(stems[part], return_inverse=True, return_counts=True)
        yield (
            features[part],
            np.minimum(following[part], part.stop - 1) - part.start,
            opens.cumsum() - 1,
            *bounds(opens),
            np.argsort(kinds, kind="stable"),
            counts.cumsum() - counts,
            counts.cumsum(),
            kinds,
        )


def rate_salience(
    network: Network, states: Array, words: Words, opens_sentence: Array
) -> tuple[Array, Array]:
    """Each token's two chances, for its word and its pair, and each sentence's score."""
    parts = stretches(opens_sentence)
    inputs = zip(parts, salience_inputs(words, opens_sentence, parts), strict=True)
    outputs = (network.run("salience", states[part], *arrays) for part, arrays in inputs)
    of_tokens, of_sentences = map(np.concatenate, zip(*outputs, strict=True))
    return of_tokens, of_sentences
