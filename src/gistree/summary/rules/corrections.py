"""Ties a claim to a later sentence that denies it, corrects it or makes an exception to it."""

from collections.abc import Iterator

from gistree.summary.rules import lexicon
from gistree.summary.rules.reading import Need, Reading, needs_all, needs_core
from gistree.summary.rules.sentence import SUBJECTS, Sentence

_REACH = 4
"""How many sentences may pass before a denial."""
_TERSE = 9
"""Tokens in a sentence so short that it can hardly be about something new."""
_ARGUMENTS = (*SUBJECTS[:3], "obj", "root")
_NEGATIONS = lexicon.NEGATIONS - {"without"}
_WEAK_CUES = _NEGATIONS | lexicon.REVERSALS | lexicon.EXCEPTIONS | lexicon.LIMITS
_ACCOUNTS = lexicon.SPEECH | lexicon.HEDGES | lexicon.FINDINGS


def find_corrections(reading: Reading, claim: Sentence) -> Iterator[Need]:
    """The later sentences without which `claim` could mislead."""
    if reading.block(claim).kind == "heading":
        return
    doubted = _is_doubted(claim)

    for distance, later in enumerate(reading.after(claim, _REACH)):
        denial = _denial(later)
        overlap = len(claim.stems & later.stems)
        if distance == 0:
            cue = denial if denial is not None else _objection(reading, claim, later, doubted)
        elif denial is not None:
            between = max(len(other.stems & later.stems) for other in reading.before(later, distance))
            # "The verdict was quashed" shares no word with what it takes back.
            closest = overlap > between or (overlap == between and _speaks_of_statement(later))
            cue = denial if doubted or closest or _cites(claim, later) else None
        elif doubted or (overlap >= 2 and _is_later(later)):
            cue = _weak_cue(later) if _speaks_of_statement(later) else None
        else:
            cue = None
        if cue is not None:
            yield needs_all(claim, claim.root, later, "correction of")
    if _denial(claim) is not None and _speaks_of_statement(claim) and (previous := reading.previous(claim)):
        yield needs_core(claim, claim.root, previous, "context of")


def _denial(sentence: Sentence) -> int | None:
    """A word that says outright that something is untrue or withdrawn."""
    points = not {"this", "it"}.isdisjoint(sentence.words) and len(sentence) <= 2 * _TERSE
    for token in range(len(sentence)) if points else sentence.main_words:
        if sentence.words[token] in lexicon.DENIALS and sentence.tokens[token].pos != "PROPN":
            return token
    for token, pair in enumerate(zip(sentence.words, sentence.words[1:], strict=False)):
        if pair in lexicon.DENYING_PAIRS:
            return token
    first = sentence.first_word
    if sentence.word(first) in lexicon.SECOND_THOUGHTS and sentence.word(first + 1) in (
        ":",
        ",",
        ".",
        "!",
        "—",
    ):
        return first
    return None


def _weak_cue(sentence: Sentence) -> int | None:
    """A word of the main clause that may take something back or limit it."""
    if "not only" in sentence.text:
        return None
    return next((token for token in sentence.main_words if sentence.words[token] in _WEAK_CUES), None)


def _objection(reading: Reading, claim: Sentence, later: Sentence, doubted: bool) -> int | None:
    """The cue of a next sentence that turns against the claim, or limits it, without denying it outright."""
    main = {later.words[token] for token in later.main_words}
    opposes = later.opening in lexicon.OBJECTIONS or not main.isdisjoint(lexicon.OBJECTING_ADVERBS)
    if opposes or _attributes(later):
        return later.root
    revisits = _is_later(later)
    subjects = {later.words[subject] for subject in later.dependents(later.root, *SUBJECTS)}
    if not main.isdisjoint(lexicon.FINDINGS) and (revisits or doubted or subjects & lexicon.AUTHORITIES):
        return later.root
    if subjects & lexicon.INQUIRIES or main & lexicon.UNDOINGS or _restates_figure(claim, later):
        return later.root
    cue = _weak_cue(later)
    if cue is None:
        return later.root if revisits and doubted else None
    node = reading.splits.get(reading.edu_of(later.offset))
    if doubted or revisits or len(later) <= _TERSE or _speaks_of_statement(later):
        return cue
    if (node and (node.relation or "").startswith("adversative")) or not main.isdisjoint(lexicon.FINDINGS):
        return cue
    if not main.isdisjoint(lexicon.EXCEPTIONS - {"only", "alone"}) or _is_general(claim):
        return cue
    answers = not main.isdisjoint(lexicon.SPEECH) and not main.isdisjoint(_NEGATIONS)
    shared = 2 if main.isdisjoint(lexicon.REVERSALS) else 1
    return cue if answers or len(claim.stems & later.stems) >= shared else None


def _restates_figure(claim: Sentence, later: Sentence) -> bool:
    """Whether a figure is given anew: "The toll was later put at four", "It should be 13 June"."""
    if not (_has_figure(claim) and _has_figure(later)):
        return False
    anew = _is_later(later) or "should" in later.words
    revises = any(later.words[token] in lexicon.REVERSALS for token in later.main_words)
    return revises or (anew and _speaks_of_statement(later))


def _is_later(sentence: Sentence) -> bool:
    return any(
        word in lexicon.LATER and sentence.tokens[token].pos in ("ADV", "ADJ")
        for token, word in enumerate(sentence.words[: sentence.root + 4])
    )


def _is_general(claim: Sentence) -> bool:
    return not lexicon.UNIVERSALS.isdisjoint(claim.words)


def _has_figure(sentence: Sentence) -> bool:
    return any(token.pos == "NUM" for token in sentence.tokens)


def _is_doubted(claim: Sentence) -> bool:
    """Whether a sentence gives hearsay or a first account."""
    main = {claim.words[token] for token in claim.main_words if not claim.quoted[token]}
    early = not main.isdisjoint(lexicon.EARLY_ACCOUNTS) or claim.words[:2] == ["at", "first"]
    return not main.isdisjoint(lexicon.HEARSAY) or (early and not main.isdisjoint(_ACCOUNTS))


def _speaks_of_statement(sentence: Sentence) -> bool:
    """Whether the main clause has an "it", a "that" or a phrase like "the figure" that could be the claim."""
    for token in sentence.main_words:
        word, analysed = sentence.words[token], sentence.tokens[token]
        if word in ("it", "this", "that", "none") and analysed.relation in _ARGUMENTS:
            return True
        if word in lexicon.STATEMENTS and analysed.pos == "NOUN":
            determiners = sentence.dependents(token, "det", "nmod:poss")
            if any(sentence.words[child] not in ("a", "an") for child in determiners):
                return True
    return False


def _cites(claim: Sentence, later: Sentence) -> bool:
    """Whether a denial is of "the figure" or "the report", and the claim gives a figure or a report."""
    if not _speaks_of_statement(later):
        return False
    if not {"figure", "figures", "number", "total", "toll", "estimate"}.isdisjoint(later.words):
        return _has_figure(claim)
    return not lexicon.STATEMENTS.isdisjoint(later.words) and not lexicon.SPEECH.isdisjoint(claim.words)


def _attributes(sentence: Sentence) -> bool:
    """Whether a sentence gives the source of the one before: "That, at least, is what the maker claims"."""
    first = sentence.first_word + 3 * (sentence.words[:3] == ["at", "least", ","])
    if sentence.word(first) not in ("that", "this", "so", "such") or sentence.tokens[first].relation == "det":
        return False
    sources = (
        lexicon.HEARSAY | lexicon.TALES | {"according", "says", "said", "told", "theory", "anyway", "least"}
    )
    return not sources.isdisjoint(sentence.words) and not sentence.quoted[first]
