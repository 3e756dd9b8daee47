"""Parts a run-on sentence, such as a transcript without punctuation, into passages that can stand alone."""

from gistree.summary.rules.cuts import is_essential
from gistree.summary.rules.lexicon import ATTACHED, SUBORDINATORS
from gistree.summary.rules.reading import Reading
from gistree.summary.rules.sentence import Sentence

_RUN_ON = 30
"""Tokens without any punctuation from which a sentence is taken to be several."""
_SHORTEST = 6
_LONGEST = 30


def is_run_on(reading: Reading, sentence: Sentence) -> bool:
    """Whether this is a long stretch of English with next to no punctuation, and no final stop."""
    if len(sentence) < _RUN_ON:
        return False
    marks = sum(word in ATTACHED for word in sentence.words)
    endless = sentence.words[-1] not in ATTACHED or len(sentence) > 4 * _RUN_ON
    return endless and marks * _RUN_ON < len(sentence) and reading.is_english(sentence)


def passage_starts(reading: Reading, sentence: Sentence) -> list[int]:
    """The first token of each passage: at a main clause where there is one in reach, else at any word."""
    starts = [0]
    fallback = 0
    for token in range(1, len(sentence) - _SHORTEST):
        if token - starts[-1] < _SHORTEST or sentence.tokens[token - 1].end == sentence.tokens[token].start:
            continue
        edu = reading.edu_of(sentence.offset + token)
        if edu != reading.edu_of(sentence.offset + token - 1):
            node = reading.splits.get(edu)
            if sentence.words[token] not in SUBORDINATORS and not is_essential(node and node.relation):
                fallback = token
                if (
                    node is None
                    or node.nuclearity in ("NN", None)
                    or sentence.words[token] in ("and", "then")
                ):
                    starts.append(token)
        if token - starts[-1] >= _LONGEST:
            starts.append(fallback if fallback > starts[-1] else token)
    return starts
