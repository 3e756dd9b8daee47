"""Finds the stretches of a sentence that can be deleted, each with its own punctuation."""

import re
from collections.abc import Iterator
from itertools import starmap
from typing import NamedTuple

from gistree.document import Node
from gistree.metrics.relations import coarse_class
from gistree.summary.plan import Rules
from gistree.summary.rules import lexicon
from gistree.summary.rules.adjuncts import is_dispensable_adjunct
from gistree.summary.rules.asides import find_spare_names, is_dispensable_aside
from gistree.summary.rules.brackets import find_brackets, is_dispensable_bracket, is_passing_remark
from gistree.summary.rules.commas import punctuated
from gistree.summary.rules.connectives import find_connectives
from gistree.summary.rules.details import is_dispensable_detail
from gistree.summary.rules.reading import Reading
from gistree.summary.rules.sentence import Sentence

CONFIDENCE = 0.6
"""The least `Token.confidence` for each arc that decides where a cut begins and ends."""
LOOSE_CONFIDENCE = 0.3
"""The same for an arc that says only what a stretch between commas belongs to, or that passes over it."""
LONGEST_SENTENCE = 150
"""Tokens beyond which a parse is too doubtful to cut by."""

_CLAUSES = ("acl:relcl", "acl", "advcl", "advcl:relcl", "conj", "parataxis")
_PHRASES = ("appos", "obl", "obl:unmarked", "nmod")
_ESSENTIAL = ("contingency", "attribution", "adversative", "contrast", "comparison")
"""Classes of discourse relation whose satellite bears on the truth of its nucleus."""
_LIMITING = ("contingency-condition", "attribution-negative", "adversative-concession")
"""A detail stays if the discourse tree has one of these at its start or inside it."""
# A place, an agency in brackets, then a dash or the first word with no space before it.
_DATELINE = re.compile(
    r"(?:[A-Z][\w.,' ]{1,40})?\([A-Z][A-Za-z. ]{1,30}\)(?: ?(?:--?|[–—])\s*)?(?=[\"“A-Z\d])"
)


class Cut(NamedTuple):
    """Tokens [start, end) of a sentence. Two cuts are either apart or one inside the other."""

    start: int
    end: int
    is_noise: bool = False
    """Whether it is no part of the prose, and better left out: a dateline or a list marker."""
    is_spare: bool = False
    """Whether it may go even when another sentence needs all of this one."""


def find_cuts(reading: Reading, sentence: Sentence, rules: Rules) -> list[Cut]:
    """The cuts that the rules allow, outer ones before those that they contain."""
    if len(sentence) > LONGEST_SENTENCE or sentence.breaks_off or sentence.is_verbless:
        return []
    found = list(_phrases(reading, sentence, rules))
    if rules.syntax:
        found += [*_noise(sentence), *_brackets(sentence, rules)]
        found += [*_names(sentence), *starmap(Cut, find_connectives(reading, sentence))]
    cuts: list[Cut] = []
    for cut in sorted(
        {cut[:2]: cut for cut in reversed(found)}.values(), key=lambda cut: (cut.start, -cut.end)
    ):
        crosses = any(other.start < cut.start < other.end < cut.end for other in cuts)
        if not crosses and not cut.start <= sentence.root < cut.end and _leaves_clean_edges(sentence, cut):
            cuts.append(cut)
    return cuts if cuts and reading.is_english(sentence) else []


def _leaves_clean_edges(sentence: Sentence, cut: Cut) -> bool:
    """Quoted words stay as they were said, and "a" and "an" keep the word that they were chosen for."""
    inside_quotation = any(
        quotation.start < edge < quotation.end
        for quotation in sentence.quotations
        for edge in (sentence.tokens[cut.start].start, sentence.tokens[cut.end - 1].end)
    )
    before, after = sentence.word(cut.start - 1), sentence.word(cut.end)
    if inside_quotation or before in ("a", "an") or after in ("'s", "'", "-", "/"):
        return False
    if cut.start <= sentence.first_word and after[:1] in lexicon.ATTACHED:
        return False
    expected = []
    for word in sentence.words[cut.start : cut.end]:
        if word in lexicon.BRACKETS:
            expected.append(lexicon.BRACKETS[word])
        elif word in lexicon.BRACKETS.values() and (not expected or expected.pop() != word):
            return cut.end == sentence.first_word
    return not expected


def _noise(sentence: Sentence) -> Iterator[Cut]:
    """A dateline such as "LONDON (Reuters) -", a list marker, or the next item's marker at the end."""
    block = sentence.block
    if sentence.index < 3 and (dateline := _DATELINE.match(sentence.text)):
        yield Cut(
            0, sum(token.start < sentence.span.start + dateline.end() for token in sentence.tokens), True
        )
    elif (
        sentence.first_word
        and block.start == sentence.span.start
        and block.kind == "item"
        and _is_full(sentence)
    ):
        yield Cut(0, sentence.first_word, True)
    if sentence.words[-4:-2] == [".", "("] and sentence.words[-1] == ")" and len(sentence.words[-2]) <= 3:
        yield Cut(len(sentence) - 3, len(sentence), True)


def _is_full(sentence: Sentence) -> bool:
    """Whether an item reads as a sentence without its marker."""
    return sentence.forms[sentence.first_word][0].isupper() and sentence.is_clause(sentence.root)


def _brackets(sentence: Sentence, rules: Rules) -> Iterator[Cut]:
    for opener, closer in find_brackets(sentence):
        if not rules.meaning or is_dispensable_bracket(sentence, opener, closer):
            yield Cut(opener, closer + 1, is_spare=rules.details)
        elif rules.details and is_passing_remark(sentence, opener, closer):
            yield Cut(opener, closer + 1)


def _names(sentence: Sentence) -> Iterator[Cut]:
    if sentence.is_clause(sentence.root):
        for name, start, end in find_spare_names(sentence):
            heads = (token for token in range(start, end) if sentence.heads[token] == name)
            if all(sentence.tokens[token].confidence >= CONFIDENCE for token in heads):
                yield Cut(start, end)


def _phrases(reading: Reading, sentence: Sentence, rules: Rules) -> Iterator[Cut]:
    """Subtrees of the syntax. A clause must be a satellite in the discourse tree too."""
    if not sentence.is_clause(sentence.root) or sentence.words[-1] == "?":
        return
    asides: dict[int, Cut] = {}
    relations = {*_CLAUSES, *_PHRASES, "advmod"} if rules.details else {*_CLAUSES, *_PHRASES}
    for head, token in enumerate(sentence.tokens):
        if token.relation not in relations or sentence.heads[head] < 0:
            continue
        is_detail = rules.details and is_dispensable_detail(sentence, head)
        if not is_detail and not (_is_dispensable if rules.meaning else _is_modifier)(sentence, head):
            continue
        start, end = _with_closing_marks(sentence, *sentence.extents[head])
        # Whatever a last remark hangs from, the words before it are the same.
        is_last = is_detail and sentence.root < start and sentence.word(end) in ("", *lexicon.STOPS)
        is_plain = is_last and sentence.word(start - 1) in (",", ":", "—", "–")
        if not _is_certain(sentence, head, start, end, is_plain):
            continue
        first, last = reading.edu_of(sentence.offset + start), reading.edu_of(sentence.offset + end - 1)
        if is_detail:
            inner = (reading.splits.get(edu) for edu in range(first, last + 1))
            allowed = not any(node and node.relation in _LIMITING for node in inner)
        elif _is_whole_edus(reading, sentence, start, end):
            allowed = rules.discourse and _is_satellite(reading, first, last + 1, rules)
        else:
            inner = (reading.splits.get(edu) for edu in range(first + 1, last + 1))
            plain = token.relation in _PHRASES and not any(node and _is_essential(node) for node in inner)
            allowed = rules.syntax and (plain if rules.meaning else first == last)
        if not allowed:
            continue
        # Two remarks on one noun share a comma, so they go together.
        earlier = asides.get(sentence.heads[head])
        joined = earlier is not None and earlier.end == start - 1
        if edges := punctuated(sentence, head, earlier.start + 1 if earlier and joined else start, end):
            cut = Cut(*edges)
            if sentence.word(cut.start) == ",":
                asides[sentence.heads[head]] = cut
            yield cut


def _is_dispensable(sentence: Sentence, head: int) -> bool:
    return is_dispensable_aside(sentence, head) or is_dispensable_adjunct(sentence, head)


def _is_modifier(sentence: Sentence, head: int) -> bool:
    """The published method's test, which asks only for grammar."""
    start, end = sentence.extents[head]
    relation, host = sentence.tokens[head].relation, sentence.heads[head]
    if relation == "conj":
        return sentence.dependents(host, "conj") == [head] and not sentence.dependents(host, "cc:preconj")
    return relation not in ("obl", "nmod") or (end - start <= 6 and sentence.words[start] != "of")


def _with_closing_marks(sentence: Sentence, start: int, end: int) -> tuple[int, int]:
    """A subtree's words, with the marks that close a quotation or bracket that opens among them."""
    for quotation in sentence.quotations:
        if sentence.tokens[start].start <= quotation.start < sentence.tokens[end - 1].end:
            while end < len(sentence) and sentence.tokens[end].end <= quotation.end:
                end += 1
    words = sentence.words[start:end]
    for _ in range(words.count("(") - words.count(")")):
        end += sentence.word(end) == ")"
    return start, end


def _is_certain(sentence: Sentence, head: int, start: int, end: int, is_plain: bool) -> bool:
    """Whether one arc alone joins the stretch to the rest, and the parser is sure of where it ends.

    Arcs over the stretch's edges or its commas decide that. Any other arc can be wrong without harm,
    and so can every arc if the edges are plain from the punctuation.
    """
    edges = [
        start,
        end,
        *(token for token in range(start, end) if sentence.words[token] in lexicon.SEPARATORS),
    ]
    for token, above in enumerate(sentence.heads):
        if sentence.tokens[token].relation == "punct" or above < 0:
            continue
        if token != head and (start <= token < end) != (start <= above < end):
            return False
        low, high = sorted((token, above))
        # Commas bound the stretch wherever it hangs, and an arc over both its edges does not move them.
        loose = (token == head and sentence.is_set_off(head)) or (low < start and end <= high)
        doubtful = sentence.tokens[token].confidence < (LOOSE_CONFIDENCE if loose else CONFIDENCE)
        if doubtful and not is_plain and any(low < edge <= high for edge in edges):
            return False
    return True


def _is_whole_edus(reading: Reading, sentence: Sentence, start: int, end: int) -> bool:
    words = [at for at in range(len(sentence)) if sentence.words[at][:1].isalnum()]

    def breaks(token: int) -> bool:
        before, after = [at for at in words if at < token], [at for at in words if at >= token]
        if not before or not after:
            return True
        return reading.edu_of(sentence.offset + before[-1]) != reading.edu_of(sentence.offset + after[0])

    return breaks(start) and breaks(end)


def _is_satellite(reading: Reading, first: int, stop: int, rules: Rules) -> bool:
    """Whether EDUs [first, stop) are a branch of the discourse tree that the rest does not depend on."""
    left, right = reading.splits.get(first), reading.splits.get(stop)
    if left and left.end == stop and left.nuclearity != "SN":
        node = left
    elif right and right.start == first and right.nuclearity in ("SN", None):
        node = right
    elif left and left.end > stop and left.nuclearity != "SN":
        # The tree joins more to the stretch than the syntax does, but agrees on how it begins.
        node = left
    else:
        return False
    return coarse_class(node.relation or "") != "same-unit" and not (rules.meaning and _is_essential(node))


def _is_essential(node: Node) -> bool:
    relation = (node.relation or "").lower()
    return coarse_class(relation) in _ESSENTIAL or relation.endswith(("disjunction", "manner"))
