"""For a long text and a small budget, a cheap pass over all of it picks the passages worth analysing."""

import math
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from gistree.document import Block, Document, Source, Span
from gistree.metrics.stemmer import stem
from gistree.summary.budget import Limit, count_words
from gistree.summary.plan import Plan, Requirement

LONG_TEXT = 50_000
"""Up to this many words, a text is always analysed whole."""
WINDOW = 2400
MARGIN = 500
"""Characters read on each side of a passage, for what its sentences refer to and what denies them."""
MIN_WINDOWS = 40
WORDS_FOR_A_WINDOW = 16
"""One window is read for every so many words of the budget."""
OPENING_WINDOWS = 5

_WORD = re.compile(r"\w+")
_SPACE = re.compile(r"\s")


def choose_passages(text: str, limit: Limit, query: str | None, keep: Sequence[Span]) -> list[Span] | None:
    """The stretches to summarize from, in order and apart, or None if the whole text should be analysed."""
    words = limit.words
    wanted = max(MIN_WINDOWS, words // WORDS_FOR_A_WINDOW)
    size = math.ceil(len(text) / WINDOW)
    if 2 * wanted > size or count_words(text) <= LONG_TEXT:
        return None
    bags = [_bag(text[start : start + WINDOW]) for start in range(0, len(text), WINDOW)]
    spread = Counter(word for bag in bags for word in bag)
    rarity = {word: math.log((size + 1) / count) for word, count in spread.items()}
    if asked := [word for word in _bag(query or "") if word in rarity]:
        scores = [sum(rarity[word] * bag[word] / (bag[word] + 1.2) for word in asked) for bag in bags]
        chosen = {0}
    else:
        # A word marks the subject if it recurs across the text without being everywhere.
        subject = {word: math.log(count) * min(1.0, rarity[word]) for word, count in spread.items()}
        scores = [sum(map(subject.__getitem__, bag)) for bag in bags]
        chosen = {*range(OPENING_WINDOWS), size - 1}
    best = sorted(range(size), key=scores.__getitem__, reverse=True)
    chosen.update([window for window in best if window not in chosen][: wanted - len(chosen)])
    # Windows overlap, so that a sentence across a boundary lies whole in one of them.
    windows = [Span(window * WINDOW, (window + 1) * WINDOW) for window in chosen]
    return _merged([_widened(text, span, MARGIN // 2) for span in (*windows, *keep)], 3 * MARGIN)


def with_margins(source: Source, passages: Sequence[Span]) -> Source:
    """The same text, with blocks only in and around the passages."""
    blocks = []
    for start, end in (_widened(source.text, passage, MARGIN) for passage in passages):
        first = bisect_right(source.blocks, start, key=lambda block: block.end)
        last = bisect_left(source.blocks, end, key=lambda block: block.start)
        blocks += [Block(max(start, b.start), min(end, b.end), b.kind) for b in source.blocks[first:last]]
    return replace(source, blocks=tuple(blocks))


def confine(doc: Document, plan: Plan, passages: Sequence[Span]) -> Plan:
    """Bar the margins, and whatever leans on another passage: the text between was not analysed."""

    def passage_of(span: Span) -> int | None:
        index = bisect_right(passages, span.start, key=lambda passage: passage.start) - 1
        return index if index >= 0 and span.end <= passages[index].end else None

    homes = [passage_of(doc.sentences[unit.sentence]) for unit in plan.units]
    barred = [index for index, home in enumerate(homes) if home is None]
    barred += [swap.unit for swap in plan.replacements if passage_of(swap.antecedent) != homes[swap.unit]]
    nearby = (
        need._replace(options=tuple(option for option in need.options if homes[option] == homes[need.unit]))
        for need in plan.requirements
    )
    return replace(plan, requirements=(*nearby, *(Requirement(unit, (), "context of") for unit in barred)))


def _bag(text: str) -> Counter[str]:
    return Counter(map(stem, _WORD.findall(text.lower())))


def _widened(text: str, span: Span, margin: int) -> Span:
    """Wider by about `margin` on each side, and not ending inside a word of ordinary length."""

    def at_space(offset: int) -> int:
        if not 0 < offset < len(text):
            return min(max(offset, 0), len(text))
        space = _SPACE.search(text, offset, offset + 50)
        return space.start() if space else offset

    return Span(at_space(span.start - margin), at_space(span.end + margin))


def _merged(spans: list[Span], gap: int) -> list[Span]:
    merged: list[Span] = []
    for span in sorted(spans):
        if merged and span.start - merged[-1].end < gap:
            merged[-1] = Span(merged[-1].start, max(span.end, merged[-1].end))
        else:
            merged.append(span)
    return merged
