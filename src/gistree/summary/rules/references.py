"""Words other than personal pronouns that point back: "this", "otherwise", "the latter", "another"."""

from collections.abc import Iterator

from gistree.summary.rules import lexicon
from gistree.summary.rules.connectives import find_parentheticals
from gistree.summary.rules.qualifiers import is_date
from gistree.summary.rules.reading import Need, Reading, needs_all, needs_core
from gistree.summary.rules.sentence import NOUNS, SUBJECTS, Sentence

_REACH = 4
"""How many sentences back to look for the noun of "these results"."""
_LIKELY = 0.5
_UNLIKELY = 0.15
_BINDING_ADVERBS = ("otherwise", "instead", "therefore", "consequently", "thereafter", "likewise")
_MENTIONED = ("affected", "treated", "above", "aforementioned", "said", "resulting")
_SELECTORS = ("first", "second", "third", "last", "older", "newer")
"""Adjectives that pick from things that have been spoken of."""
_ADDITIVES = ("other", "further", "similar")
"""Without a determiner, these leave a sentence true by itself: "Other towns have trams"."""
_PERIODS = lexicon.TIME_NOUNS | {"day"}
_TIMES_OF_DAY = ("morning", "dawn", "noon", "midday", "afternoon", "evening", "dusk", "nightfall", "midnight")
_TIME_SHIFTS = ("later", "earlier", "afterwards", "afterward")
_CUES = frozenset().union(
    *(lexicon.DEMONSTRATIVES, lexicon.COMPARATIVES, lexicon.PRO_FORMS, lexicon.SHELL_NOUNS),
    *(_BINDING_ADVERBS, _ADDITIVES, _TIMES_OF_DAY, _TIME_SHIFTS),
    "also any so there then here does do did else".split(),
)
"""With the root and the words after "the", these are all that can point back."""


def find_references(reading: Reading, sentence: Sentence) -> Iterator[Need]:
    """What the sentence's connectives, demonstratives and elliptical phrases need."""
    previous = reading.previous(sentence)
    if previous is None:
        return
    if sentence.length == 1 and sentence.words[-1] in lexicon.STOPS:
        yield needs_core(sentence, sentence.root, previous, "context of")
    if sentence.opening:
        binds = sentence.opening in lexicon.BINDING_CONNECTIVES
        yield (needs_all if binds else needs_core)(sentence, sentence.first_word, previous, "context of")
    connectives = set(range(sentence.first_word, sentence.first_word + len(sentence.opening)))
    for token, end in find_parentheticals(sentence):
        connectives.update(range(token, end))
        yield needs_core(sentence, token, previous, "context of")
    for token, word in enumerate(sentence.words):
        if token in connectives or not (
            word in _CUES or token == sentence.root or sentence.words[token - 1] == "the"
        ):
            continue
        if word in lexicon.DEMONSTRATIVES:
            yield from _demonstrative(reading, sentence, token, previous)
        elif word == "also" and sentence.heads[token] == sentence.root:
            yield needs_core(sentence, token, previous, "context of")._replace(soft=True)
        elif _only_adds(sentence, token):
            if sentence.tokens[token].relation in ("amod", "det") and _is_topic(
                sentence, sentence.heads[token]
            ):
                yield needs_core(sentence, token, previous, "context of")._replace(soft=True)
        elif _points_back(sentence, token) and not _follows_clause(sentence, token):
            yield needs_all(sentence, token, previous, "context of")
            if word in ("former", "latter", "such"):
                yield from _likely_antecedents(reading, sentence, token - (word != "such"))


def _only_adds(sentence: Sentence, token: int) -> bool:
    """Whether an "other" or the like leaves its sentence true and clear: "Another job of the liver is …"."""
    word, noun = sentence.words[token], sentence.heads[token]
    if word == "another":
        said = sentence.dependents(noun, "nmod", "acl", "acl:relcl") or noun == sentence.root
        return sentence.tokens[token].relation == "det" and bool(said)
    return word in _ADDITIVES and sentence.word(token - 1) not in ("the", "all", "any", "every", "no")


def find_introductions(reading: Reading, sentence: Sentence) -> Iterator[Need]:
    """Where a bare surname, an abbreviation or a subject such as "the firm" was introduced."""
    tokens = reading.doc.tokens
    for token, analysed in enumerate(sentence.tokens):
        if analysed.pos not in NOUNS or analysed.relation in ("flat", "compound"):
            continue
        first = reading.first_uses.get(sentence.words[token], sentence.offset)
        if analysed.pos == "PROPN":
            bare = 0 < first < sentence.offset and not sentence.dependents(token, "flat", "compound")
            if bare and (tokens[first].relation == "flat" or reading.doc.text_of(tokens[first - 1]) == "("):
                yield Need(sentence.offset + token, (first,), "introduction of", soft=True)
        elif _is_bare_subject(sentence, token) and (previous := reading.previous(sentence)):
            target = first if first < sentence.offset else previous.offset + previous.root
            yield Need(sentence.offset + token, (target,), "introduction of", soft=True)


def _is_bare_subject(sentence: Sentence, token: int) -> bool:
    """Whether a noun is a subject with "the" and nothing else to say which one is meant."""
    modifiers = [sentence.words[child] for child in sentence.children[token]]
    return modifiers == ["the"] and sentence.tokens[token].relation in SUBJECTS


def _demonstrative(reading: Reading, sentence: Sentence, token: int, previous: Sentence) -> Iterator[Need]:
    analysed, head = sentence.tokens[token], sentence.heads[token]
    opens = token == sentence.first_word + len(sentence.opening) + (sentence.word(token - 1) == ",")
    if (
        sentence.words[token] == "that"
        and analysed.tag != "DT"
        and (not opens or _opens_clause(sentence, token))
    ):
        return
    if analysed.relation != "det":
        # "Those who" and "that of" say themselves what they mean.
        described = sentence.dependents(token, "acl", "acl:relcl", "nmod", "amod")
        if described and sentence.words[token] in ("that", "those"):
            return
        if _follows_clause(sentence, token) or _sums_up_opening(reading, sentence, token):
            yield Need(
                sentence.offset + token,
                sentence.range[sentence.first_word + len(sentence.opening) : token],
                "antecedent of",
            )
            return
    else:
        noun = sentence.words[head].removesuffix("s")
        if sentence.words[token] == "this" and sentence.words[head] in lexicon.TIME_NOUNS:
            return
        restricted = any(not sentence.is_set_off(c) for c in sentence.dependents(head, "acl:relcl"))
        if sentence.words[token] == "those" and restricted:
            return
        if (date := _earlier_date(sentence, token)) is not None:
            yield Need(sentence.offset + token, (sentence.offset + date,), "antecedent of")
            return
        if (earlier := _find_noun(sentence, noun, token)) is not None:
            yield Need(sentence.offset + token, (sentence.offset + earlier,), "antecedent of")
            return
        if sentence.words[token] == "this" and noun in lexicon.SELF_REFERENCES:
            earlier = _find_noun(previous, noun, len(previous))
            if earlier is None or "this" in previous.words[:earlier]:
                return
        for other in reading.before(sentence, _REACH):
            if (earlier := _find_noun(other, noun, len(other))) is not None:
                if other is previous:
                    phrase = range(*(other.offset + edge for edge in other.extents[earlier]))
                    yield Need(sentence.offset + token, phrase, "antecedent of")
                    yield from _likely_antecedents(reading, sentence, token)
                    return
                yield Need(sentence.offset + token, (other.offset + earlier,), "antecedent of", soft=True)
                break
    yield needs_all(sentence, token, previous, "antecedent of")
    yield from _likely_antecedents(reading, sentence, token)


def _opens_clause(sentence: Sentence, token: int) -> bool:
    """The "that" of "That the bridge is weak is well known"."""
    return sentence.tokens[token].relation == "mark" and sentence.heads[token] != sentence.root


def _sums_up_opening(reading: Reading, sentence: Sentence, token: int) -> bool:
    """Whether a subject such as "this" follows a full clause, and is linked to no other sentence."""
    clauses = sentence.dependents(sentence.root, "advcl")
    opened = any(clause < token and sentence.is_clause(clause) for clause in clauses)
    pronoun = reading.pronouns.get(sentence.tokens[token].start)
    links = pronoun.candidates if pronoun else ()
    outside = sum(chance for at, chance in links if reading.doc.mentions[at].head < sentence.offset)
    return opened and sentence.heads[token] == sentence.root and outside < _UNLIKELY


def _earlier_date(sentence: Sentence, token: int) -> int | None:
    """The year that "that year" or "the same year" stands for, if its own sentence has one."""
    if "year" not in sentence.words[token + 1 : token + 3]:
        return None
    return next((at for at in range(token - 1, -1, -1) if is_date(sentence, at, at + 1)), None)


def _likely_antecedents(reading: Reading, sentence: Sentence, token: int) -> Iterator[Need]:
    pronoun = reading.pronouns.get(sentence.tokens[token].start)
    for link in pronoun.candidates if pronoun else ():
        if link.probability >= _LIKELY:
            yield Need(sentence.offset + token, (reading.doc.mentions[link.mention].head,), "antecedent of")


def _find_noun(sentence: Sentence, noun: str, stop: int) -> int | None:
    found = (
        token
        for token in range(stop - 1, max(-1, stop - 100), -1)
        if sentence.words[token] in (noun, noun + "s")
    )
    return next(found, None)


def _follows_clause(sentence: Sentence, token: int) -> bool:
    """Whether the token is in a later main clause, so that the earlier one can hold what it points to."""
    return any(
        sentence.tokens[above].relation in ("conj", "parataxis")
        and sentence.heads[above] == sentence.root < above
        and sentence.finite_verb(above) is not None
        for above in sentence.ancestors(token)
    )


def _points_back(sentence: Sentence, token: int) -> bool:
    word, analysed, head = sentence.words[token], sentence.tokens[token], sentence.heads[token]
    before, after = sentence.word(token - 1), sentence.word(token + 1)
    if word in ("former", "latter"):
        paired = token > sentence.root and not {"and", "or"}.isdisjoint(sentence.words[:token])
        paired |= after == "of" and sentence.word(token + 2) in ("which", "whom")
        return before == "the" and not paired and (word == "latter" or analysed.relation != "amod")
    if word == "any" and token == sentence.first_word:
        return after in ("more", "less", "longer", "further", "higher", "lower")
    if word in ("following", "next", "previous", "same") and before == "the" and after in _PERIODS:
        return token < sentence.root
    if word in _TIMES_OF_DAY and before == "by":
        return token == sentence.first_word + 1
    if word == "so":
        return before in ("do", "does", "did", "doing", "done")
    if word == "such":
        repeats = (
            head >= 0 and _find_noun(sentence, sentence.words[head].removesuffix("s"), token) is not None
        )
        return after != "that" and "as" not in sentence.words[token : token + 15] and not repeats
    if word in ("there", "then") or (word == "here" and token > sentence.root):
        earlier = sentence.tokens[:token]
        explained = any(
            other.relation == "mark"
            or (other.relation == "cc" and sentence.tokens[sentence.heads[at]].pos not in NOUNS)
            or (other.pos == "PROPN" and other.relation == "obl")
            for at, other in enumerate(earlier)
        )
        explained |= word == "then" and (before in ("and", "(", "the") or after in ("known", "-"))
        return analysed.relation in ("advmod", "obl", "nmod") and not explained
    if word in lexicon.SHELL_NOUNS and _is_bare_subject(sentence, token):
        # "The decision was made to close the mill" goes on to say which.
        told = sentence.word(sentence.root + 1) in ("to", "that") and sentence.heads[token] == sentence.root
        return _is_topic(sentence, token) and not (told and sentence.tokens[token].relation == "nsubj:pass")
    if word in _MENTIONED and before == "the":
        explained = word == "resulting" and token > sentence.root
        return not explained and not sentence.dependents(head, "nmod", "acl", "acl:relcl")
    if word in ("both", "neither", "either") and token == sentence.first_word and after != "of":
        return {"and", "nor", "or"}.isdisjoint(sentence.words[: sentence.root])
    if word in _SELECTORS and before == "the" and analysed.relation == "amod":
        described = sentence.dependents(head, "nmod", "acl", "acl:relcl", "compound") or head > token + 2
        return not described and _is_topic(sentence, head)
    if word in ("does", "do", "did") and before in ("who", "it", "they", "you", "he", "she"):
        return token < sentence.first_word + 4 and (after in (",", "is", "are") or after in lexicon.MODALS)
    if word in _BINDING_ADVERBS:
        return head == sentence.root and after != "of"
    if word in _TIME_SHIFTS:
        early = token < min(sentence.first_word + 4, sentence.root) and "of" not in sentence.words[:token]
        return early and after not in ("this", "than")
    if word in lexicon.COMPARATIVES or word == "else":
        phrase = head if analysed.relation in ("det", "amod", "advmod") and head >= 0 else token
        compared = after == "than" or (word in ("same", "similar") and after in ("as", "to"))
        paired = sentence.tokens[phrase].relation == "conj"
        return before not in ("each", "one") and not compared and not paired and _is_topic(sentence, phrase)
    if token == sentence.root and analysed.pos == "AUX":
        return not sentence.dependents(token, "expl", "ccomp", "obl", "xcomp")
    headless = word in lexicon.PRO_FORMS or (analysed.pos in ("ADJ", "NUM") and before == "the")
    if not headless or analysed.relation not in SUBJECTS or (after == "of" and word in lexicon.PRO_FORMS):
        return False
    return _is_topic(sentence, token) and not sentence.dependents(token, "nmod", "acl", "acl:relcl")


def _is_topic(sentence: Sentence, token: int) -> bool:
    """Whether a phrase is the first in its sentence with a noun, so that nothing there can explain it."""
    start = sentence.extents[token][0]
    earlier = sentence.tokens[max(0, start - 30) : start]
    return not any(other.pos == "NOUN" for other in earlier) and (start < sentence.root or not earlier)
