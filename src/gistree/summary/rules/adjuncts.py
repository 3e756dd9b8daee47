"""Parts of a clause that can go, because the clause with them implies the clause without.

That holds for a past event that is plainly asserted: who "resigned after a quarrel" resigned. It fails for
rules, habits and forecasts, and under a negation or a quantifier, so nothing is cut there.
"""

from gistree.summary.rules import lexicon
from gistree.summary.rules.qualifiers import has_scope, is_description, is_past_fact, qualifies
from gistree.summary.rules.sentence import SUBJECTS, Sentence

_COMPLEMENTS = ("obj", "obl", "obl:agent", "xcomp", "ccomp")
_LIGHT_VERBS = frozenset(
    "came come occurred happened began started took taken used needed did done worked went made".split()
)
"""Verbs that say nothing without their time or their purpose: "The vote came after a long debate"."""
_PLACES = ("in", "at", "near", "outside", "during")
_IN_DATES = lexicon.DATES | {"on", "in", "early", "earlier", "late", "last", "this", "week", "month"}


def is_dispensable_adjunct(sentence: Sentence, head: int) -> bool:
    """Whether `head` heads the occasion, the cause, the purpose or the sequel of an event."""
    relation = sentence.tokens[head].relation
    opener = sentence.words[sentence.extents[head][0]]
    if relation in ("conj", "parataxis"):
        return _is_further_clause(sentence, head) and not qualifies(sentence, head)
    if not relation.startswith(("obl", "advcl")):
        return False
    fits = (relation.startswith("obl") and _is_occasion(sentence, head)) or _is_circumstance(sentence, head)
    return fits and not qualifies(sentence, head, skip=opener == "when" or opener in lexicon.RESULTS)


def _is_asserted_event(sentence: Sentence, adjunct: int) -> bool:
    """Whether an adjunct's clause is a past event that is asserted, or passed on, with nothing over it."""
    head = sentence.heads[adjunct]
    if sentence.tokens[head].pos != "VERB" or not is_past_fact(sentence, head):
        return False
    for token in sentence.ancestors(head):
        relation, above = sentence.tokens[token].relation, sentence.heads[token]
        reported = relation == "ccomp" and sentence.words[above] in lexicon.PLAIN_SPEECH
        if above >= 0 and not reported and relation != "conj":
            return False
    return not has_scope(sentence, adjunct)


def _is_about_one_case(sentence: Sentence, head: int) -> bool:
    """Tells "The driver died" from "Patients died", which may report what happened as a rule."""
    return all(
        sentence.tokens[subject].tag != "NNS" or sentence.dependents(subject, "det", "nummod", "nmod:poss")
        for subject in sentence.dependents(head, *SUBJECTS)
    )


def _is_occasion(sentence: Sentence, head: int) -> bool:
    """The day or place at which something was said, or at which something happened once."""
    host = sentence.heads[head]
    start, end = sentence.extents[head]
    verb, words = sentence.words[host], sentence.words[start:end]
    is_day = sentence.words[head] in _IN_DATES or words[-2:][0] in lexicon.DATES
    is_day = is_day and all(word in _IN_DATES or (word.isdigit() and len(word) < 3) for word in words)
    is_place = words[0] in _PLACES and sentence.tokens[head].pos == "PROPN"
    if verb in lexicon.PLAIN_SPEECH:
        is_venue = words[0] in _PLACES and sentence.words[head] in lexicon.VENUES
        # A phrase beside the statement may belong to it: "said in Oslo taxes are high".
        reports = is_past_fact(sentence, host) and lexicon.NEGATIONS.isdisjoint(sentence.words[:head])
        return reports and (is_venue or (is_day and words[0] != "in"))
    # "Six died on Monday" may be part of a larger toll.
    counted = any(token.pos == "NUM" for token in sentence.tokens[:start] + sentence.tokens[end:])
    if counted or not _is_about_one_case(sentence, host) or not _is_asserted_event(sentence, head):
        return False
    if is_place and not is_day:
        return verb in lexicon.INCIDENTS and _stands_without(sentence, head)
    return is_day and verb in lexicon.ONE_OFF_EVENTS and _stands_without(sentence, head)


def _stands_without(sentence: Sentence, adjunct: int) -> bool:
    """Whether the verb still says something."""
    host = sentence.heads[adjunct]
    others = set(sentence.dependents(host, "aux:pass", *_COMPLEMENTS)) - {adjunct}
    complete = bool(others) or sentence.words[host] in lexicon.INCIDENTS
    return complete and sentence.words[host] not in _LIGHT_VERBS


def _is_circumstance(sentence: Sentence, head: int) -> bool:
    """What led to a past event, what it was for, or what came of it."""
    host, token = sentence.heads[head], sentence.tokens[head]
    start, _ = sentence.extents[head]
    opener = sentence.words[start]
    closes = host < head and sentence.is_set_off(head) and token.relation.startswith("advcl")
    if closes and start == head and opener in lexicon.RESULTS:
        return not has_scope(sentence, head) and lexicon.MODALS.isdisjoint(sentence.words[:start])
    if start == head == sentence.first_word and opener in lexicon.LABELS:
        return host == sentence.root
    if not _is_asserted_event(sentence, head):
        return False
    # After a figure, a phrase may say how it was reached: "ran 600 miles, coasting downhill".
    measured = sentence.words[host] in lexicon.CHANGES
    measured |= any(other.pos == "NUM" for other in sentence.tokens[host:start])
    if opener in ("after", "following", "amid", "because"):
        # "After dark" and "after 1928" name no event, and limit the clause to a time.
        timed = (
            token.pos == "NUM"
            or sentence.words[head] in lexicon.TIME_NOUNS
            or (token.pos != "VERB" and len(sentence.children[head]) < 2)
        )
        return _stands_without(sentence, head) and not timed and sentence.words[host] not in lexicon.CHANGES
    if opener == "when":
        happened = sentence.words[host] in lexicon.INCIDENTS and _is_about_one_case(sentence, host)
        return happened and is_past_fact(sentence, head)
    if opener == "to" and token.pos == "VERB" and host < head:
        return _stands_without(sentence, head) and bool(sentence.dependents(host, "obj", "obl"))
    accompanies = (token.tag == "VBG" and start == head) or opener == "with"
    return closes and (opener in ("which", "where", "as") or (accompanies and not measured))


def _is_further_clause(sentence: Sentence, head: int) -> bool:
    """The second of two events or facts that are joined by "and" or a semicolon."""
    host = sentence.heads[head]
    start, end = sentence.extents[head]
    joined = sentence.words[start] == "and" or sentence.word(start - 1) == ";"
    if not joined or sentence.dependents(host, "conj", "parataxis")[0] != head:
        return False
    if any(sibling > head for sibling in sentence.dependents(host, "conj", "advcl", *_COMPLEMENTS)):
        return False
    # "To qualify, they passed a medical and swam a mile" lists what was needed.
    if any(
        sentence.words[sentence.extents[clause][0]] == "to" for clause in sentence.dependents(host, "advcl")
    ):
        return False
    full = all(sentence.dependents(verb, *SUBJECTS) and sentence.is_clause(verb) for verb in (host, head))
    if full and sentence.is_set_off(head) and host == sentence.root and is_description(sentence):
        return not has_scope(sentence, head)
    shares_tense = sentence.tokens[head].tag == "VBN" and sentence.finite_verb(head) is None
    if not (shares_tense or is_past_fact(sentence, head)) or not _is_asserted_event(sentence, head):
        return False
    if not any(host < child < head for child in sentence.children[host]):
        return False
    # In "shrank tumours and prolonged life in mice", the last phrase may belong to both.
    return sentence.is_set_off(head) or not any(
        (token.pos in ("ADP", "SCONJ") and word not in ("of", "to")) or token.relation == "obl:unmarked"
        for token, word in zip(sentence.tokens[start:end], sentence.words[start:end], strict=True)
    )
