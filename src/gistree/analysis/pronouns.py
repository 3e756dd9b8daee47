"""Mentions, entities and each pronoun's antecedent, from the antecedent probabilities."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from gistree.analysis.antecedents import PRONOUN_CLASS, THIRD_PERSON
from gistree.document import Link, Mention, Pronoun, Span, Token
from gistree.network.pieces import Array

DEMONSTRATIVES = frozenset({"this", "that", "these", "those"})

_KEPT_LINKS = 6
_LEAST_LINK = 0.01
_IN_PHRASE = frozenset({"det", "amod", "compound", "flat", "nummod", "nmod", "goeswith"})
_OUTSIDE_CLAUSE = frozenset({"punct", "mark", "cc", "conj", "parataxis", "discourse"})
_PROPER_NAME_BONUS = 3.0
_REFERS_TO_NOTHING = 0.8


class _Reading(NamedTuple):
    """What one mention is taken to mean."""

    entity: int
    sureness: float
    """Probability that it belongs with the earlier mentions of that entity."""
    name: Link | None


def pronoun_heads(texts: Sequence[str], pos: Sequence[str]) -> list[int]:
    """The tokens that are mentions whatever the tagger says, so that no pronoun goes unexamined."""
    return [
        index
        for index, word in enumerate(map(str.lower, texts))
        if (word in DEMONSTRATIVES and pos[index] == "PRON")
        or (word in THIRD_PERSON and _is_personal(texts[index], pos[index]))
    ]


def _is_personal(text: str, pos: str) -> bool:
    """A third-person pronoun, unless it is "IT" or the like, used as a noun."""
    return text.lower() in THIRD_PERSON and (pos == "PRON" or not text.isupper())


def resolve(
    texts: Sequence[str],
    tokens: Sequence[Token],
    heads: Sequence[int],
    candidates: Array,
    probabilities: Array,
    calibration: Mapping[str, Sequence[float]],
) -> tuple[tuple[Mention, ...], tuple[Pronoun, ...]]:
    """Join mentions into entities from left to right, summing probability over an entity's mentions."""
    children: dict[int, list[int]] = defaultdict(list)
    for index, token in enumerate(tokens):
        children[token.head].append(index)
    best = np.argsort(-probabilities, axis=1, kind="stable")[:, :_KEPT_LINKS]
    likeliest, chances = (np.take_along_axis(table, best, 1) for table in (candidates, probabilities))
    likely = chances >= _LEAST_LINK
    in_order = map(Link._make, zip(likeliest[likely].tolist(), chances[likely].tolist(), strict=True))
    unlinked = (1 - probabilities.sum(1)).tolist()
    proper = [tokens[head].pos == "PROPN" for head in heads]
    readings: list[_Reading] = []
    mentions: list[Mention] = []
    pronouns = []
    for index, (head, count) in enumerate(zip(heads, likely.sum(1).tolist(), strict=True)):
        links = list(islice(in_order, count))
        word = texts[head].lower()
        nameless = word in PRONOUN_CLASS or word in DEMONSTRATIVES
        # A doubtful pronoun gets its best link all the same, with a probability that shows the doubt.
        personal = _is_personal(texts[head], tokens[head].pos)
        linked = personal and unlinked[index] < _REFERS_TO_NOTHING
        reading = _read(index, links, 0.0 if linked else unlinked[index], readings, proper)
        readings.append(reading if nameless else _Reading(reading.entity, reading.sureness, Link(index, 1.0)))
        span = _phrase(tokens, children, head)
        mentions.append(Mention(*span, head, reading.entity))
        pointing = word in ("former", "latter") or any(
            tokens[child].relation == "det" and texts[child].lower() in DEMONSTRATIVES
            for child in children[head]
        )
        relative = tokens[head].tag == "WDT"
        if pointing or personal or (word in DEMONSTRATIVES and not relative):
            kind = PRONOUN_CLASS.get(word, 0)
            pronouns.append(_pronoun(span, index, kind, links, reading, mentions, calibration))
    return tuple(mentions), tuple(pronouns)


def _read(
    index: int, links: Sequence[Link], unlinked: float, readings: Sequence[_Reading], proper: Sequence[bool]
) -> _Reading:
    if unlinked > 0.5:
        return _Reading(index, 1.0, None)
    mass: dict[int, float] = defaultdict(float)
    for mention, probability in links:
        mass[readings[mention].entity] += probability
    entity = max(mass, key=mass.__getitem__, default=None)
    if entity is None or mass[entity] <= unlinked:
        return _Reading(index, 1.0, None)
    votes: dict[int, float] = defaultdict(float)
    for mention, probability in links:
        if readings[mention].entity == entity and (name := readings[mention].name):
            votes[name.mention] += probability * name.probability
    if not votes:
        return _Reading(entity, mass[entity], None)
    chosen = max(votes, key=lambda name: votes[name] * (_PROPER_NAME_BONUS if proper[name] else 1))
    # A vote for another phrase counts only as far as the two are known to mean one thing.
    support = sum(
        vote * (1 if name == chosen else readings[max(name, chosen)].sureness) for name, vote in votes.items()
    )
    return _Reading(entity, mass[entity], Link(chosen, support))


def _pronoun(
    span: Span,
    index: int,
    kind: int,
    links: Sequence[Link],
    reading: _Reading,
    mentions: Sequence[Mention],
    calibration: Mapping[str, Sequence[float]],
) -> Pronoun:
    rounded = tuple(Link(mention, round(probability, 4)) for mention, probability in links)
    if reading.entity == index:
        return Pronoun(span, None, 0.0, index, rounded)
    nearest = next(link.mention for link in links if mentions[link.mention].entity == reading.entity)
    probability = calibrated(reading.sureness, kind, calibration["antecedent"])
    name = reading.name and Link(
        reading.name.mention, calibrated(reading.name.probability, kind, calibration["name"])
    )
    antecedent = mentions[nearest]
    return Pronoun(span, Span(antecedent.start, antecedent.end), probability, index, rounded, name)


def calibration_features(probability: float, kind: int) -> list[float]:
    """The log odds, then which kind of pronoun it is: a demonstrative, he or she, it, or they."""
    probability = min(max(probability, 1e-4), 1 - 1e-4)
    return [math.log(probability / (1 - probability)), kind == 0, kind in (1, 2), kind == 3, kind == 4]


def calibrated(probability: float, kind: int, weights: Sequence[float]) -> float:
    """Platt scaling, with weights fitted on documents that the network was not trained on."""
    odds = sum(w * x for w, x in zip(weights, calibration_features(probability, kind), strict=True))
    return round(1 / (1 + math.exp(-odds)), 4)


def _phrase(tokens: Sequence[Token], children: Mapping[int, list[int]], head: int) -> Span:
    """The noun phrase without its clauses, or the clause, that a word heads."""
    if not children.get(head) and tokens[head].relation != "cc":
        return Span(tokens[head].start, tokens[head].end)
    tops = [head]
    if tokens[head].relation == "cc" and (first := tokens[tokens[head].head].head) >= 0:
        tops += [first, *(child for child in children[first] if tokens[child].relation == "conj")]
    inside = list(tops)
    for top in tops:
        for child in children[top]:
            relation = tokens[child].relation.partition(":")[0]
            if relation not in _OUTSIDE_CLAUSE if tokens[top].pos == "VERB" else relation in _IN_PHRASE:
                inside.append(child)
    left, right = min(inside), max(inside)
    while left not in tops and children[left] and children[left][0] < left:
        left = children[left][0]
    while right not in tops and children[right] and children[right][-1] > right:
        right = children[right][-1]
    while left < head and tokens[left].pos == "PUNCT":
        left += 1
    while right > head and tokens[right].pos == "PUNCT":
        right -= 1
    return Span(tokens[left].start, tokens[right].end)
