"""Ties a claim to a later sentence that denies it, corrects it or makes an exception to it."""

from collections.abc import Iterator
from itertools import pairwise

from gistree.summary.rules import lexicon
from gistree.summary.rules.accounts import awaits_verdict, introduces_account
from gistree.summary.rules.qualifiers import has_other_sense
from gistree.summary.rules.reading import Need, Reading, needs_all, needs_core, turns_away
from gistree.summary.rules.reversals import is_reversed
from gistree.summary.rules.sentence import SUBJECTS, Sentence
from gistree.summary.rules.terms import overrides, sets_terms

_REACH = 4
"""How many sentences may pass before a denial."""
_TERSE = 9
"""Tokens in a sentence so short that it can hardly be about something new."""
_BRIEF = 22
"""Tokens in a sentence that may well be there only to put the last one right."""
_ARGUMENTS = ("nsubj", "nsubj:pass", "nsubj:outer", "obj", "root")
_NEGATIONS = lexicon.NEGATIONS - {"without"}
_EXCEPTIONS = lexicon.EXCEPTIONS - {"only", "alone"}
_WEAK_CUES = _NEGATIONS | lexicon.REVERSALS | lexicon.EXCEPTIONS | lexicon.LIMITS
_ACCOUNTS = lexicon.SPEECH | lexicon.HEDGES | lexicon.FINDINGS
_SOURCES = lexicon.HEARSAY | lexicon.TALES | {"according", "says", "told", "theory", "anyway", "least"}
_EVERYDAY = lexicon.REVERSALS - lexicon.UNDOINGS - {"actual", "true", "opposite", "real"} | {"available"}
_DUTIES = frozenset(("must", "need", "needs", "required", "requires"))


def find_corrections(reading: Reading, claim: Sentence) -> Iterator[Need]:
    """The later sentences without which `claim` could mislead."""
    if claim.block.kind == "heading":
        return
    doubted = _is_doubted(claim)
    relayed = [
        other
        for other in reading.before(claim, 1)
        if other.block == claim.block and introduces_account(other)
    ]
    for source in relayed:
        yield needs_core(claim, claim.root, source, "source of")
    following = reading.after(claim, _REACH)
    for distance, later in enumerate(following):
        if later.block.kind == "heading" and not _denies(later):
            break
        if distance == 0:
            corrects = corrects_previous(reading, claim, later) or bool(
                relayed and later.block == claim.block
            )
        elif _denies(later):
            corrects = (doubted and (len(later) <= _BRIEF or _shared(claim, later) > 0)) or _is_closest(
                reading, claim, later
            )
        else:
            revisited = doubted or (len(later) <= _BRIEF and _is_later(later) and _shared(claim, later) >= 2)
            corrects = revisited and _says(later, _WEAK_CUES) and _speaks_of_statement(later)
        # `corrects_previous` has already asked whether the next sentence reverses the claim.
        if (
            corrects
            or (distance and is_reversed(claim, following[:distance], later))
            or overrides(claim, later)
        ):
            yield needs_all(claim, claim.root, later, "correction of")
    if _denies(claim) and _speaks_of_statement(claim) and (previous := reading.previous(claim)):
        yield needs_core(claim, claim.root, previous, "context of")


def corrects_previous(reading: Reading, claim: Sentence, later: Sentence) -> bool:
    """Whether `later` corrects the claim just before it.

    A long sentence has business of its own, so it counts only if it also points back to the claim.
    """
    doubted = _is_doubted(claim)
    if (
        _completes(claim, later)
        or (awaits_verdict(claim) and not turns_away(claim, later))
        or sets_terms(claim, later)
        or is_reversed(claim, [], later)
    ):
        return True
    if doubted and not lexicon.UNDOINGS.isdisjoint(later.words):
        return True
    if len(later) <= _BRIEF or doubted:
        return _denies(later) or _objects(claim, later) or _takes_back(reading, claim, later, doubted)
    if "least" in later.words[:4] and _objects(claim, later):
        return True
    if _denies(later):
        return _says(later, lexicon.SPEECH) or _speaks_of_statement(later) or _shared(claim, later) > 0
    if later.opening in lexicon.OBJECTIONS:
        return _says(later, _WEAK_CUES) and _speaks_of_statement(later)
    if "actually" in later.words and claim.has_figure and later.has_figure:
        return True
    inquiry = not lexicon.INQUIRIES.isdisjoint(later.words[: later.root])
    finds = (inquiry or _is_later(later)) and later.words[later.root] in lexicon.FINDINGS
    return (finds or _says(later, lexicon.UNDOINGS)) and _speaks_of_statement(later)


def _completes(claim: Sentence, later: Sentence) -> bool:
    """Whether the next sentence opens with the exception to an "all", or adds to what a claim requires."""
    opening = later.words[: min(later.root + 3, later.first_word + 8)]
    if not lexicon.EXCEPTIONS.isdisjoint(opening):
        return _says(claim, lexicon.UNIVERSALS)
    return "also" in opening and _obliges(opening) and _obliges(claim.words)


def _obliges(words: list[str]) -> bool:
    pairs = pairwise(words)
    return not _DUTIES.isdisjoint(words) or any(verb in ("have", "has") and to == "to" for verb, to in pairs)


def _said(sentence: Sentence) -> set[str]:
    """The main words, up to a "but": what follows one answers the sentence's own first half."""
    start = sentence.first_word + 1
    stop = sentence.words.index("but", start) if "but" in sentence.words[start:] else len(sentence)
    main = (token for token in sentence.main_words if token < stop and sentence.tokens[token].pos != "PROPN")
    return {sentence.words[token] for token in main if not _is_everyday_use(sentence, token)}


def _says(sentence: Sentence, words: frozenset[str]) -> bool:
    return not words.isdisjoint(sentence.words) and not words.isdisjoint(_said(sentence))


def _is_everyday_use(sentence: Sentence, token: int) -> bool:
    """Whether a cue only describes a thing, as in "lower doses", or has some other harmless sense."""
    word, analysed = sentence.words[token], sentence.tokens[token]
    if word in _EVERYDAY and analysed.relation in ("amod", "compound"):
        return sentence.words[sentence.heads[token]] not in lexicon.STATEMENTS | lexicon.SHELL_NOUNS
    return has_other_sense(sentence, token)


def _denies(sentence: Sentence) -> bool:
    """Whether a sentence says outright that something is untrue or withdrawn."""
    words, first = sentence.words, sentence.first_word
    if words[first] in lexicon.SECOND_THOUGHTS and sentence.word(first + 1) in (":", ",", ".", "!", "—"):
        return True
    if not lexicon.DENYING_PAIRS.isdisjoint(pairwise(words)) and any(
        pair in lexicon.DENYING_PAIRS and (len(sentence) <= _BRIEF or not _is_embedded(sentence, token))
        for token, pair in enumerate(pairwise(words))
    ):
        return True
    if lexicon.DENIALS.isdisjoint(words):
        return False
    points = len(sentence) <= _BRIEF and not {"this", "it"}.isdisjoint(words)
    tokens = range(len(sentence)) if points else sentence.main_words
    return any(
        words[token] in lexicon.DENIALS
        and sentence.tokens[token].pos != "PROPN"
        and not has_other_sense(sentence, token)
        for token in tokens
    )


def _is_embedded(sentence: Sentence, token: int) -> bool:
    """Whether a token is in a relative or an adverbial clause that comes after the main verb."""
    return token > sentence.root and any(
        sentence.tokens[above].relation in ("acl:relcl", "advcl") for above in sentence.ancestors(token)
    )


def _objects(claim: Sentence, later: Sentence) -> bool:
    """Whether the next sentence turns against the claim, or says whose claim it was."""
    if later.opening in lexicon.OBJECTIONS or _says(later, lexicon.OBJECTING_ADVERBS):
        return True
    first = later.first_word + 3 * (later.words[:3] == ["at", "least", ","])
    points = later.word(first) in ("that", "this", "so", "such") and later.tokens[first].relation != "det"
    return (points and not later.quoted[first] and not _SOURCES.isdisjoint(later.words)) or _restates(
        claim, later
    )


def _restates(claim: Sentence, later: Sentence) -> bool:
    """Whether a figure is given anew: "The toll was later put at four", "It should be 13 June"."""
    if not (claim.has_figure and later.has_figure):
        return False
    anew = (_is_later(later) or "should" in later.words) and _speaks_of_statement(later)
    return anew or _says(later, lexicon.REVERSALS)


def _takes_back(reading: Reading, claim: Sentence, later: Sentence, doubted: bool) -> bool:
    """Whether the next sentence has a weaker cue, and something that ties the cue to the claim."""
    said = _said(later)
    subjects = {later.words[subject] for subject in later.dependents(later.root, *SUBJECTS)}
    revisits = _is_later(later)
    finds = not said.isdisjoint(lexicon.FINDINGS)
    if subjects & lexicon.INQUIRIES or said & lexicon.UNDOINGS or (revisits and doubted):
        return True
    if finds and (revisits or doubted or subjects & lexicon.AUTHORITIES):
        return True
    if turns_away(claim, later) and not doubted:
        return not said.isdisjoint(_WEAK_CUES) and len(later) <= _TERSE
    # One speaker who goes on with a "not" is seldom taking anything back.
    if said.isdisjoint(_WEAK_CUES) or "not only" in later.text or (claim.quoted[-1] and later.quoted[0]):
        return False
    if (
        doubted
        or revisits
        or finds
        or len(later) <= _TERSE
        or said & _EXCEPTIONS
        or _speaks_of_statement(later)
    ):
        return True
    node = reading.splits.get(reading.edu_of(later.offset))
    if (
        node
        and (node.relation or "").startswith("adversative")
        and node.start >= reading.edu_of(claim.offset)
    ):
        return True
    if _says(claim, lexicon.UNIVERSALS):
        return True
    if said & lexicon.SPEECH and said & _NEGATIONS:
        return True
    shared = _shared(claim, later)
    if said & lexicon.REVERSALS:
        return shared >= 1
    # A negation or a limit bears on the claim if it is put on one of the claim's own words.
    restated = later.words[later.root] in lexicon.LIMITS or later.stem(later.root) in claim.stems
    return shared >= 2 and (restated or 2 * shared > len(later.stems))


def _is_closest(reading: Reading, claim: Sentence, denial: Sentence) -> bool:
    """Whether a denial fits the claim as well as it fits any sentence between them."""
    between = max(_shared(other, denial) for other in reading.before(denial, denial.index - claim.index - 1))
    if _shared(claim, denial) > max(between, len(denial) // _BRIEF):
        return True
    if len(denial) > _BRIEF or not _speaks_of_statement(denial):
        return False
    if not lexicon.FIGURES.isdisjoint(denial.words):
        return claim.has_figure
    # "The verdict was quashed" shares no word with what it takes back.
    return not between and _says(denial, lexicon.STATEMENTS)


def _shared(first: Sentence, second: Sentence) -> int:
    return len(first.stems & second.stems)


def _is_later(sentence: Sentence) -> bool:
    return not lexicon.LATER.isdisjoint(sentence.words) and any(
        word in lexicon.LATER and sentence.tokens[token].pos in ("ADV", "ADJ")
        for token, word in enumerate(sentence.words[: sentence.root + 4])
    )


def _is_doubted(claim: Sentence) -> bool:
    """Whether a sentence gives hearsay or a first account."""
    if lexicon.HEARSAY.isdisjoint(claim.words) and lexicon.EARLY_ACCOUNTS.isdisjoint(claim.words):
        return False
    main = {claim.words[token] for token in claim.main_words if not claim.quoted[token]}
    early = not main.isdisjoint(lexicon.EARLY_ACCOUNTS) or claim.words[:2] == ["at", "first"]
    return not main.isdisjoint(lexicon.HEARSAY) or (early and not main.isdisjoint(_ACCOUNTS))


def _speaks_of_statement(sentence: Sentence) -> bool:
    """Whether the main clause has an "it", a "that" or a phrase like "the figure" that could be the claim."""
    for token in sentence.main_words:
        word, analysed = sentence.words[token], sentence.tokens[token]
        if word in ("it", "this", "that", "none") and analysed.relation in _ARGUMENTS:
            return True
        if word in ("this", "that") and sentence.tokens[sentence.heads[token]].relation in _ARGUMENTS[:3]:
            return True
        if word in lexicon.STATEMENTS and analysed.pos == "NOUN":
            determiners = sentence.dependents(token, "det", "nmod:poss")
            if any(sentence.words[child] not in ("a", "an") for child in determiners):
                return True
    return False
