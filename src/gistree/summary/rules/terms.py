"""A next sentence that says how a claim is to be read: its definition, its proviso or its baseline."""

import re
from itertools import pairwise

from gistree.summary.rules import lexicon
from gistree.summary.rules.sentence import Sentence

_DEFINING = frozenset(
    "means mean refers refer counts count counted defines defined deemed classed denotes".split()
)
_EXPLAINING = ("refers", "refer", "defined", "denotes")
_PURPOSES = lexicon.phrases("this purpose, these purposes, present purposes")
_TERM_WORDS = frozenset(("term", "word", "phras", "expre"))
_GRANTS = frozenset(
    "may can approved allowed permitted granted entitled eligible authorized authorised".split()
)
_RATIOS = frozenset("doubled tripled trebled quadrupled halved twice".split())
_BASELINES = frozenset("compared adjusted adjusting allowed allowing controlling".split())
_FIGURES = lexicon.FIGURES | {"price", "rate", "sum", "amount", "bill", "cost"}
_DISCOUNTING = lexicon.phrases(
    """into account, adjusted for, allowed for, entire gain, entire rise, entire increase,
    whole gain, whole rise, whole increase, an illustration, illustrative only"""
)
_OVERRIDING = frozenset("notwithstanding despite regardless".split())
_EARLIER = frozenset("foregoing above preceding anything".split())
_STEP = re.compile(
    r"(?:but )?(?:before (?:you do|doing)|do (?:so|this|that) only|only do|first ,? ?though)\b"
)
_QUOTING = frozenset("reading quoting citing repeating parodying mocking imitating paraphrasing".split())


def sets_terms(claim: Sentence, later: Sentence) -> bool:
    """Whether the claim would be read otherwise without `later`, the sentence after it."""
    if any(claim.quoted) and later.words[later.root] in _QUOTING:
        return True
    if "unless" in later.words and later.words[later.first_word] in ("no", "nothing", "none"):
        return not _GRANTS.isdisjoint(claim.words)
    return _conditions_step(later) or _defines(claim, later) or _gives_baseline(claim, later)


def overrides(claim: Sentence, later: Sentence) -> bool:
    """Whether a sentence, next or not, takes precedence: "Notwithstanding the foregoing", "now stands at"."""
    opening = later.words[: later.first_word + 5]
    if not _OVERRIDING.isdisjoint(opening) and not _EARLIER.isdisjoint(opening):
        return not claim.stems.isdisjoint(later.stems)
    if "now" not in later.words[: later.root + 2] or not (claim.has_figure and later.has_figure):
        return False
    return any(
        later.words[subject] in _FIGURES for subject in later.dependents(later.root, "nsubj", "nsubj:pass")
    )


def _conditions_step(later: Sentence) -> bool:
    """Whether a sentence says when the last one may be acted on: "Do so only if", "Before you do"."""
    return bool(_STEP.match(" ".join(later.words[later.first_word : later.first_word + 5])))


def _defines(claim: Sentence, later: Sentence) -> bool:
    """Whether a word of the claim gets a sense of its own: '"Lifetime" means twelve months'."""
    if claim.words[claim.root] in _DEFINING:
        return False
    if not _PURPOSES.isdisjoint(pairwise(later.words[: later.root])):
        return not claim.stems.isdisjoint(later.stems)
    if later.words[later.root] not in _DEFINING or later.dependents(later.root, "ccomp"):
        return False
    if claim.has_figure and any(
        later.words[later.extents[part][0]] == "as" for part in later.children[later.root]
    ):
        return True
    for subject in later.dependents(later.root, "nsubj", "nsubj:pass"):
        start, end = later.extents[subject]
        if later.is_noun(subject) and later.words[start] in lexicon.DEMONSTRATIVES:
            return True
        term = {later.stem(token) for token in range(start, end)} & later.stems - _TERM_WORDS
        # A textbook explains its terms. Only a sense that is laid down can surprise.
        laid_down = later.words[later.root] not in _EXPLAINING or claim.has_figure
        if term and term <= claim.stems and laid_down:
            return True
    return False


def _gives_baseline(claim: Sentence, later: Sentence) -> bool:
    """Whether a figure gets what it is to be set against: "So did those on a dummy pill"."""
    if not _RATIOS.isdisjoint(claim.words) and not _BASELINES.isdisjoint(later.words):
        return True
    if claim.has_figure and not _DISCOUNTING.isdisjoint(pairwise(later.words)):
        return True
    first = later.first_word
    opening = later.word(first), later.word(first + 1)
    if opening[0] in ("so", "neither", "nor") and opening[1] in ("did", "do", "does", "was", "were", "had"):
        return claim.has_figure
    if opening[0] in lexicon.DEMONSTRATIVES and opening[1] in _FIGURES:
        return claim.has_figure and not lexicon.LATER.isdisjoint(later.words)
    return opening == ("the", "only") and not {"percent", "%", "cent"}.isdisjoint(claim.words)
