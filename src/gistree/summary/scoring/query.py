"""Where in a document the answer to a query is likely to be.

A log-linear model ranks the sentences, and the network reads the best of them together with the query.
"""

import re
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from gistree.analysis.answers import rate_answers
from gistree.analysis.features import softmax
from gistree.document import Document
from gistree.network.embeddings import static_vectors
from gistree.network.runtime import shipped_network
from gistree.network.tokens import tokenize
from gistree.summary.scoring.evidence import evidence_of
from gistree.summary.scoring.linear import Features, Floats, Indices
from gistree.summary.scoring.model import QUERY_MODEL, load_model
from gistree.summary.scoring.terms import highest, once_per_document, term_of, terms_of

FOCUS = 1500.0
"""The value of the answer, where an average word is worth about 0.3."""
TEMPERATURE = 1.1
"""Above 1, so that spare room goes to sentences near the subject before it goes to general ones."""
PRIOR = 0.8
"""The weight of the log-linear model beside the network."""
READ_CLOSELY = 8
"""How many of the best sentences the network reads."""
MAX_TERMS = 48

_ASKS = {
    "number": r"how (?:many|much|long|old|far|large|big|high|often)|percent|what (?:amount|number|size)",
    "time": r"^when|when (?:was|did|is|were|does|will)|(?:what|which) (?:year|date|day|month|century|decade)",
    "person": r"\bwho(?:m|se)?\b",
    "place": r"\bwhere\b|(?:what|which) (?:city|country|state|town|region|river)",
    "reason": r"\bwhy\b|reason|purpose|what caus",
    "name": r"\bname|called|\bterm\b|known as",
    "manner": r"\bhow\b",
}
_SHAPES = {
    "date": r"1\d{3}s?|20\d\ds?|\d+(?:st|nd|rd|th)|centur\w+|January|February|March|April|May|June|July"
    r"|August|September|October|November|December",
    "cause": r"because|due|since|so|order|result|reason|caused?|thus|therefore",
    "naming": r"called|known|named|termed|referred|[(\"“]",
}
_SHAPE = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _SHAPES.items()))
_QUESTION_WORDS = frozenset(map(term_of, "what which who whom whose when where why how did do does".split()))


class _Index:
    """What every query on one document needs."""

    def __init__(self, doc: Document) -> None:
        self.terms = terms = terms_of(doc)
        self.number = {name: index for index, name in enumerate(terms.names)}
        forms = [doc.text_of(doc.tokens[index]) for index in terms.tokens.tolist()]
        first_words = np.unique(terms.ids, return_index=True)[1]
        self.vectors = _unit_vectors([forms[word] for word in first_words.tolist()])
        self.block = np.unique(evidence_of(doc).block, return_inverse=True)[1]
        self.lengths = np.diff(terms.bounds)
        heads = np.array([token.head for token in doc.tokens], dtype=np.intp)[terms.tokens]
        self.heads = np.append(np.where(heads < 0, -1, np.searchsorted(terms.tokens, heads)), -1)
        """By word, the word that it depends on. A root points to one more entry, which stands for none."""
        shapes = {form: match.lastgroup for form in set(forms) if (match := _SHAPE.fullmatch(form))}
        self.shape = np.array(
            [shapes.get(form, pos) for form, pos in zip(forms, terms.pos.tolist(), strict=True)]
        )
        """By word, its part of speech, unless it looks like a date, a cause or a naming."""

        named = [
            (p.span.start, doc.mentions[p.name.mention], p.name.probability) for p in doc.pronouns if p.name
        ]
        bounds = terms.words_before([(at, name.start, name.end) for at, name, _ in named]).tolist()
        links = [
            (terms.sentence[at], terms.ids[word], chance)
            for (at, start, end), (_, _, chance) in zip(bounds, named, strict=True)
            for word in range(start, min(end, start + 6))
            if at < len(terms.ids)
        ]
        self.meant = np.array(links, dtype=float).reshape(-1, 3)
        """A row for each term that a pronoun stands for: the sentence, the term and the probability."""


_index_of = once_per_document(_Index)


def _unit_vectors(words: list[str]) -> NDArray[np.float32]:
    vectors = static_vectors(words).astype(np.float32)
    unit: NDArray[np.float32] = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    return unit


def _tokens(query: str) -> list[str]:
    return [query[start:end] for start, end in tokenize(query, 0, len(query))]


def sentence_tokens(doc: Document, sentence: int) -> list[str]:
    return [doc.text_of(doc.tokens[token]) for token in doc.tokens_in(doc.sentences[sentence])]


def query_words(query: str) -> list[str]:
    """The words of a query that may be found in an answer, in order."""
    return [word for word in _tokens(query) if term_of(word) and term_of(word) not in _QUESTION_WORDS][
        :MAX_TERMS
    ]


class Match:
    """A query set against a document."""

    def __init__(self, doc: Document, query: str) -> None:
        self.doc, self.index, self.terms = doc, _index_of(doc), terms_of(doc)
        self.tokens = _tokens(query)[:MAX_TERMS]
        words = query_words(query)
        self.asks = next(
            (kind for kind, pattern in _ASKS.items() if re.search(pattern, query.lower())), "thing"
        )
        self.sequence = [self.index.number.get(term_of(word), -1) for word in words]
        distinct = {term_of(word): place for place, word in enumerate(words)}.values()
        self.ids = np.array([self.sequence[place] for place in distinct], dtype=np.intp)
        """Each distinct query term's number in the document, or -1."""
        self.vectors = _unit_vectors([words[place] for place in distinct])
        self.rarity = _idf(np.where(self.ids < 0, 1, self.terms.spread[self.ids]), len(doc.sentences))
        self.share = self.rarity / self.rarity.sum()

    @cached_property
    def likeness(self) -> Floats:
        """Query terms by document terms: 1 for the same stem, down to 0 for unrelated words."""
        cosines = np.einsum("qd,td->qt", self.vectors, self.index.vectors).astype(float)
        likeness: Floats = np.clip((cosines - 0.25) / 0.75, 0, 1)
        found = np.flatnonzero(self.ids >= 0)
        likeness[found, self.ids[found]] = 1
        return likeness

    @cached_property
    def asked(self) -> Floats:
        """By word, the share of the query that it stands for, and then 0 for `_Index.heads`' last entry."""
        return np.append(np.einsum("q,qt->t", self.share, self.likeness**2)[self.terms.ids], 0)

    def priors(self) -> Floats:
        """For each sentence, the log of its odds of holding the answer, before it is read closely."""
        return self.sentence_features().scores(load_model(QUERY_MODEL).weights)

    def sentence_features(self) -> Features:
        """For each sentence, the signs that it answers."""
        terms, index, share = self.terms, self.index, self.share
        size = len(index.lengths)
        counts = np.array([terms.by_sentence(terms.ids == term) for term in self.ids])
        exact = np.minimum(counts, 1)
        soft = np.array([highest(terms.sentence, row[terms.ids], size) for row in self.likeness])
        rows = [index.meant[index.meant[:, 1] == term] for term in self.ids]
        meant = np.array([highest(row[:, 0].astype(np.intp), row[:, 2], size) for row in rows])
        in_blocks = np.array([np.bincount(index.block, row) for row in counts], dtype=float)
        holders = np.array([np.bincount(index.block, row) for row in exact])[:, index.block]
        block_rarity = _idf(np.count_nonzero(in_blocks, axis=1), in_blocks.shape[1])
        same_block = np.diff(index.block) == 0
        before = np.pad(exact[:, :-1] * same_block, ((0, 0), (1, 0)))
        after = np.pad(exact[:, 1:] * same_block, ((0, 0), (0, 1)))

        def weighted(by_term: Floats, weights: Floats = share) -> Floats:
            result: Floats = np.einsum("q,qs->s", weights, by_term)
            return result

        bm25 = _saturated(counts, index.lengths)
        block_bm25 = _saturated(in_blocks, np.bincount(index.block, index.lengths))[:, index.block]
        unasked = ~np.isin(terms.ids, self.ids)
        phrases = self._phrases()
        subject = np.einsum("q,qd->d", share.astype(np.float32), self.vectors)
        on_subject = np.einsum("td,d->t", index.vectors, subject / max(1e-9, np.sqrt((subject**2).sum())))[
            terms.ids
        ]
        rarity = _idf(terms.spread, size)[terms.ids]
        columns = {
            "bm25": weighted(bm25, self.rarity) / 10,
            "bm25 share": weighted(bm25),
            "covered": weighted(exact),
            "covered squared": weighted(exact) ** 2,
            "terms": exact.mean(axis=0),
            "rarest": (exact * self.rarity[:, None]).max(axis=0) / 5,
            "alike": weighted(soft - exact),
            "very alike": weighted((soft - exact) ** 2),
            "alike rarity": weighted(soft - exact, self.rarity) / 10,
            "alike absent": weighted(soft, share * (self.ids < 0)),
            "pronoun": weighted(meant * (1 - exact)),
            "before": weighted(before * (1 - exact)),
            "after": weighted(after * (1 - exact)),
            "in block": weighted(np.minimum(holders, 1)),
            "block bm25": weighted(block_bm25, block_rarity) / 10,
            "block bm25 share": weighted(block_bm25, block_rarity / block_rarity.sum()),
            "only in block": weighted(exact / np.maximum(holders, 1)),
            "phrases": np.log1p(terms.by_sentence(phrases > 0)),
            "rare phrases": np.log1p(terms.by_sentence(phrases)),
            "close together": highest(terms.sentence, self._nearby(4), size),
            "joined": np.log1p(10 * terms.by_sentence(np.sqrt(self.asked * self.asked[index.heads])[:-1])),
            "subject": terms.by_sentence(on_subject * rarity) / np.sqrt(1e-9 + terms.by_sentence(rarity**2)),
            "length": np.log1p(index.lengths),
            "block length": np.log1p(np.bincount(index.block, index.lengths))[index.block],
            "opens block": evidence_of(self.doc).opens_block,
            "heading": evidence_of(self.doc).heading,
            **{
                f"{self.asks} has {shape}": terms.by_sentence(unasked & (index.shape == shape)) > 0
                for shape in (*_SHAPES, "NUM", "PROPN")
            },
        }
        return Features({f"sentence {name}": column for name, column in columns.items()})

    def _phrases(self) -> Floats:
        """By word: if it and the next are neighbours in the query too, more the fewer times that is so."""
        ids, found = self.terms.ids, np.zeros(len(self.terms.ids))
        for left, right in pairwise(self.sequence):
            places = np.flatnonzero((ids[:-1] == left) & (ids[1:] == right))
            found[places] = 1 / np.sqrt(max(1, len(places)))
        return found

    def _nearby(self, reach: int) -> Floats:
        """By word, the share of the query that stands within `reach` words in its sentence."""
        terms, total = self.terms, np.zeros(len(self.terms.ids))
        words = np.arange(len(total))
        first = np.maximum(words - reach, terms.bounds[terms.sentence])
        last = np.minimum(words + reach + 1, terms.bounds[terms.sentence + 1])
        for term, share in zip(self.ids[self.ids >= 0], self.share[self.ids >= 0], strict=True):
            running = np.append(0, np.cumsum(terms.ids == term))
            total += share * (running[last] > running[first])
        return total


def _idf(holders: Indices, total: int) -> Floats:
    return np.log1p((total - holders + 0.5) / (holders + 0.5))


def _saturated(counts: Floats, lengths: Floats | Indices) -> Floats:
    """BM25's term frequency, with the usual k1 = 1.2 and b = 0.75."""
    saturated: Floats = counts * 2.2 / (counts + 1.2 * (0.25 + 0.75 * lengths / lengths.mean()))
    return saturated


def focus_on(doc: Document, query: str | None) -> Floats | None:
    """By word, the value of its chance of being in the answer. None if there is nothing to look for."""
    terms = terms_of(doc)
    if not query or not query_words(query) or not len(terms.ids):
        return None
    match = Match(doc, query)
    priors, lengths = match.priors(), match.index.lengths
    best = [at for at in np.argsort(-priors, kind="stable")[:READ_CLOSELY].tolist() if lengths[at]]
    ratings = rate_answers(shipped_network(), match.tokens, (sentence_tokens(doc, at) for at in best))
    totals = [np.logaddexp.reduce(rating) for rating in ratings]
    # A sentence that is not read counts as no better than the worst that is.
    gains, shares = np.full(len(priors), min(totals, default=0.0), float), 1 / lengths[terms.sentence]
    for sentence, rating, total in zip(best, ratings, totals, strict=True):
        words = slice(*terms.bounds[sentence : sentence + 2])
        first = doc.tokens_in(doc.sentences[sentence]).start
        gains[sentence], shares[words] = total, softmax(rating[terms.tokens[words] - first])
    focus: Floats = FOCUS * softmax((PRIOR * priors + gains) / TEMPERATURE)[terms.sentence] * shares
    return focus
