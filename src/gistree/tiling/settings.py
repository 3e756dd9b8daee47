"""The settings of the label-free parsers."""

import os
from dataclasses import dataclass
from typing import Literal, get_args

from gistree.errors import OptionError

Method = Literal["neural", "greedy", "cky", "right"]
Scoring = Literal["extended", "paper"]


@dataclass(frozen=True, kw_only=True)
class Tiling:
    """How a label-free parser scores a split. The defaults won on GUM's development set."""

    hierarchical: bool = True
    """Parse paragraphs, the sentences of each paragraph and the EDUs of each sentence separately."""
    scoring: Scoring = "extended"
    """The paper's score is the cosine alone. The extended one adds priors, punctuation and connectives."""
    window: int | None = 1
    """How many units on each side of a split are compared. None is all of them."""
    alpha: float = 0.05
    """Sets the word weights `a / (p(w) + a)`, by `a = (1 - alpha) / (alpha * Z)` for Z word types."""
    remove_component: bool = True
    """Remove the first principal component of the document's EDU vectors."""
    vectors: str | os.PathLike[str] | None = None
    """A GloVe or word2vec text file, in place of the shipped word embeddings."""
    encoder: str | os.PathLike[str] | None = None
    """An untuned ONNX encoder, as a folder or a name on the Hugging Face Hub. It adds contextual vectors."""

    def __post_init__(self) -> None:
        if self.scoring not in get_args(Scoring):
            raise OptionError(f"scoring must be 'extended' or 'paper', not {self.scoring!r}")
        if self.window is not None and (not isinstance(self.window, int) or self.window < 1):
            raise OptionError(f"the window must be 1 or more units, or unlimited, not {self.window!r}")
        if not isinstance(self.alpha, float) or not 0 < self.alpha < 1:
            raise OptionError(f"alpha must lie between 0 and 1, not {self.alpha!r}")
