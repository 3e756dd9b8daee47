"""The features of a document's concepts, units and replacements.

After Durrett, Berg-Kirkpatrick and Klein (2016): lexical, structural, centrality and pronoun features,
joined here by the network's salience.
"""

from collections.abc import Sequence

import numpy as np

from gistree.document import Document
from gistree.summary.plan import Plan, Unit
from gistree.summary.scoring.chances import use_chances
from gistree.summary.scoring.evidence import evidence_of
from gistree.summary.scoring.linear import Features, Indices, Weights
from gistree.summary.scoring.terms import terms_of


class Valuation:
    """The features that rest on each term's chances of being in a person's summary of so many words.

    A concept is a term. `concepts` has a row for each level of each, in order.
    """

    def __init__(self, doc: Document, words: int, weights: Weights) -> None:
        self.doc, self.terms, self.evidence = doc, terms_of(doc), evidence_of(doc)
        terms, evidence = self.terms, self.evidence
        self.words = words
        chances = use_chances(doc, words, weights)
        # A use earns the drop in chance after each level that it lies within.
        drops = -np.diff(chances, append=0)
        first, is_content = np.arange(drops.shape[1]) == 0, terms.content[:, None]
        columns = {
            "chance": drops * is_content * first,
            "chance squared": drops**2 * is_content * first,
            "repeat chance": drops * is_content * ~first,
            "function chance": drops * ~is_content,
        }
        self.concepts = Features({f"concept {name}": column.ravel() for name, column in columns.items()})

        chance, content = chances[terms.ids, 0], terms.content[terms.ids]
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
