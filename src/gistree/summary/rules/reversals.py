"""Later events that undo a claim, though they may share no word with it: a withdrawal, or an acquittal."""

from itertools import pairwise

from gistree.summary.rules import lexicon
from gistree.summary.rules.qualifiers import is_past_fact
from gistree.summary.rules.reading import turns_away
from gistree.summary.rules.sentence import Sentence

_POINTERS = lexicon.DEMONSTRATIVES | {"earlier", "previous", "original", "above", "whole", "entire"}
_CLEARING_PAIRS = lexicon.phrases(
    "not guilty, without charge, no charges, no case, no wrongdoing, an apology"
)
_FINDINGS = lexicon.FINDINGS | {"confirmed"}
_CASES = ("charge", "charges", "case", "allegations", "complaint", "conviction", "suit", "lawsuit")


def is_reversed(claim: Sentence, between: list[Sentence], later: Sentence) -> bool:
    """Whether `later` clears the accused of the claim, or takes back something that could be the claim."""
    if _accuses(claim) and _clears(later):
        return True
    if turns_away(claim, later):
        return False
    for thing in _undone(later):
        # A noun may be explained by a nearer sentence.
        stem = later.stem(thing)
        if stem in claim.stems or not any(stem in other.stems for other in between):
            return True
    return False


def _accuses(claim: Sentence) -> bool:
    return not lexicon.ACCUSATIONS.isdisjoint(claim.words) or ("tested", "positive") in pairwise(claim.words)


def _clears(later: Sentence) -> bool:
    words = set(later.words)
    if words & {"pleaded", "pleads", "plead", "pled", "plea"}:
        return False
    dropped = words & {"dropped", "dismissed", "collapsed"} and not words.isdisjoint(_CASES)
    found_out = words & {"since", "later"} and later.words[later.root] in _FINDINGS
    return bool(
        dropped
        or found_out
        or words & lexicon.CLEARINGS
        or _CLEARING_PAIRS.intersection(pairwise(later.words))
    )


def _undone(later: Sentence) -> list[int]:
    """What the main clause withdraws or calls unreal, where that is known from before: "it", "the vote"."""
    if lexicon.WITHDRAWALS.isdisjoint(later.words) and lexicon.PRETENCES.isdisjoint(later.words):
        return []
    things = []
    for head in later.main_words:
        word = later.words[head]
        unreal = word == "void" or (word in lexicon.PRETENCES and is_past_fact(later, head))
        if unreal and later.dependents(head, "cop"):
            things += later.dependents(head, "nsubj")
        elif word in lexicon.WITHDRAWALS and _withdraws(later, head):
            things += later.dependents(head, "obj", "nsubj:pass")
    return [thing for thing in things if not later.quoted[thing] and _points_back(later, thing)]


def _withdraws(sentence: Sentence, verb: int) -> bool:
    if sentence.tokens[verb].pos != "VERB" or sentence.word(verb - 1) == "to":
        return False
    if not lexicon.MODALS.isdisjoint(sentence.words[aux] for aux in sentence.dependents(verb, "aux")):
        return False
    # Who "ignored the warning" did not withdraw it.
    if sentence.words[verb].startswith(("ignor", "disregard")) and sentence.tokens[verb].tag != "VB":
        return False
    particle = lexicon.WITHDRAWING_PARTICLES.get(sentence.words[verb])
    return particle is None or any(sentence.words[child] == particle for child in sentence.children[verb])


def _points_back(sentence: Sentence, thing: int) -> bool:
    if sentence.words[thing] in ("it", "this", "that"):
        return not any(token.relation == "obj" for token in sentence.tokens[:thing])
    modifiers = {sentence.words[part] for part in sentence.dependents(thing, "det", "amod")}
    said = sentence.words[thing] in lexicon.STATEMENTS and not sentence.dependents(thing, "nmod", "acl")
    return bool(modifiers & _POINTERS or (said and modifiers & {"the", "first", "last"}))
