"""Where a sentence answers a question, by a small network that reads the two together."""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from gistree.analysis.features import stem
from gistree.network.pieces import Array, Window, shape_of, word_pieces
from gistree.network.runtime import Network
from gistree.network.tokenizer import Encode

_QUESTION_PIECES = 48
_SENTENCE_PIECES = 160
ANSWER_PIECES = _QUESTION_PIECES + _SENTENCE_PIECES + 3
"""The longest input. The words that a longer sentence loses all get the score of its end."""


def answer_inputs(question: Sequence[str], sentence: Sequence[str], encode: Encode) -> Window:
    """The pieces of both. A layout says which one a piece is in, and whether the other has its word."""
    opening, closing = encode("").ids

    def rows(words: Sequence[str], other: Sequence[str], side: int, most: int) -> tuple[Array, Array]:
        shared, pieces = set(map(stem, other)), word_pieces(words, encode)
        counts = np.array([len(word) for word in pieces])
        marks = np.repeat([(shape_of(word), side + 2 * (stem(word) in shared)) for word in words], counts, 0)
        table = np.column_stack((list(chain.from_iterable(pieces)), marks))[:most]
        return np.vstack((table, [closing, 0, side])), np.minimum(counts.cumsum() - counts, most)

    asked, _ = rows(question, sentence, 0, _QUESTION_PIECES)
    said, firsts = rows(sentence, question, 1, _SENTENCE_PIECES)
    pieces, shapes, layouts = np.vstack(([opening, 0, 0], asked, said)).T.copy()
    return Window(pieces, shapes, layouts, firsts + 1 + len(asked))


def rate_answers(
    network: Network, question: Sequence[str], sentences: Iterable[Sequence[str]]
) -> list[Array]:
    """For each token of each sentence, the log of its odds of being in the answer, up to one constant."""
    inputs = [answer_inputs(question, sentence, network.embeddings.encode) for sentence in sentences]
    return [outputs[0] for outputs in network.run_windows("answers", inputs)]
