"""Mentions, entities and each pronoun's antecedent, from the antecedent probabilities."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress, count, pairwise
from typing import NamedTuple

import numpy as np

from gistree.analysis.antecedents import PRONOUN_CLASS, THIRD_PERSON
from gistree.analysis.chains import Chains
from gistree.document import Link, Mention, Pronoun, Span, Token
from gistree.network.labels import DEPENDENCIES
from gistree.network.pieces import Array

DEMONSTRATIVES = frozenset({"this", "that", "these", "those"})

_POINTERS = THIRD_PERSON | DEMONSTRATIVES
_KEPT_LINKS = 6
_LEAST_LINK = 0.01
_MODIFIERS = ("det", "amod", "compound", "flat", "nummod", "nmod", "goeswith")
_LINKERS = ("punct", "mark", "cc", "conj", "parataxis", "discourse")
_IN_PHRASE = frozenset(name for name in DEPENDENCIES if name.partition(":")[0] in _MODIFIERS)
_IN_CLAUSE = frozenset(name for name in DEPENDENCIES if name.partition(":")[0] not in _LINKERS)
_PROPER_NAME_BONUS = 3.0
_REFERS_TO_NOTHING = 0.8

_Link = tuple[int, float]
"""A `Link` that is cheaper to make. Most never reach the document."""


class _Reading(NamedTuple):
    """What one mention is taken to mean."""

    entity: int
    name: _Link | None


def pronoun_heads(texts: Sequence[str], pos: Sequence[str]) -> list[int]:
    """The tokens that are mentions whatever the tagger says, so that no pronoun goes unexamined."""
    return [
        index
        for index in compress(count(), map(_POINTERS.__contains__, map(str.lower, texts)))
        if pos[index] == "PRON" or _is_personal(texts[index], pos[index])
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
) -> tuple[tuple[Mention, ...], tuple[Pronoun, ...]]:
    """Join mentions into entities from left to right, summing probability over an entity's mentions."""
    children: list[list[int]] = [[] for _ in range(len(tokens) + 1)]
    for index, token in enumerate(tokens):
        children[token.head].append(index)
    unlinked = (1 - probabilities.sum(1)).tolist()
    proper = [tokens[head].pos == "PROPN" for head in heads]
    pointed_at = {
        tokens[index].head
        for index in compress(count(), map(DEMONSTRATIVES.__contains__, map(str.lower, texts)))
        if tokens[index].relation == "det"
    }
    chains = Chains(candidates, probabilities)
    readings: list[_Reading] = []
    mentions: list[Mention] = []
    pronouns = []
    for index, (head, links) in enumerate(zip(heads, _likely_links(candidates, probabilities), strict=True)):
        chains.advance()
        word = texts[head].lower()
        nameless = word in PRONOUN_CLASS or word in DEMONSTRATIVES
        # A doubtful pronoun gets its best link all the same, with a probability that shows the doubt.
        personal = nameless and _is_personal(texts[head], tokens[head].pos)
        pointing = head in pointed_at or word in ("former", "latter")
        linked = personal and unlinked[index] < _REFERS_TO_NOTHING
        entity = _entity(index, links, 0.0 if linked else unlinked[index], readings)
        name = _name(entity, links, readings, proper, chains) if nameless or pointing else None
        readings.append(_Reading(entity, name if nameless else (index, 1.0)))
        mentions.append(Mention(*_phrase(tokens, children, head), head, entity))
        if pointing or personal or (word in DEMONSTRATIVES and tokens[head].tag != "WDT"):
            pronouns.append(_pronoun(links, name, mentions, chains))
    return tuple(mentions), tuple(pronouns)


def _likely_links(candidates: Array, probabilities: Array) -> Iterator[list[_Link]]:
    """For each mention, its few likeliest antecedents, best first."""
    rows, columns = np.nonzero(probabilities >= _LEAST_LINK)
    chances = probabilities[rows, columns]
    order = np.lexsort((-chances, rows))
    links = list(zip(candidates[rows, columns][order].tolist(), chances[order].tolist(), strict=True))
    edges = rows.searchsorted(np.arange(len(probabilities) + 1)).tolist()
    return (links[first:end][:_KEPT_LINKS] for first, end in pairwise(edges))


def _entity(index: int, links: Sequence[_Link], unlinked: float, readings: Sequence[_Reading]) -> int:
    """The entity with most of a mention's probability. A new one has the mention's number."""
    if unlinked > 0.5:
        return index
    mass: dict[int, float] = defaultdict(float)
    for mention, probability in links:
        mass[readings[mention].entity] += probability
    entity = max(mass, key=mass.__getitem__, default=index)
    return entity if mass[entity] > unlinked else index


def _name(
    entity: int, links: Sequence[_Link], readings: Sequence[_Reading], proper: Sequence[bool], chains: Chains
) -> _Link | None:
    votes: dict[int, float] = defaultdict(float)
    for mention, probability in links:
        if readings[mention].entity == entity and (name := readings[mention].name):
            votes[name[0]] += probability * name[1]
    if not votes:
        return None
    chosen = max(votes, key=lambda name: votes[name] * (_PROPER_NAME_BONUS if proper[name] else 1))
    return chosen, chains.chance(chosen, votes[chosen])


def _pronoun(
    links: Sequence[_Link], name: _Link | None, mentions: Sequence[Mention], chains: Chains
) -> Pronoun:
    """The last of the mentions as a pronoun, with the network's own probabilities."""
    index, span, entity = len(mentions) - 1, Span(*mentions[-1][:2]), mentions[-1].entity
    rounded = tuple(Link(mention, round(probability, 4)) for mention, probability in links)
    if entity == index:
        return Pronoun(span, None, 0.0, index, rounded)
    best = next(link for link in links if mentions[link[0]].entity == entity)
    return Pronoun(
        span, Span(*mentions[best[0]][:2]), chains.chance(*best), index, rounded, name and Link(*name)
    )


def _phrase(tokens: Sequence[Token], children: Sequence[list[int]], head: int) -> tuple[int, int]:
    """The offsets of the noun phrase without its clauses, or of the clause, that a word heads."""
    tops = [head]
    if tokens[head].relation == "cc" and (first := tokens[tokens[head].head].head) >= 0:
        tops += [first, *(child for child in children[first] if tokens[child].relation == "conj")]
    elif not children[head]:
        return tokens[head][:2]
    inside = list(tops)
    for top in tops:
        belongs = _IN_CLAUSE if tokens[top].pos == "VERB" else _IN_PHRASE
        for child in children[top]:
            if tokens[child].relation in belongs:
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
    return tokens[left].start, tokens[right].end
