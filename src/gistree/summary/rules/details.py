"""Further phrases that can go when a query says which parts of a sentence matter.

The sentence stays true without them. But they are often its point, so a general summary keeps them.
"""

import re

from gistree.summary.rules import lexicon
from gistree.summary.rules.adjuncts import (
    CAUSES,
    acts_again,
    excuses,
    is_about_one_case,
    is_asserted_event,
    is_counted,
    is_measured,
    stands_without,
)
from gistree.summary.rules.asides import completes_act, is_speaker
from gistree.summary.rules.qualifiers import describes_without, has_scope, is_date, is_past_fact, qualifies
from gistree.summary.rules.sentence import NOUNS, SUBJECTS, Sentence

_EXAMPLES = lexicon.EXAMPLES | lexicon.phrases(
    """for example, for instance, e.g., notably, most notably, as well as,
    along with, followed by, ranging from, i.e."""
)
_REASONS = lexicon.phrases("because, due to, thanks to, owing to, as a result of")
_OTHER_CASES = lexicon.phrases("in addition to, as well as, along with, like, unlike, as with, similar to")
_ANYONE = lexicon.UNIVERSALS | {"anybody", "whoever", "nobody", "those"}
_OPEN_LISTS = ("include", "includes", "included", "including")
_ANNOUNCING = frozenset(("following", "follows", "this", "these", "thus", "below"))
_PERIOD = r"(?:day|week|month|season|year|decade)s?"
_TIME_SHIFT = re.compile(
    rf"(?:\w+ ){{0,2}}{_PERIOD} later|(?:later |in )?(?:that|the) (?:same |following |next )?{_PERIOD}"
)
_SHORTEST_LEAD_IN = 8
_SHORTEST_MODIFIER = 4


def is_dispensable_detail(sentence: Sentence, head: int) -> bool:
    """Whether `head` heads a remark, a preamble or a detail of an event that the sentence is true without."""
    start, end = sentence.extents[head]
    if sentence.heads[head] > head:
        opens = start == sentence.first_word + len(sentence.opening) + (sentence.word(start - 1) == ",")
        fits = opens and sentence.heads[head] == sentence.root and _is_preamble(sentence, head)
    elif sentence.tokens[head].relation == "conj":
        fits = _is_further_fact(sentence, head) or _is_one_example(sentence, head)
    elif sentence.word(start - 1) in (":", *lexicon.DASHES) and sentence.word(end) in ("", *lexicon.STOPS):
        fits = _spells_out(sentence, head)
    else:
        fits = _is_remark(sentence, head) if sentence.is_set_off(head) else _is_particular(sentence, head)
    speaks = sentence.word(end + 1) in lexicon.PLAIN_SPEECH
    skip = sentence.words[start] in ("unlike", *lexicon.RESULTS)
    return (
        fits
        and not speaks
        and not excuses(sentence, head)
        and not qualifies(sentence, head, skip, deep=False)
    )


def _follows_figure(sentence: Sentence, head: int) -> bool:
    """After an amount, a remark may say what it covers or how it was reached."""
    start, _ = sentence.extents[head]
    since = sentence.extents[sentence.heads[head]][0] if sentence.is_noun(sentence.heads[head]) else 0
    return any(
        sentence.tokens[token].pos in ("NUM", "SYM") and not is_date(sentence, token, token + 1)
        for token in range(max(since, start - 12), start)
    )


def _is_remark(sentence: Sentence, head: int) -> bool:
    """What follows a comma and only adds: a relative clause, examples, a reason, what goes on meanwhile."""
    host, token = sentence.heads[head], sentence.tokens[head]
    start, _ = sentence.extents[head]
    if is_speaker(sentence, host) or (sentence.is_noun(host) and sentence.words[host] in lexicon.HEARSAY):
        return False
    # A remark on a subject can be what makes the rest true: "Urexin, taken with alcohol, kills".
    early = head < sentence.root
    if token.relation.endswith("relcl") and sentence.words[start] not in ("that", "when"):
        counts = sentence.words[head].startswith("includ") and _follows_figure(sentence, head)
        some = sentence.tokens[host].tag == "NNS" and (
            early or sentence.dependents(host, "nummod") or not describes_without(sentence, head)
        )
        return not (counts or some or completes_act(sentence, head) or sentence.words[host] in lexicon.DATES)
    if not describes_without(sentence, head) or _follows_figure(sentence, head):
        return False
    if sentence.opens_with(head, _EXAMPLES):
        return not early or bool(sentence.dependents(host, "det", "amod", "nmod"))
    if token.relation == "appos":
        listed = sentence.dependents(host, "conj") or sentence.word(sentence.extents[head][1] + 1) == "and"
        named = "PROPN" in (token.pos, sentence.tokens[host].pos) and sentence.is_noun(host)
        return (
            token.pos in NOUNS and named and not listed and (not early or sentence.tokens[host].tag != "NNS")
        )
    if early:
        return token.relation == "acl" and sentence.words[head] in lexicon.NAMINGS
    # After "all" or "every", a participle may bring the exception: "ruined all crops, sparing the vines".
    if not lexicon.UNIVERSALS.isdisjoint(sentence.words):
        return False
    if token.relation == "acl":
        return sentence.is_noun(host)
    if sentence.opens_with(head, _REASONS) or (
        sentence.words[start] in ("as", "since") and sentence.is_clause(head)
    ):
        return True
    accompanies = (
        token.tag == "VBG" and start >= head - 1 and sentence.tokens[start].pos in ("VERB", "ADV")
    ) or (sentence.words[start] == "with" and bool(sentence.dependents(head, *SUBJECTS)))
    return token.relation == "advcl" and accompanies and not is_measured(sentence, head)


def _spells_out(sentence: Sentence, head: int) -> bool:
    """What follows a colon or a dash, after a statement that is complete and announces nothing."""
    start, _ = sentence.extents[head]
    before = sentence.words[: start - 1]
    return (
        sentence.tokens[head].relation in ("appos", "parataxis")
        and len(before) >= _SHORTEST_LEAD_IN
        and sentence.root < start - 2
        and sentence.is_noun(start - 2)
        # A title can have a colon or a dash in it.
        and not (sentence.forms[start - 2].istitle() and sentence.forms[start].istitle())
        # A dash more often brings a turn than a list.
        and (sentence.words[start - 1] == ":" or bool(sentence.dependents(head, "conj")))
        and _ANNOUNCING.isdisjoint(before[sentence.root :])
        and lexicon.UNIVERSALS.isdisjoint(before)
        and describes_without(sentence, head)
    )


def _is_preamble(sentence: Sentence, head: int) -> bool:
    """An opening phrase that gives a reason or another case, or dates an event that happened once."""
    start, end = sentence.extents[head]
    token = sentence.tokens[head]
    if not token.relation.startswith(("obl", "nmod", "advcl", "advmod")):
        return False
    shifted = sentence.word(end) == "," and _TIME_SHIFT.fullmatch(" ".join(sentence.words[start:end]))
    if is_date(sentence, start, end) or shifted:
        return _is_spare_date(sentence, head)
    if sentence.word(end) != "," or not describes_without(sentence, head):
        return False
    if sentence.opens_with(head, _REASONS | _OTHER_CASES):
        return "also" not in sentence.words[end:]
    since = sentence.words[start] == "since" and sentence.is_clause(head) and not is_past_fact(sentence, head)
    participle = start >= head - 1 and token.tag in ("VBG", "VBN") and sentence.tokens[start].pos != "SCONJ"
    return since or ((participle or sentence.opens_with(head, CAUSES)) and _happened_once(sentence, head))


def _is_spare_date(sentence: Sentence, head: int) -> bool:
    """Without its date, what was said or was new at the time would pass for being so now.

    And another date in the sentence could be taken for its own.
    """
    verb, (start, end) = sentence.heads[head], sentence.extents[head]
    if any(is_date(sentence, at, at + 1) for at in (*range(start), *range(end, len(sentence)))):
        return False
    dated = sentence.quotations or sentence.dependents(verb, "ccomp") or "new" in sentence.forms
    others = set(sentence.dependents(verb, "obl", "obl:agent", "xcomp")) - {head}
    complete = bool(sentence.dependents(verb, "obj")) or (bool(others) and stands_without(sentence, head))
    return complete and not dated and _happened_once(sentence, head)


def _happened_once(sentence: Sentence, adjunct: int) -> bool:
    """Whether the adjunct's verb tells of one event, and not of a count, a state or a rule of its time."""
    verb = sentence.heads[adjunct]
    return (
        not is_counted(sentence, verb)
        and (sentence.words[verb] not in lexicon.BOUNDED or sentence.words[verb] in lexicon.BEGINNINGS)
        and is_about_one_case(sentence, verb)
        and is_asserted_event(sentence, adjunct)
        and not any(
            sentence.words[noun] in _ANYONE
            for clause in (verb, *sentence.dependents(verb, "conj"))
            for noun in sentence.dependents(clause, *SUBJECTS)
        )
    )


def _is_particular(sentence: Sentence, head: int) -> bool:
    """A detail of one event: its date, or more about something new, as in "hired a small firm that …"."""
    host, relation = sentence.heads[head], sentence.tokens[head].relation
    start, end = sentence.extents[head]
    if relation.startswith("obl") and is_date(sentence, start, end):
        return _is_spare_date(sentence, head)
    if not sentence.is_noun(host) or end - start < _SHORTEST_MODIFIER or host < sentence.root:
        return False
    determiners = {sentence.words[det] for det in sentence.dependents(host, "det", "nmod:poss")}
    exemplifies = sentence.words[start : start + 2] == ["such", "as"] or sentence.words[start] == "including"
    specific = sentence.dependents(host, "amod", "compound", "nmod") not in ([], [head])
    describes = relation.startswith("acl") and not sentence.dependents(head, "mark") and specific
    if not (exemplifies and not determiners) and not (
        describes and determiners and determiners <= {"a", "an"}
    ):
        return False
    phrase = host
    while sentence.tokens[phrase].relation in ("nmod", "conj") and sentence.is_noun(sentence.heads[phrase]):
        phrase = sentence.heads[phrase]
    return sentence.tokens[phrase].relation in ("obj", "obl") and _happened_once(sentence, phrase)


def _is_further_fact(sentence: Sentence, head: int) -> bool:
    """A last predicate after "and", in a sentence that only describes its subject."""
    host = sentence.heads[head]
    start, end = sentence.extents[head]
    once = is_past_fact(sentence, head) and is_about_one_case(sentence, host)
    return (
        host == sentence.root
        and sentence.dependents(host, "conj") == [head]
        and sentence.words[start] == "and"
        and sentence.finite_verb(head) is not None
        and start - host > _SHORTEST_MODIFIER
        and sentence.word(end) in ("", *lexicon.STOPS)
        and describes_without(sentence, head)
        and not has_scope(sentence, head)
        and not acts_again(sentence, head)
        and (once or sentence.is_set_off(head))
    )


def _is_one_example(sentence: Sentence, head: int) -> bool:
    """An item in the middle of a list that says that it is not complete."""
    first = sentence.heads[head]
    items = sentence.dependents(first, "conj")
    opener, above = sentence.words[sentence.extents[first][0]], sentence.word(sentence.heads[first])
    is_open = opener in ("including", "such") or (
        above in _OPEN_LISTS and sentence.tokens[first].relation == "obj"
    )
    return (
        is_open
        and head != items[-1]
        and not any(sentence.dependents(item, "cc") for item in items[:-1])
        and sentence.is_noun(head)
        and sentence.is_set_off(head)
        and describes_without(sentence, head)
        and not _follows_figure(sentence, first)
    )
