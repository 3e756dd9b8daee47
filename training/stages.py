"""The steps that build the shipped weights. Each leaves its result in the work folder."""

import multiprocessing
import pickle
import random
import re
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

from gistree.network.runtime import Network
from training.calibrate import calibrate
from training.corpora.coreference import read_gap, read_litbank
from training.corpora.summaries import opening, read_summaries
from training.corpora.treebanks import read_ewt, read_gum
from training.export import export
from training.fit import Recipe, fit
from training.model import Model, load, save
from training.refit import refit_salience, refit_tree
from training.sheet import Sheet
from training.teaching import label_shard

STUDENT = "sentence-transformers/all-MiniLM-L6-v2"
TEACHER = "FacebookAI/roberta-base"

_OPENING = 5000
_WHOLE = 32000
_SHARD = 50
# The teacher misreads these, so they are taken off and augmentation adds ones with known labels.
_DATELINE = re.compile(r"^.{0,60}?\(CNN\)[ -]*")
# How many documents of each corpus the teacher labels, and how many the salience head is refitted on.
_LABELLED = {
    "cnndm": 900,
    "wikipedia_lead": 600,
    "us_bills": 200,
    "elife": 150,
    "python_peps": 200,
    "rust_rfcs": 100,
    "scisummnet": 80,
    "scitldr": 100,
}
_SALIENCE = {
    "cnndm": 5000,
    "wikipedia_lead": 500,
    "us_bills": 800,
    "elife": 150,
    "python_peps": 320,
    "rust_rfcs": 200,
    "scisummnet": 50,
    "scitldr": 300,
    "aclsum": 80,
}


def _gold(data: Path) -> list[list[Sheet]]:
    """GUM, EWT, LitBank and GAP."""
    readers = (read_gum, read_ewt, read_litbank, read_gap)
    return [[Sheet.of(example) for example in read(data, "train")] for read in readers]


def train_teacher(data: Path, work: Path) -> None:
    gum, *others = _gold(data)
    pools = zip(
        (0.72, 0.11, 0.07, 0.10), ([replace(sheet, references=()) for sheet in gum], *others), strict=True
    )
    fit(
        Model(TEACHER, frozen=3, window=320), list(pools), Recipe(1600, 9e-5, 1e-3, 0.03), work / "teacher.pt"
    )


def export_teacher(data: Path, work: Path) -> None:
    """Write the teacher as int8 graphs, after more training of its discourse head, which learns slowest."""
    model, _ = load(work / "teacher.pt")
    export(model, work / "teacher")
    refit_tree(
        model, Network(work / "teacher"), [Sheet.of(example) for example in read_gum(data, "train")], 6
    )
    export(model, work / "teacher")


def train_on_gold(data: Path, work: Path) -> None:
    pools = zip((0.55, 0.29, 0.08, 0.08), _gold(data), strict=True)
    fit(Model(STUDENT, frozen=0, window=176), list(pools), Recipe(1600, 3e-4, 1.5e-3, 0.05), work / "gold.pt")


def label(data: Path, work: Path) -> None:
    """Have the teacher analyse the openings of documents with summaries, and the other corpora's text."""
    rows = read_summaries(data, _LABELLED)
    texts = [(_DATELINE.sub("", opening(row.text, _OPENING)), row.references) for row in rows]
    for read in (read_ewt, read_litbank, read_gap):
        texts += [(example.document.text, ()) for example in read(data, "train")]
    random.Random(0).shuffle(texts)
    (work / "labelled").mkdir(exist_ok=True)
    firsts = range(0, len(texts), _SHARD)
    shards = [(work / "labelled" / f"{first:05}.pickle", texts[first : first + _SHARD]) for first in firsts]
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        for count, _ in enumerate(
            pool.map(partial(label_shard, work / "teacher"), *zip(*shards, strict=True)), 1
        ):
            print(f"label {count}/{len(shards)}", flush=True)


def distil(data: Path, work: Path) -> None:
    labelled = [
        sheet
        for path in sorted((work / "labelled").glob("*.pickle"))
        for sheet in pickle.loads(path.read_bytes())
    ]
    pools = zip((0.17, 0.05, 0.02, 0.025, 0.735), (*_gold(data), labelled), strict=True)
    fit(
        load(work / "gold.pt")[0],
        list(pools),
        Recipe(8000, 2.5e-4, 1e-3, 0.03, {"tree": 1.7, "links": 2.0, "edus": 1.3}, workers=2),
        work / "student.pt",
    )


def finish(data: Path, work: Path) -> None:
    """Refit salience, export and calibrate. The result is the folder `weights`."""
    model, _ = load(work / "student.pt")
    folder = work / "weights"
    export(model, folder)
    documents = [(opening(row.text, _WHOLE), row.references) for row in read_summaries(data, _SALIENCE)]
    documents += [(example.document.text, example.references) for example in read_gum(data, "train")]
    refit_salience(model.salience, Network(folder), documents)
    save(work / "final.pt", model)
    export(model, folder)
    calibrate(data, folder)
