"""Sentences from a boundary tagger, and EDUs from a semi-Markov CRF."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from gistree.analysis.features import bounds, bucket, ranges, stacked
from gistree.network.pieces import KINDS, Array, Words
from gistree.network.runtime import Network

LONGEST_SENTENCE = 400
"""In tokens. A longer one is split at its likeliest boundaries."""

_LONGEST_UNPUNCTUATED = 30
_UNLIKELY_EDU = -5.0
_FULL_STOPS = frozenset("。！？।॥؟۔")
_STOPS = frozenset(".!?")
_INLINE_LABEL = re.compile(r"(?:^| )(?:\( ?(?:\d{1,2}|[A-Za-z]|[ivx]{2,4}) ?\)|[:.] \d \.)$")
_TRAILING = frozenset(".,;:!?)]}”」』）%") | _FULL_STOPS


def find_sentences(words: Words, logits: Array) -> Array:
    """Whether each token opens a sentence."""
    logits = logits.copy()
    texts = words.texts
    for index in np.flatnonzero(logits > 0).tolist():
        glued = not words.spaced[index] and not (texts[index - 1][-1] in _STOPS and texts[index].istitle())
        if glued or texts[index] in _TRAILING or _after_label(texts[max(index - 4, 0) : index]):
            logits[index] = -np.inf
    for index in np.flatnonzero(words.opens_block & (words.kinds == KINDS.index("item"))).tolist():
        logits[index + 1 : _marker_end(words, index) + 1] = -np.inf
    opens: Array = (logits > 0) | words.opens_block
    # The network reads English, so it cannot know the stops of other scripts.
    for index in (index for index, text in enumerate(texts) if text in _FULL_STOPS):
        following = index + 1
        while following < min(len(texts), index + 4) and texts[following] in _TRAILING:
            following += 1
        opens[following : following + 1] = True
    _split_long(words, logits, opens)
    return opens


def _after_label(before: Sequence[str]) -> bool:
    """Whether these tokens end in the label of an item inside a paragraph, as in "as follows: (1)"."""
    return _INLINE_LABEL.search(" ".join(before)) is not None


def _marker_end(words: Words, start: int) -> int:
    """The first token after a list marker such as "3." or "b)", which may be several tokens."""
    end = start + 1
    while end < min(len(words), start + 4) and not words.spaced[end]:
        end += 1
    return end


def _split_long(words: Words, logits: Array, opens: Array) -> None:
    """Break up what is too long to parse, and run-on speech that has no punctuation to go by."""
    pending = list(zip(*bounds(opens), strict=True))
    while pending:
        start, end = pending.pop()
        length = end - start
        if length <= _LONGEST_UNPUNCTUATED:
            continue
        if length > LONGEST_SENTENCE or _TRAILING.isdisjoint(text[0] for text in words.texts[start:end]):
            inner = slice(start + length // 5, end - length // 5)
            split = inner.start + int(np.argmax(logits[inner] - 100 * ~words.spaced[inner]))
            opens[split] = True
            pending += [(start, split), (split, end)]


def span_inputs(cuts: Array, opens_sentence: Array) -> tuple[Array, Array, Array, Array, Array]:
    """Every possible EDU, given the tokens `cuts` at which one may start.

    Returns each stretch's first and last token, then each EDU's first and last stretch, and its features.
    """
    ends = np.append(cuts[1:], len(opens_sentence))
    starts, limits = bounds(opens_sentence[cuts])
    firsts, lasts = ranges(np.arange(len(cuts)), np.repeat(limits, limits - starts))
    return cuts, ends - 1, firsts, lasts, stacked(bucket(ends[lasts] - cuts[firsts]))


def find_edus(network: Network, states: Array, logits: Array, opens_sentence: Array) -> Array:
    """Whether each token opens an EDU. Boundaries that the tagger all but rules out are not searched."""
    opens: Array = opens_sentence.copy()
    sentence_starts = np.flatnonzero(opens_sentence)
    for start, end in pairwise([*sentence_starts[::100], len(opens)]):
        part = slice(start, end)
        cuts = np.flatnonzero(opens_sentence[part] | (logits[part] > _UNLIKELY_EDU))
        inputs = span_inputs(cuts, opens_sentence[part])
        firsts, lasts = inputs[2:4]
        scores = network.run("spans", states[part], *inputs)[0] + logits[part][cuts][firsts]
        spans = zip(firsts.tolist(), (lasts + 1).tolist(), strict=True)
        opens[start + cuts[best_segmentation(len(cuts), dict(zip(spans, scores.tolist(), strict=True)))]] = (
            True
        )
    return opens


def best_segmentation(size: int, scores: Mapping[tuple[int, int], float]) -> Sequence[int]:
    """The starts of the spans that tile [0, size) with the highest sum: semi-Markov Viterbi.

    `scores` lists the allowed (start, end) spans in order of start. Linear in their number.
    Sarawagi and Cohen 2004.
    """
    best = [0.0] + [-np.inf] * size
    back = [0] * (size + 1)
    for (start, end), score in scores.items():
        if best[start] + score > best[end]:
            best[end], back[end] = best[start] + score, start
    starts = []
    while size:
        size = back[size]
        starts.append(size)
    return starts[::-1]
