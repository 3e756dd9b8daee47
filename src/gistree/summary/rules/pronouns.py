"""Keeps "he", "she", "it" and "they" clear: by a name in their place, or by what they refer to."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gistree.document import Pronoun, Span, Token
from gistree.summary.rules import lexicon
from gistree.summary.rules.reading import Need, Reading, needs_core
from gistree.summary.rules.sentence import NOUNS, Sentence

ALPHA = 0.95
"""The least probability at which a pronoun may give way to a name."""
BETA = 0.9
"""Antecedents are kept, likeliest first, until their probabilities add up to this."""
_UNLIKELY = 0.1
"""An antecedent below this is not worth its words. The sentence before is the better guess."""
_LOCAL = 0.6
"""With this much probability on its own sentence, a pronoun needs nothing outside it."""
_BOUND = 0.3
"""The same, after a subject that agrees with it."""
_DOUBTFUL = 0.45
"""Below this, a possessive is taken to mean the subject after it."""
_NEAR = 3
"""How many sentences back a reader looks for a noun that agrees."""
_LONGEST_NAME = 6
_REACH = 20
"""How many of an entity's mentions to look back through for one that is not a pronoun."""
_REASON = "antecedent of"
_PLURAL = ("they", "them", "their", "theirs")
_PARTICLES = ("up", "out", "off", "down", "back", "away", "over")
_NEUTER = ("it", "its")
_SOME = lexicon.PRO_FORMS | lexicon.COMPARATIVES | {"certain", "various"}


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
        if pronoun and (subject := _anticipated(reading, sentence, token, pronoun)):
            yield Need(sentence.offset + token, (subject,), _REASON)
        elif pronoun and (naming := _naming(reading, sentence, token, pronoun)):
            yield naming
        else:
            yield from _antecedents(reading, sentence, token, pronoun)


def _is_empty(sentence: Sentence, token: int, pronoun: Pronoun | None) -> bool:
    """Whether this is the "it" of "it is hard to say", by syntax and coreference both."""
    linked = sum(link.probability for link in pronoun.candidates) if pronoun else 0.0
    head = sentence.heads[token]
    is_subject = sentence.words[token] == "it" and sentence.tokens[token].relation.startswith("nsubj")
    if linked >= (0.5 if sentence.tokens[token].relation == "expl" else _UNLIKELY * is_subject):
        return False
    clauses = sentence.dependents(head, "csubj", "csubj:pass", "ccomp", "xcomp", "advcl:relcl")
    return bool(clauses) or sentence.words[head] in lexicon.IMPERSONAL


def _anticipated(reading: Reading, sentence: Sentence, token: int, pronoun: Pronoun) -> int | None:
    """The subject in "Before her death, Ruiz sold the mill", if coreference has the two as one.

    Coreference looks only backwards, so a subject that agrees is also taken when nothing earlier is likely.
    """
    own = reading.entities[reading.doc.mentions[pronoun.mention].entity]
    word = sentence.words[token]
    unlinked = pronoun.probability < _DOUBTFUL and sentence.tokens[token].tag == "PRP$"
    for subject in sentence.dependents(sentence.root, "nsubj", "nsubj:pass"):
        noun, start = sentence.tokens[subject], sentence.extents[subject][0]
        if token >= start:
            continue
        place = bisect_left(own, sentence.offset + subject)
        same = own[place : place + 1] == [sentence.offset + subject]
        agrees = _could_mean(word, noun)
        if (same and (agrees or noun.pos == "PROPN")) or (agrees and unlinked):
            return sentence.offset + subject
    return None


def _antecedents(reading: Reading, sentence: Sentence, token: int, pronoun: Pronoun | None) -> Iterator[Need]:
    """The likely antecedents and, unless they are all but certain, where a reader would look for one.

    A sentence with a doubtful pronoun is also marked as better left out.
    """
    links = (
        [(reading.doc.mentions[link.mention], link.probability) for link in pronoun.candidates]
        if pronoun
        else []
    )
    inside = [(mention, probability) for mention, probability in links if mention.head >= sentence.offset]
    within = sum(probability for _, probability in inside)
    is_local = _is_local(sentence, token, within)
    total = 0.0
    for mention, probability in inside if is_local else links:
        if total >= BETA or probability < _UNLIKELY:
            break
        total += probability
        head = mention.head
        if head < sentence.offset and pronoun and pronoun.name and pronoun.name.probability >= BETA:
            head = _since_last_noun(reading, mention.entity, head + 1)[0]
        yield Need(sentence.offset + token, _with_name(reading, head), _REASON)
    previous = reading.previous(sentence)
    if (
        previous is None
        or (is_local and within >= BETA)
        or (pronoun and pronoun.antecedent and pronoun.probability >= ALPHA)
    ):
        return
    yield Need(sentence.offset + token, (), _REASON, soft=True)
    if is_local:
        return
    yield needs_core(sentence, token, previous, _REASON)
    word = sentence.words[token]
    for other in reading.before(sentence, _NEAR):
        rows = zip(other.range, other.tokens, other.words, strict=True)
        if nouns := [at for at, noun, form in rows if _agrees(noun, word) or _same_person(form, word)]:
            yield Need(sentence.offset + token, nouns, _REASON)
            break


def _is_local(sentence: Sentence, token: int, probability: float) -> bool:
    """Whether a pronoun is explained by its own sentence. Grammar must allow it, and the network agree."""
    word = sentence.words[token]
    earlier = [
        other
        for other in range(token)
        if _agrees(sentence.tokens[other], word) or _same_person(sentence.words[other], word)
    ]
    subjects = [other for other in earlier if sentence.tokens[other].relation.startswith("nsubj")]
    # An object is never its own verb's subject, or it would be "himself".
    if any(sentence.heads[other] != sentence.heads[token] for other in subjects):
        return probability >= _BOUND
    return bool(earlier) and probability >= _LOCAL


def _same_person(first: str, second: str) -> bool:
    return any(
        first in forms and second in forms
        for forms in (_PLURAL, _NEUTER, ("he", "him", "his"), ("she", "her"))
    )


def _agrees(token: Token, pronoun: str) -> bool:
    """Whether a token is a noun, or the "and" of a pair, that the pronoun could stand for."""
    if pronoun in _PLURAL:
        return token.tag in ("NNS", "NNPS", "NNP", "CC")
    return token.tag in ("NN", "NNP")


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
    if word in ("it", "them", "him", "her") and after in _PARTICLES:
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


def _name(sentence: Sentence, head: int, pronoun: str) -> Span | None:
    """The name or short definite phrase around `head`, if it agrees with the pronoun and says enough."""
    noun = sentence.tokens[head]
    if noun.pos not in NOUNS or noun.tag.endswith("S") != (pronoun in _PLURAL):
        return None
    parts = sentence.dependents(head, "det", "flat", "compound", "amod", "nummod", "nmod:desc")
    beside = sentence.dependents(head, "case", "appos", "cop", "nsubj")
    if noun.tag == "NNP":
        beside += filter(sentence.is_set_off, sentence.dependents(head, "acl", "acl:relcl"))
        parts += (part for part in sentence.dependents(head, "nmod") if _continues_name(sentence, part))
    # Anything else restricts the noun, or makes it one of several.
    if set(sentence.children[head]) - {*parts, *beside}:
        return None
    if noun.pos == "PROPN" and pronoun not in _NEUTER + _PLURAL:
        parts = sentence.dependents(head, "flat") or parts
    start = min(sentence.extents[part][0] if part != head else head for part in (head, *parts))
    end = max(sentence.extents[part][1] if part != head else head + 1 for part in (head, *parts))
    determiners = [sentence.words[part] for part in parts if sentence.tokens[part].relation == "det"]
    if determiners != ["the"] and (determiners or not (noun.pos == "PROPN" or _is_kind(sentence, head))):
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


def _continues_name(sentence: Sentence, head: int) -> bool:
    """The last part of "the Church of Scotland"."""
    start, end = sentence.extents[head]
    named = all(token.pos == "PROPN" for token in sentence.tokens[start + 1 : end])
    return named and sentence.words[start] in ("of", "on", "for") and start == sentence.heads[head] + 1


def _is_kind(sentence: Sentence, noun: int) -> bool:
    """Whether a bare noun stands for a whole kind, as in "Bats are mammals", and not for some of it."""
    verb = sentence.finite_verb(sentence.root)
    return (
        noun in sentence.dependents(sentence.root, "nsubj")
        and sentence.extents[noun][0] == sentence.first_word
        and not sentence.dependents(noun, "nummod")
        and all(sentence.words[part] not in _SOME for part in sentence.children[noun])
        and verb is not None
        and sentence.words[verb] in ("is", "are")
        and sentence.tokens[sentence.root].pos != "VERB"
    )


def _has_rival(reading: Reading, sentence: Sentence, token: int, entity: int, last_noun: int) -> bool:
    """Whether another subject that agrees with the pronoun has come up since the entity was last named."""
    doc, word = reading.doc, sentence.words[token]
    heads = reading.entities[entity]
    start = reading.sentence_of(last_noun).offset
    own = set(heads[bisect_left(heads, start) : bisect_left(heads, sentence.offset + token)])
    for index in range(max(start, sentence.offset - 200), sentence.offset + token):
        other = doc.tokens[index]
        if other.relation.startswith("nsubj") and index not in own and _could_mean(word, other):
            return True
    return False


def _could_mean(pronoun: str, noun: Token) -> bool:
    """Whether a noun has the pronoun's number and, for "he" or "she", is a name."""
    kinds = NOUNS if pronoun in _NEUTER + _PLURAL else ("PROPN",)
    return noun.pos in kinds and noun.tag.endswith("S") == (pronoun in _PLURAL)
