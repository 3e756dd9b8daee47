"""Simple summarizers to set beside gistree's. Each takes an analysed document and a budget of words."""

import re
from collections.abc import Iterable
from itertools import islice

import numpy as np

from gistree.document import Document, Span
from gistree.summary.result import Piece, Summary
from gistree.summary.scoring.linear import Floats
from gistree.summary.scoring.terms import terms_of
from gistree.summary.solver.exact import solve
from gistree.summary.solver.program import Item, Program

DAMPING = 0.85


def extract(doc: Document, spans: Iterable[Span]) -> Summary:
    """These stretches of the text, in order, as a summary."""
    pieces = tuple(Piece(*span) for span in sorted(spans))
    text = " ".join(word for piece in pieces for word in doc.text[piece.start : piece.end].split())
    return Summary(text, pieces, False, doc)


def fill(doc: Document, ranked: Iterable[Span], words: int) -> Summary:
    """Take each of the ranked spans that still fits."""
    chosen = []
    for span in ranked:
        if (size := len(doc.text_of(span).split())) <= words:
            chosen.append(span)
            words -= size
    return extract(doc, chosen)


def first_words(doc: Document, words: int) -> Summary:
    """The text up to the budget, even in the middle of a sentence."""
    ends = [match.end() for match in islice(re.finditer(r"\S+", doc.text), words)]
    return extract(doc, [Span(0, end) for end in ends[-1:]])


def lexrank(doc: Document, words: int) -> Summary:
    """Continuous LexRank (Erkan and Radev 2004): PageRank over the cosines of sentences' tf-idf vectors.

    The matrix of cosines is never built, so a step is linear in the text.
    """
    terms, size = terms_of(doc), len(doc.sentences)
    idf = np.log((1 + size) / terms.spread)[terms.ids]
    _, cell, repeats = np.unique(terms.ids * size + terms.sentence, return_inverse=True, return_counts=True)
    weights = idf / np.sqrt(terms.by_sentence(idf**2 * repeats[cell]))[terms.sentence]

    def through_cosines(by_sentence: Floats) -> Floats:
        return terms.by_sentence(
            weights * np.bincount(terms.ids, weights * by_sentence[terms.sentence])[terms.ids]
        )

    degrees = np.maximum(through_cosines(np.ones(size)), 1)
    rank = np.ones(size)
    for _ in range(30):
        rank = 1 - DAMPING + DAMPING * through_cosines(rank / degrees)
    return fill(doc, (doc.sentences[index] for index in np.argsort(-rank, kind="stable")), words)


def tree_knapsack(doc: Document, words: int) -> Summary:
    """EDUs valued by word frequency, each needing its parent in the discourse tree (Hirao et al. 2013)."""
    heads = {(index, index + 1): index for index in range(len(doc.edus))}
    parents: dict[int, int] = {}
    for start, split, end, nuclearity, _ in reversed(doc.tree):
        head, dependent = heads[start, split], heads[split, end]
        if nuclearity == "SN":
            head, dependent = dependent, head
        heads[start, end], parents[dependent] = head, head
    terms = terms_of(doc)
    worth = terms.content * np.log1p(terms.counts)
    items = [
        Item(
            float(worth[np.unique(terms.ids[start:end])].sum()),
            len(doc.text_of(doc.edus[index]).split()),
            ((parents[index],),) if index in parents else (),
        )
        for index, (start, end) in enumerate(terms.words_before(doc.edus))
    ]
    solution = solve(Program(items, {}), words)
    return extract(doc, [doc.edus[index] for index in solution.kept] if solution else [])
