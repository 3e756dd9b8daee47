"""Model-labelled examples: the teacher's analysis of a text, with its doubts."""

import pickle
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from gistree.analysis import analyse
from gistree.analysis.discourse import Outline, node_inputs, split_choices
from gistree.analysis.features import softmax
from gistree.network import set_threads
from gistree.network.pieces import Array, Words
from gistree.network.runtime import Network
from gistree.readers.text import read_text
from training.corpora.example import ALL_LAYERS, OTHER, Example
from training.sheet import BOUNDARIES, Sheet, SoftTree

_TEMPERATURE = 1.3


class Teacher(Network):
    """A network that remembers the scores behind its last analysis. For one thread only."""

    logits: Array
    edus: list[Array]

    def encode(self, words: Words) -> list[Array]:
        outputs = super().encode(words)
        self.logits = outputs[1]
        return outputs

    def run(self, graph: str, *arrays: Array) -> list[Array]:
        outputs = super().run(graph, *arrays)
        if graph == "edus":
            self.edus = outputs
        return outputs

    def label(self, text: str, references: tuple[str, ...]) -> Sheet:
        document = analyse(read_text(text), network=self)
        entities = [OTHER] * len(document.tokens)
        for mention in document.mentions:
            entities[mention.head] = mention.entity
        sheet = Sheet.of(Example("", document, ALL_LAYERS, tuple(entities), references))
        rows = sheet.rows
        decided = np.column_stack([rows[name] for name in BOUNDARIES])
        rows["doubt"] = np.abs(decided - 1 / (1 + np.exp(-self.logits / _TEMPERATURE))).clip(max=0.5)
        if not document.tree:
            return sheet
        outline = Outline.of(sheet.words, rows["opens_sentence"], rows["opens_edu"])
        starts, splits, ends = np.array([node[:3] for node in document.tree]).T
        spans, choices = split_choices(outline, starts, ends)
        scores = self.run("splits", *self.edus, *node_inputs(outline, starts[spans], choices, ends[spans]))[0]
        relations = self.run("relations", *self.edus, *node_inputs(outline, starts, splits, ends))[0]
        return replace(sheet, soft_tree=SoftTree(scores[:, 0], softmax(relations)))


def label_shard(folder: Path, path: Path, texts: Sequence[tuple[str, tuple[str, ...]]]) -> None:
    """Label (text, summaries) pairs and store them at `path`, unless that has been done."""
    if not path.exists():
        set_threads(1)
        teacher = Teacher(folder)
        partial = path.with_suffix(".partial")
        partial.write_bytes(pickle.dumps([teacher.label(*pair) for pair in texts]))
        partial.replace(path)
