"""What in a sentence may bear on the truth of its other parts."""

import re

from gistree.summary.rules import lexicon
from gistree.summary.rules.sentence import AUXILIARIES, SUBJECTS, Sentence

_ANYWHERE = (
    lexicon.NEGATIONS
    | lexicon.CONDITIONS
    | lexicon.EXCEPTIONS
    | lexicon.CONTRASTS
    | lexicon.HEDGES
    | lexicon.HEARSAY
    | lexicon.DENIALS
    | lexicon.UNREAL
    | lexicon.DANGERS
    | {"must", "shall", "should", "may", "might", "according"}
) - {"former", "best"}
_FAR_REACHING = (
    lexicon.DENIALS
    | lexicon.DANGERS
    | lexicon.HEARSAY
    | set("if unless provided except excluding according but although though only solely".split())
)
"""These may bear on the sentence from however deep in a phrase."""
_LOOSE = ("obl", "advcl", "parataxis", "advmod", "discourse", "nmod")
_MEANS = lexicon.MEASURES | lexicon.SPEECH
_COMPANIONS = lexicon.phrases("as well as, along with, much like, then known")
_CITING = ("told", "tell", "tells", "telling", "citing", "quoting")
_OPERATORS = ("det", "det:predet", "amod", "advmod", "case", "mark", "cc", "cc:preconj", "nummod", "nmod")
_NEAR_HEAD = (lexicon.REVERSALS | lexicon.LIMITS | lexicon.ALTERNATIVES) - {
    "off",
    "back",
    "released",
    "pulled",
}
_SCOPE_TAKERS = (
    lexicon.NEGATIONS | lexicon.CONDITIONS | lexicon.EXCEPTIONS | lexicon.QUANTIFIERS | lexicon.ALTERNATIVES
)
"""Under one of these, a clause may claim more without a modifier than with it."""
_TERMS = (
    lexicon.LIMITS
    | lexicon.MODALS
    | {
        "need",
        "needs",
        "needed",
        "requires",
        "required",
        "free",
        "costs",
        "cost",
        "pay",
        "allowed",
        "banned",
        "safe",
        "you",
    }
)


_YEAR = re.compile(r"(?:1\d|20)\d\ds?")
_ROUND_DATES = lexicon.DATES | {
    "spring",
    "summer",
    "autumn",
    "fall",
    "winter",
    "in",
    "on",
    "the",
    "early",
    "late",
    "mid",
    "-",
    ",",
    "of",
    "around",
}


def qualifies(sentence: Sentence, head: int, skip: int = 0, can_undo: bool = True, deep: bool = True) -> bool:
    """Whether a phrase, after its first `skip` tokens, may limit, hedge, source or deny what is round it.

    What came before an event cannot undo it, so there a word such as "cancelled" is no cause for doubt.
    Unless `deep`, a negation, a hedge or the like counts only in the phrase's own clause.
    """
    start, end = sentence.extents[head]
    near = set(sentence.clause_words(head))
    for token in range(start + skip, end):
        word = sentence.words[token]
        listed = word in (_ANYWHERE if deep or token in near or token == start else _FAR_REACHING)
        listed |= word in lexicon.MEASURES and token <= max(head, start + 1)
        listed |= can_undo and word in _NEAR_HEAD and token in near
        listed |= word in ("did", "does", "do") and sentence.word(token - 1) in ("so", "as")
        if listed and sentence.tokens[token].pos != "PROPN" and not has_other_sense(sentence, token):
            return True
        # A last phrase after a comma may belong to the whole sentence: ", in the words of one critic".
        trails = sentence.extents[token][1] == end and token > head and sentence.is_set_off(token)
        if trails and sentence.tokens[token].relation in _LOOSE and not _only_adds(sentence, token, deep):
            return True
        # A verb of saying with no statement after it is the source of one that lies outside the phrase.
        speaks = word in lexicon.SPEECH and sentence.tokens[token].pos == "VERB"
        says = any(child > token for child in sentence.dependents(token, "ccomp", "xcomp"))
        if speaks and not says and (word in _CITING or not sentence.dependents(token, "obj")):
            return True
    return False


def _only_adds(sentence: Sentence, head: int, deep: bool) -> bool:
    word = sentence.words[head]
    goes_on = sentence.tokens[head].tag == "VBG" and sentence.extents[head][0] == head and word not in _MEANS
    if not deep and (goes_on or sentence.opens_with(head, _COMPANIONS)):
        return True
    return word in lexicon.RESULTS or sentence.opens_with(head, lexicon.EXAMPLES)


def has_other_sense(sentence: Sentence, token: int) -> bool:
    """Whether a listed word has a harmless sense here, as in "it provided shelter" or "the only inn"."""
    word, analysed = sentence.words[token], sentence.tokens[token]
    if word in ("provided", "providing"):
        return analysed.pos == "VERB" and bool(sentence.dependents(token, "obj", "nsubj:pass"))
    if word == "meant":
        return sentence.word(token - 1) == "this" or sentence.word(token - 2) == "this"
    if word == "back":
        return sentence.word(token - 1) in ("came", "come", "went", "moved", "traced", "dates", "dating")
    if word in ("withdrew", "withdraw", "withdrawn", "retracted", "relocated"):
        return sentence.word(token + 1) == "to" and sentence.tokens[token + 1].pos == "ADP"
    if word in ("dispute", "disputes"):
        return analysed.pos == "NOUN" and sentence.word(token - 1) != "in"
    if word == "only":
        return sentence.word(token - 1) in ("the", "not")
    return word in ("theory", "best", "character", "characters") and sentence.word(token - 1) not in (
        "in",
        "at",
        "a",
    )


def has_scope(sentence: Sentence, head: int) -> bool:
    """Whether a negation, a condition or a quantifier outside a phrase could take scope over it."""
    start, end = sentence.extents[head]
    # A negation counts wherever the parser hung it.
    near = {token for token in range(start) if sentence.words[token] in lexicon.NEGATIONS}
    for above in sentence.ancestors(sentence.heads[head]):
        for child in sentence.children[above]:
            near.update((above, child, *sentence.dependents(child, *_OPERATORS)))
    return any(
        sentence.words[token] in _SCOPE_TAKERS and not _is_harmless(sentence, token)
        for token in near
        if not start <= token < end
    )


def _is_harmless(sentence: Sentence, token: int) -> bool:
    """Words of quantity take no scope in "last week", "at least six" and "more than six"."""
    before, word, after = (sentence.word(token + step) for step in (-1, 0, 1))
    return (
        (word == "last" and after in lexicon.TIME_NOUNS)
        or sentence.tokens[token].pos == "PROPN"
        or (word, after) == ("more", "than")
        or (before, word) in (("more", "than"), ("at", "least"))
    )


def is_past_fact(sentence: Sentence, head: int) -> bool:
    """Whether a clause reports what happened, where a rule, a forecast or a habit could have conditions."""
    verb = sentence.finite_verb(head)
    if verb is None or any(
        sentence.tokens[aux].tag == "MD" for aux in sentence.dependents(head, *AUXILIARIES)
    ):
        return False
    perfect = sentence.words[verb] in ("has", "have") and sentence.tokens[head].tag == "VBN"
    return perfect or sentence.tokens[verb].tag == "VBD"


def is_episode(sentence: Sentence, head: int) -> bool:
    """Whether a clause reports what happened, or what is going on now."""
    auxiliaries = [sentence.words[aux] for aux in sentence.dependents(head, *AUXILIARIES)]
    ongoing = auxiliaries[:1] in (["is"], ["are"], ["has"], ["have"]) and (
        sentence.tokens[head].tag == "VBG" or "being" in auxiliaries
    )
    return is_past_fact(sentence, head) or (ongoing and sentence.words[head] != "going")


def is_description(sentence: Sentence) -> bool:
    """Whether a sentence says what is so, and gives no order, term or price."""
    return bool(sentence.dependents(sentence.root, *SUBJECTS)) and _TERMS.isdisjoint(sentence.words)


def describes_without(sentence: Sentence, head: int) -> bool:
    """Whether a sentence is a description, but for one of its phrases."""
    start, end = sentence.extents[head]
    rest = {*sentence.words[:start], *sentence.words[end:]}
    return bool(sentence.dependents(sentence.root, *SUBJECTS)) and _TERMS.isdisjoint(rest)


def is_date(sentence: Sentence, start: int, end: int) -> bool:
    """Whether these tokens name a year, a decade or a day, and nothing else."""
    words = sentence.words[start:end]
    named = any(_YEAR.fullmatch(word) for word in words)
    return named and all(word in _ROUND_DATES or word.rstrip("s").isdigit() for word in words)
