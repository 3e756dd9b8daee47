"""Turns the network's mass on a pronoun's link into the probability that the link is right."""

import math
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import replace
from operator import itemgetter

from gistree.analysis.antecedents import NEAREST, PRONOUN_CLASS
from gistree.document import Document, Link, Mention, Pronoun

_HE, _SHE, _IT, _THEY = range(1, 5)


def calibrated(doc: Document, weights: Mapping[str, Sequence[float]]) -> Document:
    """Logistic regression, with weights fitted on documents that the network was not trained on."""

    def chance(kind: str, features: Sequence[float]) -> float:
        odds = sum(weight * feature for weight, feature in zip(weights[kind], features, strict=True))
        return round(1 / (1 + math.exp(-odds)), 4)

    pronouns = []
    for pronoun in doc.pronouns:
        features = link_features(doc, pronoun)
        if "antecedent" in features:
            pronoun = pronoun._replace(probability=chance("antecedent", features["antecedent"]))
        if pronoun.name:
            pronoun = pronoun._replace(name=Link(pronoun.name.mention, chance("name", features["name"])))
        pronouns.append(pronoun)
    return replace(doc, pronouns=tuple(pronouns))


def link_features(doc: Document, pronoun: Pronoun) -> dict[str, list[float]]:
    """What tells a sure link from a lucky one, for each of the two links that an uncalibrated pronoun has."""
    if pronoun.antecedent is None:
        return {}
    own = doc.mentions[pronoun.mention]
    head = doc.tokens[own.head]
    kind = PRONOUN_CLASS.get(doc.text_of(head).lower(), 0)
    antecedent = next(link for link in pronoun.candidates if doc.mentions[link.mention].entity == own.entity)
    sentence = _sentence_of(doc, own)
    since = doc.sentences[max(0, sentence - 1)].start
    near = (m for m in doc.mentions[max(0, pronoun.mention - NEAREST) : pronoun.mention] if m.start >= since)
    rivals = [doc.tokens[m.head] for m in near if m.entity != own.entity and _agrees(doc, m, kind)]
    shared = [
        kind == 0,
        kind in (_HE, _SHE),
        kind == _IT,
        kind == _THEY,
        head.tag == "PRP$",
        _log_odds(sum(link.probability for link in pronoun.candidates)) / 3,
        doc.tokens[doc.mentions[antecedent.mention].head].pos == "PRON",
        not rivals,
        any(rival.relation.startswith("nsubj") for rival in rivals),
    ]
    features = {"antecedent": [_log_odds(pronoun.probability), *shared]}
    if pronoun.name:
        distance = sentence - _sentence_of(doc, doc.mentions[pronoun.name.mention])
        features["name"] = [_log_odds(pronoun.name.probability), *shared, math.log1p(distance)]
    return features


def _sentence_of(doc: Document, mention: Mention) -> int:
    return bisect_right(doc.sentences, doc.tokens[mention.head].start, key=itemgetter(0)) - 1


def _agrees(doc: Document, mention: Mention, kind: int) -> bool:
    noun = doc.tokens[mention.head]
    if kind in (_HE, _SHE):
        return noun.pos == "PROPN"
    return noun.pos in ("NOUN", "PROPN") and noun.tag.endswith("S") == (kind == _THEY)


def _log_odds(probability: float) -> float:
    probability = min(max(probability, 1e-4), 1 - 1e-4)
    return math.log(probability / (1 - probability))
