"""Model-labelled coreference: a larger teacher's antecedents for the mentions that the student finds."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gistree.analysis import analyse
from gistree.analysis.antecedents import rank_antecedents
from gistree.network.pieces import Array
from gistree.network.runtime import Network
from gistree.readers.text import read_text
from training.corpora.example import OTHER, Example
from training.sheet import Sheet


class Linked(NamedTuple):
    """A text with each mention's candidates, and the teacher's probability for each."""

    sheet: Sheet
    candidates: Array
    chances: Array

    def drawn(self) -> Sheet:
        """The text with entities drawn afresh from those probabilities, so that doubts are learned too."""
        own = np.arange(len(self.chances))
        chosen = (self.chances.cumsum(1) <= np.random.rand(len(own), 1)).sum(1)
        entities = np.column_stack((self.candidates, own))[own, chosen]
        for mention in own:
            entities[mention] = entities[entities[mention]]
        rows = self.sheet.rows.copy()
        rows["entity"] = OTHER
        rows["entity"][rows["mention"]] = entities
        return replace(self.sheet, rows=rows)


class LinkTeacher:
    def __init__(self, student: Path, teacher: Path) -> None:
        self._student, self._teacher = Network(student), Network(teacher)

    def __call__(self, text: str) -> Linked:
        document = analyse(read_text(text), network=self._student)
        sheet = Sheet.of(Example("", document, frozenset({"mentions"})))
        words, rows = sheet.words, sheet.rows
        states = self._teacher.encode(words)[0]
        heads = np.flatnonzero(rows["mention"])
        return Linked(sheet, *rank_antecedents(self._teacher, states, words, rows["opens_sentence"], heads))
