"""Keeps "he", "she", "it" and "they" clear: by a name in their place, or by what they refer to."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gistree.document import Pronoun, Span
from gistree.summary.rules import lexicon
from gistree.summary.rules.reading import Need, Reading, needs_all
from gistree.summary.rules.sentence import NOUNS, Sentence

ALPHA = 0.95
"""The least probability at which a pronoun may give way to a name."""
BETA = 0.8
"""Antecedents are kept, likeliest first, until their probabilities add up to this."""
_UNLIKELY = 0.1
"""An antecedent below this is not worth its words. The sentence before is the better guess."""
_LONGEST_NAME = 5
_REACH = 20
"""How many of an entity's mentions to look back through for one that is not a pronoun."""
_REASON = "antecedent of"
_PLURAL = ("they", "them", "their", "theirs")
_NEUTER = ("it", "its")


class Naming(NamedTuple):
    """A pronoun that gives way to `name` unless one of the earlier `mentions` is kept."""

    token: int
    name: Span
    mentions: Sequence[int]


def resolve_pronouns(reading: Reading, sentence: Sentence) -> Iterator[Need | Naming]:
    """What each third-person pronoun of the sentence needs."""
    for token, word in enumerate(sentence.words):
        analysed = sentence.tokens[token]
        if word not in lexicon.PERSONAL_PRONOUNS or analysed.pos != "PRON":
            continue
        pronoun = reading.pronouns.get(analysed.start)
        if _is_empty(sentence, token, pronoun):
            continue
        if pronoun and (naming := _naming(reading, sentence, token, pronoun)):
            yield naming
        else:
            yield from _antecedents(reading, sentence, token, pronoun)


def _is_empty(sentence: Sentence, token: int, pronoun: Pronoun | None) -> bool:
    """Whether this is the "it" of "it is hard to say", by syntax and coreference both."""
    linked = sum(link.probability for link in pronoun.candidates) if pronoun else 0.0
    return sentence.tokens[token].relation == "expl" and linked < 0.5


def _antecedents(reading: Reading, sentence: Sentence, token: int, pronoun: Pronoun | None) -> Iterator[Need]:
    doc = reading.doc
    total = within = 0.0
    for link in pronoun.candidates if pronoun else ():
        mention = doc.mentions[link.mention]
        if mention.head >= sentence.offset:
            within += link.probability
        if total >= BETA or link.probability < _UNLIKELY:
            continue
        total += link.probability
        head = mention.head
        if head < sentence.offset and pronoun and pronoun.name and pronoun.name.probability >= BETA:
            head = _since_last_noun(reading, mention.entity, head + 1)[0]
        yield Need(sentence.offset + token, _with_name(reading, head), _REASON)
    sure = within >= BETA or (pronoun is not None and pronoun.antecedent and pronoun.probability >= ALPHA)
    if not sure and (previous := reading.previous(sentence)):
        yield needs_all(sentence, token, previous, _REASON)


def _with_name(reading: Reading, head: int) -> list[int]:
    """A noun with its appositions, which may hold its name: "a small firm, Bexley Freight"."""
    sentence = reading.sentence_of(head)
    appositions = sentence.dependents(head - sentence.offset, "appos")
    return [
        head,
        *(sentence.offset + token for token in appositions if sentence.tokens[token].pos == "PROPN"),
    ]


def _since_last_noun(reading: Reading, entity: int, before: int) -> list[int]:
    """An entity's mentions before a token, from the last one that is not a pronoun."""
    heads = reading.entities[entity]
    stop = bisect_left(heads, before)
    for start in range(stop - 1, max(-1, stop - 1 - _REACH), -1):
        if reading.doc.tokens[heads[start]].pos != "PRON":
            return heads[start:stop]
    return heads[max(0, stop - 1) : stop]


def _naming(reading: Reading, sentence: Sentence, token: int, pronoun: Pronoun) -> Naming | None:
    """The replacement for a pronoun, if it is all but certain and reads well."""
    if pronoun.name is None or pronoun.name.probability < ALPHA or not reading.is_english(sentence):
        return None
    word, after = sentence.words[token], sentence.word(token + 1)
    if sentence.quoted[token] or after.startswith("'") or word in ("hers", "theirs"):
        return None
    if after in ("all", "both", "each", "own") or sentence.word(token - 1) in ("of", "all"):
        return None
    if (
        word in ("it", "them", "him", "her")
        and sentence.tokens[token + 1 : token + 2][:1]
        and after in _PARTICLES
    ):
        return None
    doc = reading.doc
    mention = doc.mentions[pronoun.name.mention]
    mentions = _since_last_noun(reading, mention.entity, sentence.offset + token)
    if not mentions or mentions[-1] >= sentence.offset or mention.head >= sentence.offset:
        return None
    source = reading.sentence_of(mention.head)
    head = mention.head - source.offset
    name = _name(source, head, word)
    if name is None or _has_rival(reading, sentence, token, mention.entity, mentions[0]):
        return None
    return Naming(sentence.offset + token, name, mentions)


_PARTICLES = ("up", "out", "off", "down", "back", "away", "over")


def _name(sentence: Sentence, head: int, pronoun: str) -> Span | None:
    """The name or short definite phrase around `head`, if it agrees with the pronoun and says enough."""
    noun = sentence.tokens[head]
    if noun.pos not in NOUNS or noun.tag.endswith("S") != (pronoun in _PLURAL):
        return None
    parts = sentence.dependents(head, "det", "flat", "compound", "amod", "nummod", "nmod:desc")
    # Anything else restricts the noun, or makes it one of several.
    if set(sentence.children[head]) - {*parts, *sentence.dependents(head, "case", "appos", "cop", "nsubj")}:
        return None
    if noun.pos == "PROPN" and pronoun not in _NEUTER + _PLURAL:
        parts = sentence.dependents(head, "flat") or parts
    start = min(sentence.extents[part][0] if part != head else head for part in (head, *parts))
    end = max(sentence.extents[part][1] if part != head else head + 1 for part in (head, *parts))
    determiners = [sentence.words[part] for part in parts if sentence.tokens[part].relation == "det"]
    if determiners != ["the"] and (determiners or noun.pos != "PROPN"):
        return None
    # A name that the parser stopped short of would be another name.
    neighbours = sentence.tokens[end : end + 1]
    if end - start > _LONGEST_NAME or any(token.pos == "PROPN" for token in neighbours):
        return None
    if "-" in (sentence.word(start - 1), sentence.word(end)) or any(sentence.quoted[start:end]):
        return None
    if any(token.pos == "PUNCT" and token.tag != "HYPH" for token in sentence.tokens[start:end]):
        return None
    return Span(sentence.tokens[start].start, sentence.tokens[end - 1].end)


def _has_rival(reading: Reading, sentence: Sentence, token: int, entity: int, last_noun: int) -> bool:
    """Whether another subject that agrees with the pronoun has come up since the entity was last named."""
    doc, word = reading.doc, sentence.words[token]
    heads = reading.entities[entity]
    start = reading.sentence_of(last_noun).offset
    own = set(heads[bisect_left(heads, start) : bisect_left(heads, sentence.offset + token)])
    for index in range(max(start, sentence.offset - 200), sentence.offset + token):
        other = doc.tokens[index]
        if other.relation.startswith("nsubj") and other.pos in NOUNS and index not in own:
            agrees = other.tag.endswith("S") == (word in _PLURAL)
            if agrees and (other.pos == "PROPN" or word in _NEUTER + _PLURAL):
                return True
    return False
