"""A document with the summaries that people wrote of it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gistree.document import Document
from gistree.network.tokens import tokenize
from gistree.summary.scoring.linear import Floats
from gistree.summary.scoring.terms import term_of, terms_of


@dataclass(frozen=True)
class Example:
    """`words` is the budget to summarize it at."""

    document: Document
    references: tuple[str, ...]
    words: int

    @cached_property
    def counts(self) -> Floats:
        """References by the document's terms: how often each has each."""
        number = {name: index for index, name in enumerate(terms_of(self.document).names)}
        counts = np.zeros((len(self.references), len(number)))
        for row, reference in zip(counts, self.references, strict=True):
            for start, end in tokenize(reference, 0, len(reference)):
                if (term := term_of(reference[start:end])) in number:
                    row[number[term]] += 1
        return counts
