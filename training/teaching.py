"""Model-labelled examples: the teacher's analysis of a text, with its doubts."""

import multiprocessing
import pickle
import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from gistree.analysis import analyse
from gistree.analysis.discourse import Outline, node_inputs, split_choices
from gistree.analysis.features import softmax
from gistree.document import Document, Pronoun
from gistree.network import set_threads
from gistree.network.pieces import Array, Words
from gistree.network.runtime import Network
from gistree.network.threads import thread_count
from gistree.readers.text import read_text
from training.corpora.example import ALL_LAYERS, OTHER, Example
from training.sheet import BOUNDARIES, Sheet, SoftTree

_TEMPERATURE = 1.3
_SHARD = 50

_Maker = Callable[[], Callable[..., object]]
"""Makes a teacher, in the process that will use it."""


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

    def __call__(self, text: str, references: tuple[str, ...]) -> Sheet:
        document = analyse(read_text(text), network=self)
        entities = [OTHER] * len(document.tokens)
        for mention in document.mentions:
            entities[mention.head] = mention.entity
        sheet = Sheet.of(Example("", document, ALL_LAYERS, tuple(entities), references))
        rows = sheet.rows
        decided = np.column_stack([rows[name] for name in BOUNDARIES])
        rows["doubt"] = np.abs(decided - 1 / (1 + np.exp(-self.logits / _TEMPERATURE))).clip(max=0.5)
        for pronoun in document.pronouns:
            row = rows[document.mentions[pronoun.mention].head]
            row["rival"], row["rival_share"] = _rival(document, pronoun)
        if not document.tree:
            return sheet
        outline = Outline.of(sheet.words, rows["opens_sentence"], rows["opens_edu"])
        starts, splits, ends = np.array([node[:3] for node in document.tree]).T
        spans, choices = split_choices(outline, starts, ends)
        scores = self.run("splits", *self.edus, *node_inputs(outline, starts[spans], choices, ends[spans]))[0]
        relations = self.run("relations", *self.edus, *node_inputs(outline, starts, splits, ends))[0]
        return replace(sheet, soft_tree=SoftTree(scores[:, 0], softmax(relations)))


def _rival(document: Document, pronoun: Pronoun) -> tuple[int, float]:
    chances = defaultdict(float, {OTHER: max(1 - sum(link.probability for link in pronoun.candidates), 0)})
    for mention, probability in pronoun.candidates:
        chances[document.mentions[mention].entity] += probability
    chosen = chances.pop(document.mentions[pronoun.mention].entity if pronoun.antecedent else OTHER)
    rival = max(chances, key=chances.__getitem__, default=OTHER)
    return rival, chances[rival] / (chosen + chances[rival] + 1e-6)


def label_all(teacher: _Maker, folder: Path, texts: Sequence[tuple[object, ...]]) -> None:
    """Give each tuple to a teacher, on every core, in shards. Those already in `folder` are kept."""
    shuffled = random.Random(0).sample(texts, len(texts))
    folder.mkdir(exist_ok=True)
    firsts = range(0, len(texts), _SHARD)
    paths = [folder / f"{first:05}.pickle" for first in firsts]
    shards = [shuffled[first : first + _SHARD] for first in firsts]
    with ProcessPoolExecutor(thread_count(), multiprocessing.get_context("spawn")) as pool:
        for count, _ in enumerate(pool.map(partial(_label_shard, teacher), paths, shards), 1):
            print(f"{folder.name} {count}/{len(shards)}", flush=True)


def read_labelled(folder: Path) -> list[Any]:
    return [sheet for path in sorted(folder.glob("*.pickle")) for sheet in pickle.loads(path.read_bytes())]


def _label_shard(make: _Maker, path: Path, texts: Sequence[tuple[object, ...]]) -> None:
    if not path.exists():
        set_threads(1)
        teacher = make()
        unfinished = path.with_suffix(".partial")
        unfinished.write_bytes(pickle.dumps([teacher(*arguments) for arguments in texts]))
        unfinished.replace(path)
