"""Checks on the EDUs and sentences that a caller brings."""

import operator
from collections.abc import Iterable, Sequence
from dataclasses import replace

from gistree.document import Block, Source, Span
from gistree.errors import OptionError

Offsets = Iterable[Sequence[int]]


def checked_spans(text: str, pairs: Offsets | None, name: str) -> tuple[Span, ...] | None:
    """The pairs as spans of `text`, which must be in order, apart and not blank."""
    if pairs is None:
        return None
    try:
        spans = tuple(Span(operator.index(start), operator.index(end)) for start, end in pairs)
    except (TypeError, ValueError):
        raise OptionError(f"{name} must be (start, end) pairs of character offsets into the text") from None
    if not spans and text.strip():
        raise OptionError(f"{name} is empty, but the text is not")
    reached = 0
    for index, (start, end) in enumerate(spans):
        if not 0 <= start < end <= len(text):
            fault = f"is not a span of the text, which has {len(text)} characters"
        elif start < reached:
            fault = "starts before the one before it ends"
        elif text[start:end].isspace():
            fault = "holds only whitespace"
        else:
            reached = end
            continue
        raise OptionError(f"{name}[{index}] = ({start}, {end}) {fault}")
    return spans


def check_nesting(edus: Sequence[Span], sentences: Sequence[Span]) -> None:
    """Every EDU must lie in a sentence, and every sentence must hold an EDU."""
    index = 0
    for number, sentence in enumerate(sentences):
        first = index
        while index < len(edus) and sentence.start <= edus[index].start and edus[index].end <= sentence.end:
            index += 1
        if index < len(edus) and edus[index].start < sentence.end:
            break
        if index == first:
            raise OptionError(f"sentences[{number}] = {tuple(sentence)} holds no EDU")
    if index < len(edus):
        raise OptionError(f"edus[{index}] = {tuple(edus[index])} does not lie within one sentence")


def fit_blocks(source: Source, spans: Sequence[Span]) -> Source:
    """Widen and join blocks until each span lies in one: the caller's spans outrank the layout."""
    parts = [*source.blocks, *(Block(*span, "paragraph") for span in spans)]
    blocks: list[Block] = []
    for part in sorted(parts, key=lambda part: part.start):
        if blocks and part.start < blocks[-1].end:
            blocks[-1] = blocks[-1]._replace(end=max(blocks[-1].end, part.end))
        else:
            blocks.append(part)
    return replace(source, blocks=tuple(blocks))
