"""Writes out the kept units of a plan as text."""

from collections.abc import Collection

from gistree.document import Document, Span
from gistree.summary.plan import Plan
from gistree.summary.result import Piece, Reason


def realize(doc: Document, plan: Plan, kept: Collection[int]) -> tuple[str, tuple[Piece, ...]]:
    """The summary's text, and its pieces in order."""
    spans = [_span(doc, plan, unit) for unit in sorted(kept)]
    pieces = tuple(Piece(start, end, None, doc.source.page(start)) for start, end in spans)
    return " ".join(" ".join(doc.text_of(span).split()) for span in spans), pieces


def explain(doc: Document, plan: Plan, kept: Collection[int]) -> tuple[Reason, ...]:
    """Why the kept units had to stay."""
    chosen = set(kept)
    return tuple(
        Reason(_span(doc, plan, option), reason, _span(doc, plan, unit))
        for unit, options, reason in plan.requirements
        if unit in chosen
        for option in options
        if option in chosen
    )


def _span(doc: Document, plan: Plan, index: int) -> Span:
    unit = plan.units[index]
    return Span(doc.tokens[unit.start].start, doc.tokens[unit.end - 1].end)
