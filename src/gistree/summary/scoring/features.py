"""The features of a document's terms, concepts, units and replacements.

After Durrett, Berg-Kirkpatrick and Klein (2016): lexical, structural, centrality and pronoun features,
joined here by the network's salience.
"""

from collections.abc import Sequence

import numpy as np

from gistree.document import Document
from gistree.summary.plan import Plan, Unit
from gistree.summary.scoring.linear import Features, Floats, Indices, Weights, logit, sigmoid
from gistree.summary.scoring.terms import highest, once_per_document, terms_of


class Evidence:
    """What the analysis says of each word and sentence, before any weights."""

    def __init__(self, doc: Document) -> None:
        terms = terms_of(doc)
        self.salience = np.array([token.salience for token in doc.tokens])[terms.tokens]
        self.pair_salience = np.array([token.pair_salience for token in doc.tokens])[terms.tokens]
        self.sentence_salience = np.array(doc.salience or [0.0] * len(doc.sentences))

        starts = np.array([span.start for span in doc.sentences])
        self.block: Indices = np.searchsorted([block.start for block in doc.blocks], starts, "right") - 1
        """By sentence."""
        self.heading = np.array([block.kind == "heading" for block in doc.blocks])[self.block]
        self.opens_block = np.diff(self.block, prepend=-1) > 0
        self.position = np.cumsum(~self.heading) - ~self.heading
        """By sentence, how many come before it, headings aside."""

        edu = (
            np.searchsorted([span.start for span in doc.edus], terms.token_starts[terms.tokens], "right") - 1
        )
        self.depth = np.log1p(_satellite_depths(doc))[edu]
        """By word, growing with the number of satellites that it lies in."""
        entities = np.array([mention.entity for mention in doc.mentions], dtype=np.intp)
        chains = np.zeros(len(doc.tokens))
        chains[[mention.head for mention in doc.mentions]] = np.log(np.bincount(entities)[entities])
        self.chain = chains[terms.tokens]
        """By word, the log of the size of the coreference chain whose mention it heads."""


evidence_of = once_per_document(Evidence)


def _satellite_depths(doc: Document) -> Floats:
    steps = np.zeros(len(doc.edus) + 1)
    for start, split, end, nuclearity, _ in doc.tree:
        if nuclearity in ("NS", "SN"):
            first, last = (split, end) if nuclearity == "NS" else (start, split)
            steps[first] += 1
            steps[last] -= 1
    return np.cumsum(steps)


def term_features(doc: Document) -> Features:
    """For each term, the signs that a person's summary would have it."""
    terms, evidence = terms_of(doc), evidence_of(doc)
    size = np.log1p(len(terms.ids)) - 7
    count = np.log(terms.counts)
    earliest = terms.most(1 / (1 + evidence.position[terms.sentence]))
    best_sentence = terms.most(evidence.sentence_salience[terms.sentence])
    columns = {
        "bias": np.ones(len(count)),
        "mean salience": logit(terms.mean(evidence.salience)),
        "top salience": logit(terms.most(evidence.salience)),
        "top pair salience": logit(terms.most(evidence.pair_salience)),
        "top sentence": best_sentence,
        "mean sentence": terms.mean(evidence.sentence_salience[terms.sentence]),
        "count": count,
        "count squared": count**2 / 4,
        "once": terms.counts == 1,
        "sentences": np.log(np.bincount(terms.ids[terms.firsts(terms.ids)], minlength=len(count))),
        "size": np.full(len(count), size),
        "count by size": count * size,
        "earliest": earliest,
        "log earliest": np.log(earliest),
        "earliest by size": np.log(earliest) * size,
        "latest": terms.most(terms.sentence / len(doc.sentences)),
        "heading": terms.most(evidence.heading[terms.sentence] * 1.0),
        "depth": terms.mean(evidence.depth),
        "chain": terms.most(evidence.chain),
        "content": terms.content,
        "content count": terms.content * count,
        **{pos: terms.mean(terms.pos == pos) for pos in ("PROPN", "NOUN", "VERB", "NUM", "ADV", "PRON")},
    }
    return Features(
        {f"term {name}": column for name, column in columns.items()},
        [(f"term={name}",) for name in terms.names],
    )


class Valuation:
    """The features that rest on each term's chance of being in a person's summary.

    Concepts are numbered with the terms first, then the pairs. Only content terms are ever covered.
    """

    def __init__(self, doc: Document, weights: Weights) -> None:
        self.doc, self.terms, self.evidence = doc, terms_of(doc), evidence_of(doc)
        terms, evidence = self.terms, self.evidence
        self.chance = sigmoid(term_features(doc).scores(weights))
        self.term_concept: Indices = np.where(terms.content[terms.ids], terms.ids, -1)
        """By word, or -1."""
        self.pair_concept: Indices = np.where(terms.pair_ids < 0, -1, terms.pair_ids + len(terms.names))
        self.concepts = self._concept_features()

        chance, content = self.chance[terms.ids], self.term_concept >= 0
        position = evidence.position[terms.sentence]
        by_word = {
            "words": np.ones(len(chance)),
            "content words": content,
            "content chance": content * chance,
            "content chance squared": content * chance**2,
            "function chance": ~content * chance,
            "function chance high": ~content * chance**8,
            "salience": content * evidence.salience,
            "pair salience": evidence.pair_salience,
            "sentence salience": evidence.sentence_salience[terms.sentence],
            "first sentence": position == 0,
            "first three": position < 3,
            "early": 1 / np.sqrt(1 + position),
            "early chance": content * chance / np.sqrt(1 + position),
            "late": terms.sentence / len(doc.sentences),
            "opens block": evidence.opens_block[terms.sentence],
            "sentence length": np.log1p(np.diff(terms.bounds))[terms.sentence] - 3,
            "depth": evidence.depth,
            "chain": evidence.chain,
            "pronouns": terms.pos == "PRON",
            "names": terms.pos == "PROPN",
            "numbers": terms.pos == "NUM",
        }
        self._running = {name: np.append(0.0, np.cumsum(column)) for name, column in by_word.items()}

    def _concept_features(self) -> Features:
        terms = self.terms
        starts = np.flatnonzero(terms.pair_ids >= 0)
        size = terms.pairs.shape[1]
        both = self.chance[terms.pairs].prod(axis=0)
        of_terms = {"chance": self.chance, "chance squared": self.chance**2}
        of_pairs = {
            "pair salience": highest(terms.pair_ids[starts], self.evidence.pair_salience[starts], size),
            "pair chance": both,
            "pair count": both * np.log(np.bincount(terms.pair_ids[starts], minlength=size)),
        }
        return Features(
            {f"concept {name}": np.append(column, np.zeros(size)) for name, column in of_terms.items()}
            | {f"concept {name}": np.append(0 * self.chance, column) for name, column in of_pairs.items()}
        )

    def stretches(self, starts: Indices, ends: Indices, traits: Sequence[Sequence[str]] = ()) -> Features:
        """The features of runs of words, each from `starts[i]` up to `ends[i]`."""
        columns = {f"unit {name}": total[ends] - total[starts] for name, total in self._running.items()}
        return Features(columns, traits)

    def units(self, plan: Plan) -> Features:
        """The features of a plan's units."""
        return self.stretches(*self.words_of(plan), [self._traits(unit) for unit in plan.units])

    def words_of(self, plan: Plan) -> tuple[Indices, Indices]:
        """Where each unit starts and ends, counted in words."""
        starts, ends = np.searchsorted(self.terms.tokens, [unit[:2] for unit in plan.units]).T
        return starts, ends

    def _traits(self, unit: Unit) -> list[str]:
        tokens, inside = self.doc.tokens, range(unit.start, unit.end)
        heads = (tokens[i] for i in inside if tokens[i].head not in inside and tokens[i].pos != "PUNCT")
        head = next(heads, tokens[unit.start])
        place = min(3, int(self.evidence.position[unit.sentence]).bit_length())
        traits = [f"relation={head.relation}", f"head={head.tag}", f"starts={tokens[unit.start].tag}"]
        edges = {"before": unit.start - 1, "first": unit.start, "last": unit.end - 1, "after": unit.end}
        return [
            *traits,
            *(f"{trait} at {place}" for trait in traits),
            *(f"{edge}={self._word(index)}" for edge, index in edges.items() if 0 <= index < len(tokens)),
        ]

    def _word(self, index: int) -> str:
        return self.doc.text_of(self.doc.tokens[index])[:20].lower()

    def replacements(self, plan: Plan) -> Features:
        """The features of a plan's replacements."""
        spans = np.array([replacement.antecedent for replacement in plan.replacements], dtype=np.intp)
        starts, ends = self.terms.words_before(spans.reshape(-1, 2)).T
        sentences = [plan.units[replacement.unit].sentence for replacement in plan.replacements]
        distance = np.abs(sentences - (np.searchsorted(self.terms.bounds, starts, "right") - 1))
        chance = self._running["content chance"]
        columns = {
            "replacement": np.ones(len(starts)),
            "replacement words": ends - starts,
            "replacement distance": np.log1p(distance),
            "replacement chance": chance[ends] - chance[starts],
        }
        return Features(columns, [[f"replaced={self._word(r.token)}"] for r in plan.replacements])
