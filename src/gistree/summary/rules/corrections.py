"""Ties a claim to a later sentence that denies it, corrects it or makes an exception to it."""

from collections.abc import Iterator

from gistree.summary.rules import lexicon
from gistree.summary.rules.reading import Need, Reading, needs_core
from gistree.summary.rules.sentence import SUBJECTS, Sentence

_REACH = 4
"""How many sentences may pass before a denial."""
_LATER = frozenset(("later", "since", "subsequently", "eventually", "afterwards", "now", "then", "soon"))
_IDIOMS = (
    ("turned", "out"), ("turns", "out"), ("no", "such"), ("no", "evidence"), ("no", "longer"), ("not", "true"),
    ("not", "so"), ("no", "truth"), ("no", "sign"), ("no", "trace"), ("no", "record"), ("no", "proof"),
    ("no", "basis"), ("or", "so"), ("i", "mean"), ("i", "meant"), ("make", "that"), ("never", "mind"),
    ("should", "read"), ("should", "have"), ("called", "off"), ("ruled", "out"), ("struck", "down"),
    ("threw", "out"), ("thrown", "out"), ("set", "aside"), ("fell", "through"), ("made", "up"),
    ("took", "back"), ("walked", "back"), ("in", "error"), ("in", "fact"), ("in", "reality"), ("must", "also"),
    ("strike", "that"), ("second", "thoughts"), ("never", "happened"), ("so", "says"), ("so", "said"),
)  # fmt: skip
_PAIRS = frozenset(_IDIOMS)
_RESTRICTIONS = (
    lexicon.EXCEPTIONS | lexicon.LIMITS | {"provided", "assuming", "assumes", "subject", "condition"}
)
_WEAK_CUES = lexicon.NEGATIONS - {"without"} | lexicon.REVERSALS | _RESTRICTIONS


def find_corrections(reading: Reading, claim: Sentence) -> Iterator[Need]:
    """The later sentences without which `claim` could mislead."""
    doubted = _is_doubted(claim)
    best_overlap = 0
    for distance, later in enumerate(reading.after(claim, _REACH)):
        denial = _denial(later)
        if distance == 0:
            cue = denial if denial is not None else _objection(reading, claim, later, doubted)
        elif denial is not None:
            between = reading.before(later, distance)
            best_overlap = max(len(other.stems & later.stems) for other in between)
            overlap = len(claim.stems & later.stems)
            cue = denial if doubted or overlap > best_overlap or _cites(claim, later) else None
        else:
            cue = _weak_cue(later) if doubted and _speaks_of_statement(later) else None
        if cue is not None:
            yield Need(claim.offset + claim.root, (later.offset + cue,), "correction of")
    if _denial(claim) is not None and _speaks_of_statement(claim) and (previous := reading.previous(claim)):
        yield needs_core(claim, claim.root, previous, "context of")


def _denial(sentence: Sentence) -> int | None:
    """A word that says outright that something is untrue or withdrawn."""
    for token, word in enumerate(sentence.words):
        if word in lexicon.DENIALS or (word, sentence.word(token + 1)) in _PAIRS:
            return token
    if sentence.word(sentence.first_word) in (
        "update",
        "edit",
        "wait",
        "no",
        "ps",
        "p.s.",
        "note",
        "clarification",
    ):
        if sentence.word(sentence.first_word + 1) in (":", ",", ".", "!"):
            return sentence.root
    return None


def _weak_cue(sentence: Sentence) -> int | None:
    return next((token for token, word in enumerate(sentence.words) if word in _WEAK_CUES), None)


def _objection(reading: Reading, claim: Sentence, later: Sentence, doubted: bool) -> int | None:
    """The cue of a next sentence that turns against the claim, or limits it, without denying it outright."""
    contrasts = any(
        later.words[token] in ("however", "though", "actually", "instead", "nevertheless", "nonetheless")
        for token in later.dependents(later.root, "advmod")
    )
    if contrasts or later.opening in lexicon.OBJECTIONS or later.opening in (("or",), ("alternatively",)):
        return later.root
    if _attributes(later):
        return later.root
    cue = _weak_cue(later)
    if cue is None:
        return later.root if doubted and not _LATER.isdisjoint(later.words) else None
    node = reading.splits.get(reading.edu_of(later.offset))
    opposed = node is not None and (node.relation or "").startswith("adversative")
    refers = _speaks_of_statement(later) or len(claim.stems & later.stems) >= 2
    revises = later.words[cue] not in _RESTRICTIONS and not _LATER.isdisjoint(later.words)
    excepts = later.words[cue] in lexicon.EXCEPTIONS - {"only", "alone", "bar", "save"}
    general = not {"all", "every", "any", "everyone", "anyone", "always"}.isdisjoint(claim.words)
    terse = len(later) <= 8
    return cue if doubted or opposed or refers or revises or excepts or general or terse else None


def _is_doubted(claim: Sentence) -> bool:
    """Whether a sentence gives hearsay or a first account."""
    if not lexicon.HEARSAY.isdisjoint(claim.words):
        return True
    early = not lexicon.EARLY_ACCOUNTS.isdisjoint(claim.words)
    return early and not (lexicon.SPEECH | lexicon.HEDGES).isdisjoint(claim.words)


def _speaks_of_statement(sentence: Sentence) -> bool:
    """Whether a sentence has an "it", a "that" or a phrase such as "the figure" that could be the claim."""
    for token, word in enumerate(sentence.words):
        analysed = sentence.tokens[token]
        if word in ("it", "this", "that", "none") and analysed.relation in (
            "nsubj",
            "nsubj:pass",
            "obj",
            "root",
            "nmod",
        ):
            if analysed.tag != "WDT":
                return True
        elif word in lexicon.STATEMENTS and analysed.pos == "NOUN":
            if any(
                sentence.words[child] not in ("a", "an")
                for child in sentence.dependents(token, "det", "nmod:poss")
            ):
                return True
    return False


def _cites(claim: Sentence, later: Sentence) -> bool:
    """Whether a denial is of "the figure" or "the report", and the claim gives a figure or a report."""
    if not _speaks_of_statement(later):
        return False
    numbers = not {"figure", "figures", "number", "total", "estimate"}.isdisjoint(later.words)
    if numbers:
        return any(token.pos == "NUM" for token in claim.tokens)
    return not lexicon.STATEMENTS.isdisjoint(later.words) and not lexicon.SPEECH.isdisjoint(claim.words)


def _attributes(sentence: Sentence) -> bool:
    """Whether a sentence gives the source of the one before: "That, at least, is what the maker claims"."""
    subjects = [sentence.words[token] for token in sentence.dependents(sentence.root, *SUBJECTS)]
    points = sentence.words[sentence.first_word] in ("that", "this", "so", "such") or "that" in subjects
    doubts = lexicon.HEARSAY | lexicon.HEDGES | {"according", "says", "story", "version", "view", "account"}
    return points and not doubts.isdisjoint(sentence.words)
