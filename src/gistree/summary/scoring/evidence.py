"""What the analysis says of each word and sentence, as arrays."""

import numpy as np

from gistree.document import Document
from gistree.summary.scoring.linear import Floats, Indices
from gistree.summary.scoring.terms import once_per_document, terms_of


class Evidence:
    """Arrays are by word, as in `Terms`, unless they say otherwise."""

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
