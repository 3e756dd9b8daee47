"""Parts of a clause that can go, because the clause with them implies the clause without.

That holds for an event that is plainly asserted: who "resigned after a quarrel" resigned. It fails for
rules, habits and forecasts, and under a negation or a quantifier, so nothing is cut there.
"""

import re
from itertools import pairwise

from gistree.summary.rules import lexicon
from gistree.summary.rules.qualifiers import has_scope, is_description, is_episode, is_past_fact, qualifies
from gistree.summary.rules.sentence import NOUNS, SUBJECTS, Sentence

_COMPLEMENTS = ("obj", "obl", "obl:agent", "xcomp", "ccomp")
_PLACES = ("in", "at", "near", "outside", "off")
_SCOPES = (*_PLACES, "on", "among", "for", "during", "under", "across", "within", "throughout", "between")
CAUSES = lexicon.phrases(
    """after, following, amid, because, due to, as a result of, in the wake, in response, in honor, in honour,
    ahead of"""
)
_DEGREES = (
    lexicon.TIME_NOUNS - lexicon.DATES
    | lexicon.UNITS
    | {"moments", "seconds", "just", "shortly", "soon", "long", "even", "right", "well"}
)
_MEANS = (
    lexicon.MEASURES | lexicon.SPEECH | {"relying", "drawing", "working", "taking", "ignoring", "be", "put"}
)
_LOSSES = ("lost", "returned", "gave", "surrendered", "repaid", "refunded", "sold", "resold", "freed")
_REVERSING = lexicon.BOUNDED | lexicon.DENIALS | lexicon.REVERSALS
_ORDINAL = re.compile(r"first|second|third|last|only|\w+(?:\dth|fth|xth|nth|rth|hth)|\d+(?:st|nd|rd|th)")
_IN_DATES = lexicon.DATES | {
    "on",
    "in",
    "early",
    "earlier",
    "late",
    "last",
    "this",
    "week",
    "month",
    "weekend",
    ",",
}


def is_dispensable_adjunct(sentence: Sentence, head: int) -> bool:
    """Whether `head` heads the occasion, the cause, the purpose or the sequel of an event."""
    relation = sentence.tokens[head].relation
    opener = sentence.words[sentence.extents[head][0]]
    if relation in ("conj", "parataxis"):
        return _is_further_clause(sentence, head) and not (
            qualifies(sentence, head) or acts_again(sentence, head)
        )
    if not relation.startswith(("obl", "advcl")):
        return False
    if (relation.startswith("obl") and _is_occasion(sentence, head)) or _is_background(sentence, head):
        return not qualifies(sentence, head, skip=opener in ("when", "while"), can_undo=False)
    return _is_sequel(sentence, head) and not qualifies(sentence, head, skip=opener in lexicon.RESULTS)


def is_asserted_event(sentence: Sentence, adjunct: int) -> bool:
    """Whether an adjunct's clause is an event that is asserted, or passed on, with nothing over it."""
    head = sentence.heads[adjunct]
    reduced = (
        sentence.tokens[head].relation in ("acl", "advcl", "conj") and sentence.finite_verb(head) is None
    )
    if sentence.tokens[head].pos != "VERB" or not (is_episode(sentence, head) or reduced):
        return False
    has_tense = False
    for token in sentence.ancestors(head):
        is_clause = sentence.finite_verb(token) is not None
        if (
            is_clause
            and not is_episode(sentence, token)
            and sentence.words[token] not in lexicon.PLAIN_SPEECH
        ):
            return False
        has_tense |= is_clause and is_episode(sentence, token)
        if sentence.heads[token] >= 0 and not _passes_truth(sentence, token):
            return False
    return has_tense and not has_scope(sentence, adjunct)


def _passes_truth(sentence: Sentence, token: int) -> bool:
    """Whether saying less in this phrase makes the phrase above it say less, and not more."""
    above = sentence.heads[token]
    relation = sentence.tokens[token].relation
    if relation == "ccomp":
        return sentence.words[above] in lexicon.PLAIN_SPEECH
    if relation == "advcl":
        opener = sentence.words[sentence.extents[token][0]]
        return opener in ("after", "because", "as", "when") or (token > above and sentence.is_set_off(token))
    if relation in ("acl", "acl:relcl"):
        # "Drivers who parked on the green" are fewer than "drivers who parked".
        indefinite = any(sentence.words[det] in ("a", "an") for det in sentence.dependents(above, "det"))
        return sentence.tokens[above].pos != "VERB" and (indefinite or sentence.is_set_off(token))
    if relation in ("obj", "obl", "nmod"):
        return sentence.words[above] not in _REVERSING
    return relation in ("conj", "appos")


def is_about_one_case(sentence: Sentence, head: int) -> bool:
    """Tells "The driver died" from "Patients died", which may report what happened as a rule."""
    return all(
        sentence.tokens[subject].tag != "NNS" or sentence.dependents(subject, "det", "nummod", "nmod:poss")
        for subject in sentence.dependents(head, *SUBJECTS)
    )


def is_counted(sentence: Sentence, verb: int) -> bool:
    """Whether a clause gives a count, which may be part of a larger one: "made six arrests on Monday"."""
    return any(sentence.dependents(noun, "nummod") for noun in sentence.dependents(verb, "obj", *SUBJECTS))


def _is_occasion(sentence: Sentence, head: int) -> bool:
    """The day or place at which something was said, or at which something happened once."""
    host = sentence.heads[head]
    start, end = sentence.extents[head]
    verb, words = sentence.words[host], sentence.words[start:end]
    is_day = not lexicon.TIME_NOUNS.isdisjoint(words) and sentence.tokens[start - 1].tag != "NNP"
    numbers = [word for word in words if word.isdigit()]
    # A year is part of a day only beside the day's number.
    is_day = is_day and all(word in _IN_DATES or word in numbers for word in words)
    is_day = is_day and (not numbers or len(min(numbers, key=len)) < 3)
    if verb in lexicon.PLAIN_SPEECH:
        is_venue = words[0] in ("in", "at", "during") and sentence.words[head] in lexicon.VENUES
        reports = is_past_fact(sentence, host) and lexicon.NEGATIONS.isdisjoint(sentence.words[:head])
        return reports and (is_venue or is_day)
    is_place = words[0] in _PLACES and sentence.tokens[end - 1].pos == "PROPN" and not is_day
    if not (is_day or is_place) or verb in lexicon.BOUNDED or not is_about_one_case(sentence, host):
        return False
    if (
        is_counted(sentence, host)
        or not is_asserted_event(sentence, head)
        or not stands_without(sentence, head)
    ):
        return False
    objects = [noun for noun in sentence.dependents(host, "obj") if noun < head]
    acts = (
        bool(objects) and verb not in lexicon.PLACINGS and not sentence.tokens[objects[0]].tag.endswith("S")
    )
    return is_day or acts or (verb in lexicon.INCIDENTS and not objects)


def stands_without(sentence: Sentence, adjunct: int) -> bool:
    """Whether the verb still says something."""
    host = sentence.heads[adjunct]
    others = [
        other for other in sentence.dependents(host, *_COMPLEMENTS) if other > host and other != adjunct
    ]
    # "Was promoted" is news of someone. "Was developed" is none of a thing.
    someone = any(
        sentence.tokens[subject].pos in ("PROPN", "PRON") and sentence.words[subject] != "it"
        for subject in sentence.dependents(host, "nsubj:pass")
    )
    complete = (
        someone or not all(map(sentence.is_set_off, others)) or sentence.words[host] in lexicon.INCIDENTS
    )
    return complete and sentence.words[host] not in lexicon.LIGHT_VERBS


def _is_background(sentence: Sentence, head: int) -> bool:
    """What led to an event, what it was for, how it was done or what went on round it."""
    host, token = sentence.heads[head], sentence.tokens[head]
    start, end = sentence.extents[head]
    opener, verb = sentence.words[start], sentence.words[host]
    is_cause = sentence.opens_with(head, CAUSES)
    if not is_cause and token.relation != "advcl":
        return False
    # "Moments before" and "shortly after" are one phrase, whatever the parser says.
    if sentence.word(start - 1) in _DEGREES and start > sentence.first_word:
        return False
    if start == head == sentence.first_word and opener in lexicon.LABELS:
        return host == sentence.root
    if verb in lexicon.CHANGES or not stands_without(sentence, head) or not is_asserted_event(sentence, head):
        return False
    if is_cause:
        # "After dark" and "after 1928" name no event, and limit the clause to a time.
        bare = token.pos != "VERB" and len(sentence.children[head]) < 2
        return not bare and token.pos != "NUM" and sentence.words[head] not in lexicon.DATES
    if excuses(sentence, head):
        return False
    if host > head:
        # "Heading home, they attacked" and "To cut costs, it closed the mill".
        opens = start == sentence.first_word and sentence.word(end) == ","
        kind = token.tag == ("VB" if opener in ("to", "in") else "VBG" if start == head else "")
        once = is_about_one_case(sentence, host) and sentence.words[head] not in _MEANS
        return opens and kind and once and not any(other.relation == "nummod" for other in sentence.tokens)
    if opener in ("when", "while", "as", "before"):
        once = (
            verb not in lexicon.BOUNDED
            and is_about_one_case(sentence, host)
            and not is_measured(sentence, head)
        )
        return (
            once
            and (is_past_fact(sentence, head) or token.tag == "VBG")
            and (opener != "when" or verb in lexicon.INCIDENTS)
        )
    if opener == "by":
        return (
            token.tag == "VBG" and bool(sentence.dependents(host, "obj")) and not is_measured(sentence, head)
        )
    return opener in ("to", "in") and token.tag == "VB" and _is_purpose(sentence, head)


def _is_purpose(sentence: Sentence, head: int) -> bool:
    """Tells a purpose from the infinitives of "voted to leave" and "the third player to score"."""
    host = sentence.heads[head]
    start, _ = sentence.extents[head]
    if sentence.is_set_off(head):
        return False
    if sentence.words[start] == "in":
        return True
    between = range(host, start)
    if any(
        sentence.tokens[token].tag == "JJS" or _ORDINAL.fullmatch(sentence.words[token]) for token in between
    ):
        return False
    if not lexicon.GOVERNORS.isdisjoint(sentence.words[host:start]):
        return False
    return any(sentence.tokens[noun].pos in NOUNS for noun in sentence.dependents(host, "obj"))


def is_measured(sentence: Sentence, head: int) -> bool:
    """After a figure, a phrase may say how it was reached: "ran 600 miles, coasting downhill"."""
    host = sentence.heads[head]
    before = sentence.tokens[host : sentence.extents[head][0]]
    return sentence.words[host] in lexicon.CHANGES or any(token.relation == "nummod" for token in before)


def _is_sequel(sentence: Sentence, head: int) -> bool:
    """A clause after a comma that tells what came of an event, or what came with it."""
    host, token = sentence.heads[head], sentence.tokens[head]
    start, _ = sentence.extents[head]
    opener = sentence.words[start]
    if host > head or not sentence.is_set_off(head) or not token.relation.startswith("advcl"):
        return False
    if start == head and opener in lexicon.RESULTS:
        return not has_scope(sentence, head) and lexicon.MODALS.isdisjoint(sentence.words[:start])
    accompanies = (token.tag == "VBG" and start == head) or opener in ("with", "which")
    plain = opener == "where" or (accompanies and not is_measured(sentence, head))
    return plain and not excuses(sentence, head) and is_asserted_event(sentence, head)


def excuses(sentence: Sentence, head: int) -> bool:
    """Whether a clause gives the reason for an act that looks bad without it: "swerving to avoid a child"."""
    words, host = sentence.words[slice(*sentence.extents[head])], sentence.heads[head]
    if sentence.tokens[head].relation == "advcl" and sentence.dependents(host, "nsubj"):
        act = (host, *sentence.dependents(host, "advmod"))
        if words[0] == "adding" or any(sentence.words[token] in lexicon.HARMS for token in act):
            return True
    return any(before == "to" and word in lexicon.EXCUSES for before, word in pairwise(words))


def acts_again(sentence: Sentence, head: int) -> bool:
    """Whether a second act on the same thing may undo the first: "took the fort and lost it again"."""
    same = any(sentence.words[thing] in ("it", "them") for thing in sentence.dependents(head, "obj"))
    return same and (
        sentence.words[head] in _LOSSES or any(sentence.words[c] == "again" for c in sentence.children[head])
    )


def _is_further_clause(sentence: Sentence, head: int) -> bool:
    """The second of two events or facts that are joined by "and" or a semicolon."""
    host = sentence.heads[head]
    start, end = sentence.extents[head]
    follows = sentence.words[start] == "so" and sentence.is_set_off(head) and is_past_fact(sentence, head)
    joined = sentence.words[start] == "and" or sentence.word(start - 1) == ";" or follows
    if not joined or any(host < other < head for other in sentence.dependents(host, "conj", "parataxis")):
        return False
    if sentence.tokens[host].relation == "conj" and not sentence.dependents(host, "cc"):
        return False
    later = [other for other in sentence.dependents(host, "conj", "advcl", *_COMPLEMENTS) if other > head]
    if not all(map(sentence.is_source, later)) or sentence.tokens[host].relation in ("acl", "advcl"):
        return False
    # "To qualify, they passed a medical and swam a mile" lists what was needed.
    if any(
        sentence.words[sentence.extents[clause][0]] == "to"
        for clause in sentence.dependents(host, "advcl")
        if clause < host
    ):
        return False
    if "AUX" in (sentence.tokens[host].pos, sentence.tokens[head].pos):
        return False
    full = all(sentence.dependents(verb, *SUBJECTS) and sentence.is_clause(verb) for verb in (host, head))
    if full and sentence.is_set_off(head) and host == sentence.root and is_description(sentence):
        return not has_scope(sentence, head)
    shares_tense = sentence.tokens[head].tag in ("VBN", "VBG") and sentence.finite_verb(head) is None
    if not (shares_tense or is_episode(sentence, head)) or not is_asserted_event(sentence, head):
        return False
    if end - start < 3 or not any(host < child < head for child in sentence.children[host]):
        return False
    # In "shrank tumours and prolonged life in mice", the last phrase may belong to both.
    return sentence.is_set_off(head) or not any(
        word in _SCOPES or token.pos == "SCONJ" or token.relation == "obl:unmarked"
        for token, word in zip(sentence.tokens[start:end], sentence.words[start:end], strict=True)
    )
