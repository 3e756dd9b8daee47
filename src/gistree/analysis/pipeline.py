"""From a source to a document: run the network once, and decode each layer in turn."""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from gistree.analysis.antecedents import rank_antecedents
from gistree.analysis.calibration import calibrated
from gistree.analysis.discourse import parse_discourse
from gistree.analysis.features import bounds, flags
from gistree.analysis.pronouns import pronoun_heads, resolve
from gistree.analysis.salience import rate_salience
from gistree.analysis.segments import LONGEST_SENTENCE, find_edus, find_sentences
from gistree.analysis.syntax import parse_syntax
from gistree.document import Document, Source, Span, Token, records
from gistree.errors import InputError
from gistree.network.labels import DEPENDENCIES, POS, TAGS
from gistree.network.pieces import Array, Words
from gistree.network.runtime import Network, meanwhile, shipped_network
from gistree.network.tokens import token_offsets, tokenize

_LONGEST_GIVEN_SENTENCE = 3 * LONGEST_SENTENCE
_POS, _TAGS, _DEPENDENCIES = (np.array(names, object) for names in (POS, TAGS, DEPENDENCIES))


def analyse(
    source: Source,
    *,
    sentences: Sequence[Span] | None = None,
    edus: Sequence[Span] | None = None,
    network: Network | None = None,
) -> Document:
    """Analyse a text. Sentences or EDUs that the caller gives are kept as they are."""
    starts, ends = _tokens(source, edus if edus is not None else sentences)
    if not len(starts):
        return Document(source, (), (), ())
    network = network or shipped_network()
    words = Words.of(source, starts, ends)
    states, logits, pos, tags = network.encode(words)

    if sentences is not None:
        opens_sentence = _opened(starts, sentences)
    else:
        opens_sentence = find_sentences(words, logits[:, 0])
        if edus is not None:
            opens_sentence &= _opened(starts, edus)
    firsts, limits = bounds(opens_sentence)
    longest = int((limits - firsts).max())
    if longest > _LONGEST_GIVEN_SENTENCE:
        raise InputError(
            f"a given sentence or EDU has {longest} tokens, and the limit is {_LONGEST_GIVEN_SENTENCE}"
        )
    parts_of_speech = _POS[pos].tolist()
    heads = np.flatnonzero(
        (logits[:, 2] > 0) | flags(len(words), pronoun_heads(words.texts, parts_of_speech))
    )

    def across_sentences() -> tuple[tuple[Array, Array], tuple[Array, Array] | None]:
        inputs = network, states, words, opens_sentence
        return rate_salience(*inputs), rank_antecedents(*inputs, heads) if len(heads) else None

    pending = meanwhile(across_sentences)
    opens_edu = (
        find_edus(network, states, logits[:, 1], opens_sentence) if edus is None else _opened(starts, edus)
    )
    syntax = parse_syntax(network, states, opens_sentence)
    tree = parse_discourse(network, states, words, opens_sentence, opens_edu, syntax)
    (word_salience, sentence_salience), ranking = pending()
    # The states are most of a long text's memory, and the objects below are most of the rest.
    states = np.empty(0)
    tokens = tuple(
        records(
            Token,
            zip(
                starts.tolist(),
                ends.tolist(),
                parts_of_speech,
                _TAGS[tags].tolist(),
                np.where(syntax.relations == 0, -1, syntax.heads).tolist(),
                _DEPENDENCIES[syntax.relations].tolist(),
                *map(_rounded, (syntax.confidence, *word_salience.T)),
                strict=True,
            ),
        )
    )
    references = resolve(words.texts, tokens, heads.tolist(), *ranking) if ranking else ((), ())
    doc = Document(
        source,
        _spans(starts, ends, opens_sentence) if sentences is None else tuple(sentences),
        _spans(starts, ends, opens_edu) if edus is None else tuple(edus),
        tree,
        tokens,
        *references,
        tuple(_rounded(sentence_salience)),
    )
    return calibrated(doc, network.calibration) if network.calibration else doc


def _tokens(source: Source, given: Sequence[Span] | None) -> Array:
    """Token starts and ends: in the caller's segments, so that none crosses one, or else in the blocks."""
    text = source.text
    parts: Iterable[Iterable[tuple[int, int]]]
    if given is None:
        parts = (token_offsets(text, block.start, block.end) for block in source.blocks)
    else:
        parts = (tokenize(text, *span) or [span] for span in given)
    return np.fromiter(chain.from_iterable(chain.from_iterable(parts)), np.int64).reshape(-1, 2).T


def _opened(token_starts: Array, spans: Sequence[Span]) -> Array:
    firsts = np.searchsorted(token_starts, [span.start for span in spans])
    return flags(len(token_starts), [0, *firsts[firsts < len(token_starts)]])


def _spans(starts: Array, ends: Array, opens: Array) -> tuple[Span, ...]:
    firsts, limits = bounds(opens)
    return tuple(records(Span, np.column_stack((starts[firsts], ends[limits - 1])).tolist()))


def _rounded(values: Array) -> list[float]:
    rounded: list[float] = values.astype(float).round(4).tolist()
    return rounded
