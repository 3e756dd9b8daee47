"""Connectives that can go, because their sentence is as true without them."""

from collections.abc import Iterator

from gistree.summary.rules import lexicon
from gistree.summary.rules.qualifiers import is_past_fact
from gistree.summary.rules.reading import Reading
from gistree.summary.rules.sentence import SUBJECTS, Sentence

_BARE = (("but",), ("and",), ("yet",))
_BETWEEN_COMMAS = (
    ("however",),
    ("meanwhile",),
    ("moreover",),
    ("in", "contrast"),
    ("by", "contrast"),
    ("on", "the", "other", "hand"),
)
_UNASSERTED = lexicon.CONDITIONS | lexicon.MODALS | lexicon.HEDGES | lexicon.SPEECH | lexicon.SUPPOSITIONS


def find_connectives(reading: Reading, sentence: Sentence) -> Iterator[tuple[int, int]]:
    """The tokens of each such connective, with its commas."""
    start, opening = sentence.first_word, sentence.opening
    if not sentence.is_clause(sentence.root) or sentence.word(sentence.root - 1) == "to":
        return
    if opening in lexicon.DISPENSABLE_CONNECTIVES or (
        opening in lexicon.NARRATIVE_CONNECTIVES and _is_next_event(reading, sentence)
    ):
        end = start + len(opening)
        if sentence.word(end) == ",":
            yield start, end + 1
        elif (opening in _BARE or _opens_subject(sentence, end)) and sentence.word(end)[:1].isalnum():
            yield start, end
    subjects = sentence.dependents(sentence.root, *SUBJECTS)
    for first, end in find_parentheticals(sentence):
        if sentence.word(first - 1) == sentence.word(end) == ",":
            if subjects and first < subjects[0]:
                yield first - 1, end
            elif first < sentence.root and "," not in sentence.words[: first - 1]:
                yield first - 1, end + 1
    for token in sentence.dependents(sentence.root, "advmod"):
        before, word, after = (sentence.word(token + step) for step in (-1, 0, 1))
        inside = subjects and subjects[0] < token < sentence.root and "," not in (before, after)
        if inside and (
            (word == "also" and before not in ("but", "must"))
            or ((word,) in lexicon.NARRATIVE_CONNECTIVES and _is_next_event(reading, sentence))
        ):
            yield token, token + 1


def _opens_subject(sentence: Sentence, token: int) -> bool:
    subjects = sentence.dependents(sentence.root, *SUBJECTS)
    return bool(subjects) and sentence.extents[subjects[0]][0] == token and subjects[0] < sentence.root


def find_parentheticals(sentence: Sentence) -> Iterator[tuple[int, int]]:
    """Where a "however" or the like stands in the main clause, after its start."""
    for child in sentence.dependents(sentence.root, "advmod", "obl", "discourse"):
        first, end = sentence.extents[child]
        if first > sentence.first_word and tuple(sentence.words[first:end]) in _BETWEEN_COMMAS:
            yield first, end


def _is_next_event(reading: Reading, sentence: Sentence) -> bool:
    """Whether a sentence tells what happened after something else that plainly happened.

    After a supposition, a report or a rule, "then" carries its terms over.
    """
    previous, root = reading.previous(sentence), sentence.root
    return (
        previous is not None
        and is_past_fact(previous, previous.root)
        and _UNASSERTED.isdisjoint(previous.words)
        and sentence.tokens[root].pos == "VERB"
        and is_past_fact(sentence, root)
        and sentence.words[root] not in lexicon.BOUNDED
        and not any(token.relation == "nummod" for token in sentence.tokens)
        and all(sentence.tokens[subject].tag != "NNS" for subject in sentence.dependents(root, *SUBJECTS))
        and lexicon.NEGATIONS.isdisjoint(sentence.words)
    )
