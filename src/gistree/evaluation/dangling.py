"""Counts the pronouns that a summary leaves without an antecedent."""

from bisect import bisect_right
from typing import NamedTuple

from gistree.document import Document, Mention, Span
from gistree.summary.result import Summary
from gistree.summary.rules.lexicon import PERSONAL_PRONOUNS


class PronounCounts(NamedTuple):
    """`misnamed` counts the replacements that name something other than what the pronoun meant."""

    dangling: int
    replaced: int
    misnamed: int


def pronoun_counts(summary: Summary, judge: Document) -> PronounCounts:
    """Judge a summary by the coreference of `judge`, an analysis or annotation of the same text.

    A third-person pronoun dangles if the source mentions its entity earlier by something other than a
    pronoun, and the summary does not.
    """
    kept = sorted(Span(piece.start, piece.end) for piece in summary.pieces if piece.replaces is None)
    names = {piece.replaces.start: piece for piece in summary.pieces if piece.replaces is not None}
    in_source: set[int] = set()
    in_summary: set[int] = set()
    dangling = misnamed = 0

    def start_of(mention: Mention) -> int:
        return judge.tokens[mention.head].start

    for mention in sorted(judge.mentions, key=start_of):
        start, head = start_of(mention), judge.tokens[mention.head]
        place = bisect_right(kept, start, key=lambda span: span.start)
        is_kept = place > 0 and start < kept[place - 1].end
        if name := names.get(start):
            heads = (other for other in judge.mentions if name.start <= start_of(other) < name.end)
            misnamed += all(other.entity != mention.entity for other in heads)
            in_summary.add(mention.entity)
        elif judge.text_of(head).lower() in PERSONAL_PRONOUNS:
            dangling += is_kept and mention.entity in in_source and mention.entity not in in_summary
        elif not head.tag.startswith("PRP"):
            in_source.add(mention.entity)
            if is_kept:
                in_summary.add(mention.entity)
    return PronounCounts(dangling, len(names), misnamed)
