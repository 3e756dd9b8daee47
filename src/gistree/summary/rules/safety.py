"""Whether a sentence stays true without one of its phrases.

Nothing is cut unless it is of a kind listed here, in a setting where leaving it out is known to be safe.
"""

import re
from collections.abc import Iterable

from gistree.summary.rules import lexicon
from gistree.summary.rules.sentence import AUXILIARIES, NOUNS, SUBJECTS, Sentence

_YEAR = r"\b(?:1\d|20)\d\d[a-z]?\b"
_POINTER = re.compile(
    rf"""(?i:see|cf|e\.g|for\ example|for\ instance|fig(?:ure)?s?|tables?|appendix|supplementary|video)\b.*
    | [A-Z][\w'’-]+(?:\ et\ al\.?|\ (?:and|&)\ [A-Z][\w-]+),?\ {_YEAR}.* | [A-Z][\w'’-]+,\ {_YEAR}.*
    | \d+\ U\.S\.C\..* | https?://\S+""",
    re.VERBOSE | re.DOTALL,
)
_LONGEST_BRACKET = 300
_FOOTNOTE = re.compile(r"[\d\s,;\[\]–-]+|[a-z]|citation needed")
_AMOUNT = re.compile(r"(?:about |roughly )?[$€£]?[\d.,]+(?: ?[^\W\d]+){0,2}")
_LIFE_DATES = re.compile(rf".*(?:{_YEAR}.*[–-].*{_YEAR}|born\b.*{_YEAR}).*", re.DOTALL)
_EXAMPLES = (("including",), ("such", "as"), ("for", "example"), ("among", "them"))

_SCOPE_TAKERS = (
    lexicon.NEGATIONS | lexicon.CONDITIONS | lexicon.EXCEPTIONS | lexicon.QUANTIFIERS | lexicon.ALTERNATIVES
)
"""Under one of these, a clause may claim more without a modifier than with it."""
_NEEDS_PURPOSE = frozenset(("used", "needed", "took", "taken", "did", "done", "worked", "went", "made"))


def is_dispensable(sentence: Sentence, head: int) -> bool:
    """Whether the phrase that `head` heads can go."""
    start, end = sentence.extents[head]
    relation = sentence.tokens[head].relation
    if relation.startswith("obl") and _is_occasion(sentence, head):
        return True
    if _is_result(sentence, head):
        start += 1
    if _qualifies(sentence, range(start, end)):
        return False
    if relation == "nmod:desc":
        return _is_title(sentence, head)
    if any(tuple(sentence.words[start : start + len(words)]) == words for words in _EXAMPLES):
        return _is_example(sentence, head)
    if relation in ("acl:relcl", "acl", "appos"):
        return _is_aside(sentence, head)
    if relation in ("advcl", "advcl:relcl", "obl"):
        return _is_circumstance(sentence, head)
    return relation in ("conj", "parataxis") and _is_further_event(sentence, head)


def is_dispensable_bracket(sentence: Sentence, opener: int, closer: int) -> bool:
    """Whether brackets hold a pointer, an abbreviation, a conversion or the dates of a life."""
    tokens, origin = sentence.tokens, sentence.span.start
    content = " ".join(sentence.text[tokens[opener].end - origin : tokens[closer].start - origin].split())
    before = tokens[opener - 1]
    if len(content) > _LONGEST_BRACKET or before.pos in ("ADP", "SYM", "AUX", "DET", "CCONJ"):
        return False
    if sentence.words[opener] == "[":
        closes_phrase = sentence.word(closer + 1) in ("", ".", ",", ";") or before.pos == "PUNCT"
        return closes_phrase and before.pos != "VERB" and bool(_FOOTNOTE.fullmatch(content))
    if not lexicon.QUALIFIERS.isdisjoint(sentence.words[opener:closer]):
        return False
    if _POINTER.fullmatch(content) or _abbreviates(content, sentence.forms[max(0, opener - 10) : opener]):
        return True
    if _AMOUNT.fullmatch(content):
        return _converts(sentence, opener, closer)
    names_subject = all(token.pos in ("PROPN", "PUNCT") for token in tokens[:opener])
    return names_subject and bool(_LIFE_DATES.fullmatch(content))


def _abbreviates(content: str, before: list[str]) -> bool:
    letters = content.removesuffix("s")
    if not (2 <= len(letters) <= 8 and letters.isalpha() and letters.isupper()):
        return False
    initials = iter(form[0].upper() for form in before)
    return all(letter in initials for letter in letters)


_METRIC = frozenset(
    "km kilometers kilometres m meters metres cm mm kg kilograms kph c celsius hectares ha".split()
)
_IMPERIAL = frozenset(
    "miles mile mi feet foot ft inches in pounds lb lbs mph f fahrenheit acres yards".split()
)


def _converts(sentence: Sentence, opener: int, closer: int) -> bool:
    units = {sentence.word(opener - 1), sentence.word(closer - 1)}
    return bool(units & _METRIC and units & _IMPERIAL)


def _qualifies(sentence: Sentence, tokens: Iterable[int]) -> bool:
    return any(
        sentence.words[token] in lexicon.QUALIFIERS and sentence.tokens[token].pos != "PROPN"
        for token in tokens
    )


def _is_set_off(sentence: Sentence, head: int) -> bool:
    return sentence.word(sentence.extents[head][0] - 1) in lexicon.SEPARATORS


def _is_aside(sentence: Sentence, head: int) -> bool:
    """A remark, between commas, on something that is identified without it."""
    host = sentence.heads[head]
    start, end = sentence.extents[head]
    token = sentence.tokens[head]
    if host > head or not _is_set_off(sentence, head) or _is_speaker(sentence, host):
        return False
    named = _is_name(sentence, host)
    if token.relation == "appos":
        is_age = end - start == 1 and sentence.words[head].isdigit() and len(sentence.words[head]) <= 2
        # In "Ruiz, the mayor, and two others", the mayor may be a fourth person.
        listed = sentence.word(end + 1) in ("and", "or") or sentence.dependents(host, "conj")
        describes = token.pos == "NOUN" and not sentence.dependents(head, "appos", "case")
        return named and (is_age or (describes and not listed))
    if token.relation == "acl":
        # "Urexin, taken with alcohol, can kill" states a condition.
        return named and token.tag in ("VBN", "VBG") and _is_past_fact(sentence, _clause_of(sentence, host))
    if lexicon.RELATIVE_PRONOUNS.isdisjoint(sentence.words[start : start + 2]):
        return False
    if named:
        return True
    # Writers put commas round restrictive clauses too, but seldom after a noun that picks out one thing.
    noun = sentence.tokens[host]
    determiners = [sentence.words[child] for child in sentence.dependents(host, "det")]
    definite = determiners == ["the"] or bool(sentence.dependents(host, "nmod:poss"))
    if noun.pos not in NOUNS or sentence.words[host] in lexicon.STATEMENTS | lexicon.DAYS:
        return False
    if noun.tag != "NN" and sentence.words[start] != "which":
        return False
    rest = sentence.words[:start] + sentence.words[end:]
    if _is_past_fact(sentence, head):
        return definite or _is_past_fact(sentence, _clause_of(sentence, host))
    return (lexicon.MODALS | lexicon.NEGATIONS).isdisjoint(rest) and _is_statement(sentence)


def _is_title(sentence: Sentence, head: int) -> bool:
    """A description before a full name: "Prime Minister" in "Prime Minister Ana Ruiz"."""
    host = sentence.heads[head]
    start, end = sentence.extents[head]
    full_name = end == host and sentence.dependents(host, "flat") and not sentence.dependents(host, "det")
    return bool(full_name) and end - start > 1 and not _is_speaker(sentence, host)


def _is_result(sentence: Sentence, head: int) -> bool:
    """A closing clause such as ", prompting a recall"."""
    leads = sentence.extents[head][0] == head > sentence.heads[head]
    return leads and sentence.words[head] in lexicon.RESULTS and _is_set_off(sentence, head)


def _is_name(sentence: Sentence, token: int) -> bool:
    """A singular name that is no date. "Americans" and "Sundays" can be restricted like any noun."""
    return sentence.tokens[token].tag == "NNP" and sentence.words[token] not in lexicon.DAYS


def _is_speaker(sentence: Sentence, noun: int) -> bool:
    """Who a source is bears on what its word is worth."""
    for token in sentence.ancestors(noun):
        relation = sentence.tokens[token].relation
        if relation in SUBJECTS:
            return sentence.words[sentence.heads[token]] in lexicon.SPEECH
        if sentence.words[sentence.extents[token][0]] == "according":
            return True
        if relation not in ("appos", "flat", "conj"):
            break
    return False


def _is_statement(sentence: Sentence) -> bool:
    """Whether a sentence describes something, and sets no term or price."""
    terms = lexicon.LIMITS | {"free", "costs", "cost", "pay", "allowed", "banned", "entitled", "safe"}
    return bool(sentence.dependents(sentence.root, *SUBJECTS)) and terms.isdisjoint(sentence.words)


def _clause_of(sentence: Sentence, token: int) -> int:
    clauses = (head for head in sentence.ancestors(token) if sentence.finite_verb(head) is not None)
    return next(clauses, sentence.root)


def _is_past_fact(sentence: Sentence, head: int) -> bool:
    """Whether a clause reports what happened, where a rule, a forecast or a habit could have conditions."""
    verb = sentence.finite_verb(head)
    if verb is None or any(
        sentence.tokens[aux].tag == "MD" for aux in sentence.dependents(head, *AUXILIARIES)
    ):
        return False
    perfect = sentence.words[verb] in ("has", "have") and sentence.tokens[head].tag == "VBN"
    return perfect or sentence.tokens[verb].tag == "VBD"


def _is_asserted_event(sentence: Sentence, head: int, without: int) -> bool:
    """Whether a clause is a past event that the sentence asserts, or passes on, with nothing over it.

    Such a clause follows from itself with a modifier: who "resigned after a quarrel" resigned.
    """
    if sentence.tokens[head].pos != "VERB" or not _is_past_fact(sentence, head):
        return False
    for token in sentence.ancestors(head):
        relation, above = sentence.tokens[token].relation, sentence.heads[token]
        reported = relation == "ccomp" and sentence.words[above] in lexicon.PLAIN_SPEECH
        if above >= 0 and not reported and relation != "conj":
            return False
    return not _has_scope(sentence, without)


def _has_scope(sentence: Sentence, without: int) -> bool:
    """Whether anything outside a phrase could take scope over it."""
    start, end = sentence.extents[without]
    return any(
        word in _SCOPE_TAKERS and not _is_harmless(sentence, token)
        for token, word in enumerate(sentence.words)
        if not start <= token < end
    )


def _is_harmless(sentence: Sentence, token: int) -> bool:
    """Words of quantity take no scope in "last week", "at least six" and "more than six"."""
    pair = sentence.words[token : token + 2]
    return (
        (pair[0] == "last" and pair[-1] in lexicon.TIME_NOUNS)
        or pair == ["more", "than"]
        or (sentence.word(token - 1), pair[0]) in (("more", "than"), ("at", "least"))
    )


def _is_circumstance(sentence: Sentence, head: int) -> bool:
    """What led to a past event, what it was for, or what came of it."""
    host = sentence.heads[head]
    start, _ = sentence.extents[head]
    first, token = sentence.words[start], sentence.tokens[head]
    if _is_result(sentence, head):
        return not _has_scope(sentence, head) and lexicon.MODALS.isdisjoint(sentence.words)
    if not _is_asserted_event(sentence, host, head):
        return False
    if first in ("after", "following", "amid", "because"):
        # A verb needs something to stand on: "The vote came after a long debate".
        passive = bool(sentence.dependents(host, "aux:pass"))
        others = set(sentence.dependents(host, "obj", "obl", "obl:agent", "xcomp", "ccomp")) - {head}
        light = sentence.words[host] in ("came", "come", "occurred", "happened", "began", "started", "took")
        return not light and (passive or bool(others) or sentence.words[host] in lexicon.ONE_OFF_EVENTS)
    if head < host:
        return first == "speaking"
    if first == "to" and token.pos == "VERB":
        return sentence.words[host] not in _NEEDS_PURPOSE and bool(sentence.dependents(host, "obj", "obl"))
    # After a figure, a participle may say how it was reached: "ran 600 miles, coasting downhill".
    measured = (
        any(other.pos == "NUM" for other in sentence.tokens[host:start])
        or sentence.words[host] in lexicon.CHANGES
    )
    follows = (token.tag == "VBG" and start == head and not measured) or first in ("which", "where", "as")
    return follows and token.relation != "obl" and _is_set_off(sentence, head)


def _is_further_event(sentence: Sentence, head: int) -> bool:
    """The second of two events or facts that are joined by "and" or a semicolon."""
    host = sentence.heads[head]
    start, end = sentence.extents[head]
    joined = sentence.words[start] == "and" or sentence.word(start - 1) == ";"
    if not joined or sentence.dependents(host, "conj", "parataxis")[0] != head:
        return False
    if any(sibling > head for sibling in sentence.dependents(host, "conj", "obj", "obl", "advcl", "ccomp")):
        return False
    if _is_set_off(sentence, head) and host == sentence.root and _are_statements(sentence, host, head):
        return True
    shares_tense = sentence.tokens[head].tag == "VBN" and sentence.finite_verb(head) is None
    if not (shares_tense or _is_past_fact(sentence, head)) or not _is_asserted_event(sentence, host, head):
        return False
    if not any(host < child < head for child in sentence.children[host]):
        return False
    # In "shrank tumours and prolonged life in mice", the last phrase may belong to both.
    return _is_set_off(sentence, head) or not any(
        (token.pos in ("ADP", "SCONJ") and word not in ("of", "to")) or token.relation == "obl:unmarked"
        for token, word in zip(sentence.tokens[start:end], sentence.words[start:end], strict=True)
    )


def _are_statements(sentence: Sentence, first: int, second: int) -> bool:
    """Whether two clauses each have a subject of their own, and describe what is so."""
    full = all(sentence.dependents(head, *SUBJECTS) and sentence.is_clause(head) for head in (first, second))
    plain = lexicon.MODALS.isdisjoint(sentence.words) and "you" not in sentence.words
    return full and plain and _is_statement(sentence) and not _has_scope(sentence, second)


def _is_example(sentence: Sentence, head: int) -> bool:
    """Examples after a comma. With an amount, "including" says what the amount covers."""
    host = sentence.heads[head]
    priced = any(token.pos == "SYM" for token in sentence.tokens[:head])
    plural = sentence.tokens[host].pos in NOUNS and sentence.tokens[host].tag.endswith("S")
    counted = bool(sentence.dependents(host, "nummod"))
    plain = not counted or sentence.words[host] == "people"
    return _is_set_off(sentence, head) and plural and plain and not priced and "must" not in sentence.words


def _is_occasion(sentence: Sentence, head: int) -> bool:
    """The day on which something was said or happened once, or the statement in which it was said."""
    host = sentence.heads[head]
    start, end = sentence.extents[head]
    verb, words = sentence.words[host], sentence.words[start:end]
    if verb in lexicon.PLAIN_SPEECH and words[0] in ("in", "at", "during") and words[-1] in lexicon.VENUES:
        return len(words) <= 4 and words[1] in ("a", "an") and not _qualifies(sentence, range(start, end))
    is_day = lexicon.DAYS.issuperset(set(words) - {"on", "early", "late", "last", "this"})
    if not is_day or sentence.words[head] not in lexicon.DAYS:
        return False
    if verb in lexicon.PLAIN_SPEECH:
        return _is_past_fact(sentence, host) and lexicon.NEGATIONS.isdisjoint(sentence.words[:head])
    # "Six died on Monday" may be part of a larger toll.
    counted = any(token.pos == "NUM" for token in sentence.tokens)
    return verb in lexicon.ONE_OFF_EVENTS and not counted and _is_asserted_event(sentence, host, head)
