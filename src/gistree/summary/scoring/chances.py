"""How often a person's summary would use each of a document's terms.

The matches that a summary can expect follow from these chances, and so does its ROUGE-1.
"""

from itertools import product

import numpy as np

from gistree.document import Document
from gistree.summary.scoring.evidence import evidence_of
from gistree.summary.scoring.linear import Features, Floats, Indices, Weights, logit, sigmoid
from gistree.summary.scoring.terms import once_per_document, terms_of
from gistree.summary.solver.program import CAPS

STARTS = np.array([0, *CAPS[:-1]])
"""A term's level i is its uses after the first `STARTS[i]`, up to `CAPS[i]`."""
_PRODUCTS = (
    *product(["mean salience"], ["mean salience", "once", "top sentence", "all salience", "size"]),
    *product(["mean salience"], ["count", "content", "rate by sentence"]),
    *product(["all salience", "size"], ["count", "top sentence", "log earliest"]),
    ("once", "top sentence"),
    ("content", "count"),
)


def usual_length(words: int) -> int:
    """The nearest length that people's summaries have. A longer summary is made in parts of about that."""
    return min(max(words, 25), 250)


def _columns(doc: Document) -> dict[str, Floats]:
    terms, evidence = terms_of(doc), evidence_of(doc)
    size = np.log1p(len(terms.ids)) - 7
    count = np.log(terms.counts)
    position = evidence.position[terms.sentence]
    in_sentence = evidence.sentence_salience[terms.sentence]
    earliest = terms.most(1 / (1 + position))
    salience = terms.mean(evidence.salience)
    ones = np.ones(len(count))

    def rate(weights: Floats) -> Floats:
        """How often it comes in 100 words, if words are drawn by these weights."""
        return np.log(100 * terms.total(weights + 1e-6) / max(1e-9, (weights + 1e-6).sum()) + 0.02)

    columns = {
        "bias": ones,
        "mean salience": logit(salience),
        "top salience": logit(terms.most(evidence.salience)),
        "least salience": logit(1 - terms.most(1 - evidence.salience)),
        "first salience": logit(evidence.salience[np.unique(terms.ids, return_index=True)[1]]),
        "all salience": ones * np.log1p(salience.sum()) - 4,
        "top pair salience": logit(terms.most(evidence.pair_salience)),
        "mean pair salience": logit(terms.mean(evidence.pair_salience)),
        "total pair salience": np.log1p(terms.total(evidence.pair_salience)),
        "pair salience before": logit(terms.mean(np.roll(evidence.pair_salience, 1))),
        "top sentence": terms.most(in_sentence),
        "mean sentence": terms.mean(in_sentence),
        "total sentence": np.log1p(terms.total(in_sentence)),
        "rate by sentence": rate(in_sentence),
        "rate by best sentences": rate(in_sentence**3),
        "rate by position": rate(1 / (3 + position)),
        "rate by pair": rate(evidence.pair_salience),
        "count": count,
        "count squared": count**2 / 4,
        "once": 1.0 * (terms.counts == 1),
        "sentences": np.log(terms.spread),
        "size": ones * size,
        "earliest": earliest,
        "log earliest": np.log(earliest),
        "latest": terms.most(terms.sentence / len(doc.sentences)),
        "heading": terms.most(evidence.heading[terms.sentence] * 1.0),
        "depth": terms.mean(evidence.depth),
        "chain": terms.most(evidence.chain),
        "letters": np.array([min(12, len(name)) / 5 for name in terms.names]),
        "content": 1.0 * terms.content,
        **{pos: terms.mean(terms.pos == pos) for pos in ("PROPN", "NOUN", "VERB", "NUM", "ADV", "PRON")},
    }
    return columns | {f"{one} by {other}": columns[one] * columns[other] for one, other in _PRODUCTS}


_columns_of = once_per_document(_columns)


def use_features(doc: Document, words: int) -> tuple[Features, Features, Indices, Indices]:
    """The signs that a summary of so many words uses a term, and that it goes on to a later level.

    The first table has a row for each term. The second has one for each later level that the document
    itself reaches, and the two arrays give that row's term and level.
    """
    terms = terms_of(doc)
    length = np.log(words / 100)
    columns = _columns_of(doc) | {"length": np.full(len(terms.names), length)}
    repeated, levels = np.nonzero(terms.counts[:, None] > STARTS[1:])
    levels += 1
    later = {name: column[repeated] for name, column in columns.items()}
    later |= {f"level {level}": 1.0 * (levels == level) for level in range(2, len(CAPS))}
    later |= {f"level by {name}": levels * later[name] for name in ("rate by sentence", "length")}
    return (
        Features({f"term {name}": c for name, c in columns.items()}, [(f"term={n}",) for n in terms.names]),
        Features(
            {f"again {name}": column for name, column in later.items()},
            [(f"again={terms.names[term]}",) for term in repeated.tolist()],
        ),
        repeated,
        levels,
    )


def use_chances(doc: Document, words: int, weights: Weights) -> Floats:
    """Terms by levels: the chance that a use at that level matches one in a person's summary."""
    first, later, repeated, levels = use_features(doc, words)
    steps = np.ones((len(first), len(CAPS)))
    steps[:, 0] = sigmoid(first.scores(weights))
    steps[repeated, levels] = sigmoid(later.scores(weights))
    return steps.cumprod(axis=1)
