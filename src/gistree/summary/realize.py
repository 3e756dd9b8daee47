"""Writes out the kept units of a plan, and mends capitals, stops and quotation marks at the cuts."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from gistree.document import Document, Span
from gistree.summary.plan import HOST, REST, Plan, Replacement, Unit
from gistree.summary.result import Piece, Reason
from gistree.summary.rules.lexicon import ATTACHED
from gistree.summary.rules.quotations import Quotations

_FINISHED = re.compile(r"""[.!?…:;,。！？؟।][\s"'”’»)\]」]*(?:\[\w+\])*$""")
_RESTRICTIVE = re.compile(r"(?:,\s+)?that\s(?!is\b)")
_FIRST_WORD = re.compile(r"\w+")
_ROLES = {
    "contingency-condition": "condition of",
    "attribution-positive": "source of",
    "attribution-negative": "source of",
    "adversative-concession": "qualification of",
    "adversative-antithesis": "qualification of",
}


def realize(doc: Document, plan: Plan, kept: Collection[int]) -> tuple[str, tuple[Piece, ...]]:
    """The summary's text, and its pieces in order."""
    chosen = set(kept)
    replacements = {
        replacement.token: replacement
        for replacement in plan.replacements
        if replacement.unit in chosen and chosen.isdisjoint(replacement.unless)
    }
    quotations = Quotations(doc.source)
    in_order = (plan.units[index] for index in sorted(chosen))
    statements = [list(units) for _, units in groupby(in_order, key=lambda unit: unit.sentence)]
    joints = {plan.units[index] for index in plan.joints}
    statements = [units[units[0] in joints :] for units in statements]
    parts: list[str] = []
    pieces: list[Piece] = []
    for index, units in enumerate(statements):
        own = [piece for run in _runs(units) for piece in _pieces(doc, run, replacements)]
        text = write_sentence(doc, doc.sentences[units[0].sentence], own)
        before = statements[index - 1][-1] if index else None
        after = statements[index + 1][0] if index + 1 < len(statements) else None
        start, end = doc.tokens[units[0].start].start, doc.tokens[units[-1].end - 1].end
        opened, unclosed = quotations.around(start), quotations.around(end)
        if opened and (before is None or before.end != units[0].start):
            text = opened.opener + text
        if unclosed and (after is None or after.start != units[-1].end):
            text += unclosed.closer
        parts += [text, "" if after is None else _separator(doc, text, units[-1], after)]
        pieces += own
    return "".join(parts), tuple(pieces)


def _runs(units: list[Unit]) -> list[list[Unit]]:
    runs: list[list[Unit]] = []
    for unit in units:
        if runs and runs[-1][-1].end == unit.start:
            runs[-1].append(unit)
        else:
            runs.append([unit])
    return runs


def _pieces(doc: Document, run: list[Unit], replacements: dict[int, Replacement]) -> Iterator[Piece]:
    start, end = doc.tokens[run[0].start].start, doc.tokens[run[-1].end - 1].end
    for token in range(run[0].start, run[-1].end):
        if token in replacements:
            pronoun, name = doc.tokens[token], replacements[token].antecedent
            if before := doc.text[start : pronoun.start].rstrip():
                yield Piece(start, start + len(before), None, doc.source.page(start))
            yield Piece(*name, Span(pronoun.start, pronoun.end), doc.source.page(name.start))
            start = doc.tokens[token + 1].start if token + 1 < run[-1].end else end
    if start < end:
        yield Piece(start, end, None, doc.source.page(start))


def write_sentence(doc: Document, sentence: Span, pieces: Sequence[Piece]) -> str:
    """The text of one sentence from its pieces, with a capital and a final stop if the cuts took them."""
    parts: list[str] = []
    position = -1
    for piece in pieces:
        start, end = piece.replaces or (piece.start, piece.end)
        text = _name(doc, piece, piece.replaces) if piece.replaces else doc.text[start:end]
        if parts and start != position and _RESTRICTIVE.match(text):
            # The comma closed the aside that was cut: "policies, including X, that help".
            parts[-1], text, start = parts[-1].rstrip(","), text.lstrip(", "), start + text.index("that")
        attached = start == position or (text[0] in ATTACHED and not doc.text[start - 1].isspace())
        if parts and text == "." and parts[-1].endswith("."):
            continue
        parts.append(text if attached else " " + text)
        position = end
    text = " ".join("".join(parts).split())
    tokens = doc.tokens_in(sentence)
    first, last = (piece.replaces or Span(piece.start, piece.end) for piece in (pieces[0], pieces[-1]))
    if first.start > doc.tokens[tokens[0]].start:
        text = text.lstrip(ATTACHED + " ") or text
        # A name in lower case, such as a program's, is written that way.
        is_name = doc.tokens[doc.tokens_in(first).start].pos == "PROPN"
        text = text if is_name or doc.text_of(sentence).islower() else _capitalized(text)
    if last.end < doc.tokens[tokens[-1]].end and not _FINISHED.search(text[-40:]):
        text += "."
    return text


def _name(doc: Document, piece: Piece, pronoun: Span) -> str:
    """The name that stands in for a pronoun, with the pronoun's capital and its possessive sense."""
    name = doc.text[piece.start : piece.end]
    if doc.text[pronoun.start].isupper():
        name = _capitalized(name)
    elif _has_only_opening_capital(doc, piece):
        name = name[0].lower() + name[1:]
    token = doc.tokens[doc.tokens_in(pronoun).start]
    if token.tag != "PRP$" and doc.text_of(pronoun).lower() not in ("its", "their"):
        return name
    return name + ("'" if name.endswith("s") and doc.text_of(pronoun).lower() == "their" else "'s")


def _has_only_opening_capital(doc: Document, piece: Piece) -> bool:
    """Whether a phrase starts with "The", or with a common word that opened its sentence."""
    tokens = [doc.tokens[token] for token in doc.tokens_in(Span(piece.start, piece.end))]
    word = doc.text_of(tokens[0])
    return word == "The" or (word.istitle() and all(token.pos != "PROPN" for token in tokens))


def _capitalized(text: str) -> str:
    """With a capital, unless the first word has a case of its own, like "iPhone"."""
    first = _FIRST_WORD.search(text)
    if first is None or not first.group().islower() or not first.group().isalpha():
        return text
    return text[: first.start()] + text[first.start()].upper() + text[first.start() + 1 :]


def _separator(doc: Document, text: str, last: Unit, following: Unit) -> str:
    """What parts two sentences. One without a final stop, such as a heading, must not run into the next."""
    gap = (
        doc.text[doc.tokens[last.end - 1].end : doc.tokens[following.start].start]
        if last.end == following.start
        else "\n"
    )
    if not gap and not text[-1].isascii():
        return ""
    return " " if "\n" not in gap or _FINISHED.search(text[-40:]) else "\n"


def explain(doc: Document, plan: Plan, kept: Collection[int]) -> tuple[Reason, ...]:
    """Why parts of a summary had to stay: what the plan required, and what no cut was allowed to touch."""
    chosen = set(kept)

    def span(unit: int) -> Span:
        return Span(doc.tokens[plan.units[unit].start].start, doc.tokens[plan.units[unit].end - 1].end)

    reasons = [
        Reason(span(option), reason, span(unit))
        for unit, options, reason in (*plan.requirements, *plan.preferences)
        if unit in chosen and reason not in (REST, HOST)
        for option in options
        if option in chosen
    ]
    tokens = {token: plan.units[unit].sentence for unit in chosen for token in range(*plan.units[unit][:2])}
    for node in doc.tree:
        if node.relation in _ROLES and node.nuclearity in ("NS", "SN"):
            left = Span(doc.edus[node.start].start, doc.edus[node.split - 1].end)
            right = Span(doc.edus[node.split].start, doc.edus[node.end - 1].end)
            first, second = doc.tokens_in(left), doc.tokens_in(right)
            if (
                first
                and second
                and tokens.get(first[-1], -1) == tokens.get(second[0]) == tokens.get(second[-1])
            ):
                satellite, nucleus = (right, left) if node.nuclearity == "NS" else (left, right)
                reasons.append(Reason(satellite, _ROLES[node.relation], nucleus))
    return tuple(reasons)
