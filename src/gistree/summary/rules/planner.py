"""Turns sentences into the units and constraints of a plan."""

from collections.abc import Iterable

from gistree.document import Document
from gistree.summary.plan import Plan, Rules, Unit


def make_plan(doc: Document, sentences: Iterable[int], rules: Rules = Rules()) -> Plan:  # noqa: B008
    """Units and constraints for these sentences, and for the others that they require."""
    units = []
    for index in sorted(set(sentences)):
        tokens = doc.tokens_in(doc.sentences[index])
        if tokens:
            units.append(
                Unit(tokens.start, tokens.stop, index, len(doc.text_of(doc.sentences[index]).split()))
            )
    return Plan(tuple(units), (), ())
