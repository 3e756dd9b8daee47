"""One budget for several texts, such as those that a search has retrieved."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from gistree.api.summarizing import fulfil
from gistree.document import Block, Source, Span
from gistree.errors import BudgetError
from gistree.readers import as_source
from gistree.summary.budget import Budget, Limit
from gistree.summary.keep import occurrences
from gistree.summary.problem import sentences_at
from gistree.summary.result import Summary
from gistree.summary.selection import Request

_GAP = "\n\n"


def summarize_together(texts: Sequence[str], request: Request) -> list[Summary | None]:
    """A summary of each text, or None for one that earns no room. Their sizes add up to at most the budget.

    A summary of all the texts as one decides the shares. Then each is summarized alone, so that no pronoun
    is ever read as pointing into another text. A phrase to keep that no text has is passed over.
    """
    starts = list(accumulate((len(text) + len(_GAP) for text in texts), initial=0))
    blocks = (
        Block(start + block.start, start + block.end, block.kind)
        for start, text in zip(starts, texts, strict=False)
        for block in as_source(text).blocks
    )
    joined = Source(_GAP.join(texts), tuple(blocks))
    keep = tuple(phrase for phrase in request.keep if any(occurrences(text, phrase) for text in texts))
    whole = fulfil(joined, replace(request, keep=keep))
    limit = request.budget.limit(joined.text)

    kept: list[list[str]] = [[] for _ in texts]
    sentences: list[set[int]] = [set() for _ in texts]
    for piece in whole.pieces:
        place = piece.replaces or Span(piece.start, piece.end)
        index = bisect_right(starts, place.start) - 1
        kept[index].append(joined.text[piece.start : piece.end])
        sentences[index].update(sentences_at(whole.document, place))
    excerpts = [" ".join(" ".join(parts).split()) for parts in kept]
    shares = [
        len(found) if limit.kind == "sentences" else limit.count(excerpt)
        for found, excerpt in zip(sentences, excerpts, strict=True)
    ]
    phrases: list[list[str]] = [[] for _ in texts]
    for phrase in keep:
        holders = (
            i for pool in (excerpts, texts) for i, text in enumerate(pool) if occurrences(text, phrase)
        )
        phrases[next(holders)].append(phrase)

    order = sorted((i for i in range(len(texts)) if kept[i] or phrases[i]), key=lambda i: not phrases[i])
    summaries: list[Summary | None] = [None] * len(texts)
    left, promised = limit.capacity, sum(shares[index] for index in order)
    for index in order:
        promised -= shares[index]
        own = replace(request, keep=tuple(phrases[index]))
        summaries[index] = summary = _within(texts[index], own, limit, left - promised, left)
        left -= 0 if summary is None else _size(summary, limit)
    return summaries


def _within(text: str, request: Request, limit: Limit, share: int, most: int) -> Summary | None:
    """A summary of one text within its share or, if none fits that, the shortest within `most`."""

    def budget(amount: float) -> Budget:
        return Budget("sentences" if limit.kind == "sentences" else "tokens", max(0, amount), limit.count)

    try:
        return fulfil(text, replace(request, budget=budget(share)))
    except BudgetError as error:
        if error.minimum <= most:
            return fulfil(text, replace(request, budget=budget(error.minimum)))
        if request.keep:
            raise limit.error(limit.capacity - most + int(error.minimum)) from None
        return None


def _size(summary: Summary, limit: Limit) -> int:
    if limit.kind != "sentences":
        return limit.count(summary.text)
    places = (piece.replaces or Span(piece.start, piece.end) for piece in summary.pieces)
    return len({sentence for place in places for sentence in sentences_at(summary.document, place)})
