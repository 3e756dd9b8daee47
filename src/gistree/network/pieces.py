"""From tokens to the encoder's input: word pieces, letter case and layout, in windows."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from gistree.document import BlockKind, Source
from gistree.network.tokenizer import Encode

Array = NDArray[Any]

KINDS: tuple[BlockKind, ...] = get_args(BlockKind)
SHAPES = 12
LAYOUTS = 2 * len(KINDS)

_LEFT_CONTEXT = 24
_RIGHT_CONTEXT = 3
_MOST_PIECES = 8
_MOST_CHARACTERS = 48
_PLAIN_QUOTES = str.maketrans("“”„«»‘’", '"""""\'\'')


@dataclass(frozen=True)
class Words:
    """All that the network sees of a text, one entry for each token."""

    texts: Sequence[str]
    spaced: Array
    """Whether white space comes before it."""
    opens_block: Array
    kinds: Array
    """Its block's kind, as an index into `KINDS`."""

    @classmethod
    def of(cls, source: Source, starts: Array, ends: Array) -> "Words":
        """From each token's offsets."""
        text = source.text
        blocks = np.searchsorted([block.start for block in source.blocks], starts, side="right") - 1
        return cls(
            texts=[text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)],
            spaced=np.append(True, starts[1:] > ends[:-1]),
            opens_block=np.append(True, blocks[1:] != blocks[:-1]),
            kinds=np.array([KINDS.index(block.kind) for block in source.blocks])[blocks],
        )

    def __len__(self) -> int:
        return len(self.texts)


class Window(NamedTuple):
    """One run of the encoder."""

    pieces: Array
    shapes: Array
    layouts: Array
    firsts: Array
    """Where in `pieces` each word that the window answers for starts."""


def windows(words: Words, encode: Encode, size: int) -> list[Window]:
    """Cover the words, in order, with windows that end where a sentence probably does.

    A window answers for at most `size` pieces, and reads some context on each side.
    """
    written = [" " + text if space else text for text, space in zip(words.texts, words.spaced, strict=True)]
    distinct = list(dict.fromkeys(written))
    split = dict(zip(distinct, word_pieces(distinct, encode), strict=True))
    shape = {word: shape_of(word) for word in distinct}
    counts = np.array([len(split[word]) for word in written])
    offsets = np.r_[0, counts.cumsum()]
    pieces = np.fromiter(chain.from_iterable(map(split.__getitem__, written)), np.int64)
    shapes = np.repeat([shape[word] for word in written], counts)
    layouts = np.repeat(2 * words.kinds, counts)
    layouts[offsets[:-1][words.opens_block]] += 1

    opening, closing = encode("").ids
    after_stop = np.r_[False, [text in (".", "?", "!") for text in words.texts[:-1]]].astype(bool)
    breaks = words.opens_block | (after_stop & words.spaced)
    result = []
    start = 0
    while start < len(words):
        end = _window_end(offsets, breaks, start, size)
        left = max(offsets[start] - _LEFT_CONTEXT, 0)
        clean = end == len(words) or breaks[end]
        part = slice(left, offsets[end] + (_RIGHT_CONTEXT if clean else _LEFT_CONTEXT))
        result.append(
            Window(
                np.concatenate(([opening], pieces[part], [closing])),
                np.concatenate(([0], shapes[part], [0])),
                np.concatenate(([0], layouts[part], [0])),
                offsets[start:end] - left + 1,
            )
        )
        start = end
    return result


def word_pieces(words: Sequence[str], encode: Encode) -> list[list[int]]:
    """At least one piece for each word, and only the first few of a very long one."""
    blank = encode("_", add_special_tokens=False).ids
    plain = (
        word[:_MOST_CHARACTERS].translate(_PLAIN_QUOTES).encode(errors="replace").decode() for word in words
    )
    return [encode(word, add_special_tokens=False).ids[:_MOST_PIECES] or blank for word in plain]


def _window_end(offsets: Array, breaks: Array, start: int, size: int) -> int:
    limit = int(np.searchsorted(offsets, offsets[start] + size, side="right")) - 1
    if limit == len(breaks):
        return limit
    earliest = start + (limit - start + 2) // 3
    found = np.flatnonzero(breaks[earliest : limit + 1])
    return earliest + int(found[-1]) if len(found) else limit


def shape_of(written: str) -> int:
    word = written.lstrip(" ")
    cases = (word.islower(), word.istitle(), word.isupper(), word[0].isalpha(), word[0].isdigit(), True)
    return 2 * cases.index(True) + (word != written)
