"""Parts a compound sentence into main clauses that the other rules treat as sentences."""

from collections.abc import Iterator
from itertools import pairwise

from gistree.summary.rules import lexicon
from gistree.summary.rules.corrections import corrects_previous
from gistree.summary.rules.cuts import LONGEST_SENTENCE
from gistree.summary.rules.qualifiers import is_date, is_description, is_past_fact, qualifies
from gistree.summary.rules.reading import Need, Reading, needs_all
from gistree.summary.rules.sentence import SUBJECTS, Sentence

SHORTEST_CLAUSE = 5
"""In tokens. A shorter clause would be a scrap by itself."""
_CONFIDENCE = 0.3
_CONJUNCTIONS = ("and", "but", "yet", "while", "whereas")
_UNASSERTED = lexicon.SPEECH | lexicon.HEDGES | lexicon.SUPPOSITIONS | lexicon.TALES | lexicon.CONDITIONS
_UNREAL = frozenset(("would", "'d", "could", "might", "then", "you"))
_ASIDES = ("although", "though", "despite", "because", "unlike", "due")
"""A phrase that opens with one of these does not limit what follows it."""


def split_clauses(reading: Reading, sentence: Sentence) -> list[Sentence]:
    """The sentence in parts, at each ";", ", and" or ", but" that no condition or source reaches over."""
    if len(sentence) > LONGEST_SENTENCE:
        return [sentence]
    heads = [sentence.root]
    for head in heads:
        heads += [
            later
            for later in sentence.dependents(head, "conj", "parataxis", "advcl")
            if later > head and _joint(sentence, later)
        ]
    heads.sort()
    if len(heads) == 1 or not _is_statement(sentence, sentence.root) or sentence.words[-1] in ("?", ":"):
        return [sentence]
    joints = [joint for head in heads[1:] if (joint := _joint(sentence, head))]
    starts, ends = [0, *(joint.stop for joint in joints)], [*(joint.start for joint in joints), len(sentence)]
    if sentence.breaks_off or not all(map(_is_whole, [sentence] * len(heads), heads, starts, ends)):
        return [sentence]
    # A "but" answers the clause before it, which a third clause would leave in doubt.
    if len(joints) > 1 and any(sentence.words[joint[-1]] in lexicon.CONTRASTS for joint in joints):
        return [sentence]
    clauses: list[Sentence] = []
    for start, end in zip(starts, ends, strict=True):
        clauses.append(reading.clause(sentence, start, end, clauses[-1] if clauses else None))
    framed = any(_frames(first, later) for at, first in enumerate(clauses) for later in clauses[at + 1 :])
    return [sentence] if framed or not reading.is_english(sentence) else clauses


def bind_clauses(reading: Reading, sentence: Sentence, clauses: list[Sentence]) -> Iterator[Need]:
    """A clause needs each later one that could qualify it."""
    for place, (before, later) in enumerate(pairwise(clauses), 1):
        objects = sentence.words[later.offset - sentence.offset - 1] in lexicon.CONTRASTS
        if (
            objects
            or qualifies(later, later.root, deep=False)
            or not is_description(later)
            or later.words[-3:-1] == ["as", "well"]
            or later.word(len(later) - 2) == "too"
            or corrects_previous(reading, before, later)
        ):
            for claim in clauses[:place]:
                yield needs_all(claim, claim.root, later, "qualification of")


def _is_statement(sentence: Sentence, head: int) -> bool:
    return bool(sentence.dependents(head, *SUBJECTS)) and sentence.is_clause(head)


def _joint(sentence: Sentence, head: int) -> range | None:
    """The punctuation and conjunction before a further main clause."""
    start = sentence.extents[head][0]
    mark, joined = sentence.word(start - 1), sentence.words[start] in _CONJUNCTIONS
    if not joined and sentence.tokens[head].relation == "advcl":
        return None
    if mark not in (";", "—", "–") and not (joined and mark == ","):
        return None
    if sentence.quoted[start - 1] or not _is_statement(sentence, head):
        return None
    brackets = sentence.words[:start]
    return range(start - 1, start + joined) if brackets.count("(") == brackets.count(")") else None


def _is_whole(sentence: Sentence, head: int, start: int, end: int) -> bool:
    """Whether all the words of a stretch hang from `head`, and the parser is fairly sure of its frame."""
    strays = (
        token != head and not start <= sentence.heads[token] < end
        for token in range(start, end)
        if sentence.tokens[token].relation != "punct"
    )
    subjects = sentence.dependents(head, *SUBJECTS)
    sure = all(sentence.tokens[token].confidence >= _CONFIDENCE for token in (head, *subjects))
    return sure and end - start >= SHORTEST_CLAUSE and not any(strays)


def _frames(first: Sentence, later: Sentence) -> bool:
    """Whether a later clause may hold only under a source, a condition or a scope that the first one sets."""
    said = {*first.words[: first.root], *(first.words[token] for token in first.main_words)}
    if not _UNASSERTED.isdisjoint(said) or first.dependents(first.root, "ccomp"):
        return True
    if first.opening in lexicon.BINDING_CONNECTIVES or not _UNREAL.isdisjoint(later.words[: later.root]):
        return True
    if not is_description(first):
        return True
    subject = first.dependents(first.root, *SUBJECTS)[0]
    for phrase in first.children[first.root]:
        start, end = first.extents[phrase]
        fronted = first.first_word + len(first.opening) <= start <= phrase < subject
        dated = is_date(first, start, end) and is_past_fact(later, later.root)
        if fronted and not dated and first.words[start] not in _ASIDES:
            return True
    return False
