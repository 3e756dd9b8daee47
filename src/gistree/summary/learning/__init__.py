"""Fits a model to documents and their summaries, with numpy alone."""

from collections.abc import Callable, Sequence

from gistree.summary.learning.chances import fit_chances
from gistree.summary.learning.example import Example
from gistree.summary.learning.svm import EPOCHS, fit_svm
from gistree.summary.scoring.model import Model

__all__ = ["EPOCHS", "Example", "learn"]


def learn(
    examples: Sequence[Example],
    start: Model,
    epochs: int = EPOCHS,
    advance: Callable[[], None] = lambda: None,
) -> Model:
    """A model that stays near `start` where the examples say little.

    `advance` is called once for each example in each epoch.
    """
    return fit_svm(examples, fit_chances(examples, start), epochs, advance)
