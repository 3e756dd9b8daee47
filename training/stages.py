"""The steps that build the shipped weights. Each leaves its result in the work folder."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from gistree.evaluation.corpora import Row
from gistree.network.runtime import Network
from training.calibrate import calibrate
from training.corpora.coreference import read_gap, read_litbank
from training.corpora.passages import read_passages
from training.corpora.summaries import OPENING, opening, read_summaries, without_dateline
from training.corpora.treebanks import read_ewt, read_gum
from training.export import export
from training.fit import Recipe, fit
from training.linking import LinkTeacher
from training.model import Model, load, save
from training.refit import refit_links, refit_salience, refit_tree
from training.sheet import Sheet
from training.teaching import Teacher, label_all, read_labelled

STUDENT = "sentence-transformers/all-MiniLM-L6-v2"
TEACHER = "FacebookAI/roberta-base"
LINK_TEACHER = "FacebookAI/roberta-large"

_WHOLE = 32000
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
_LABELLED_LATER = {"cnndm": 1200, "wikipedia_lead": 700, "us_bills": 250, "elife": 150, "python_peps": 100}
_SALIENCE = {
    "cnndm": 6200,
    "wikipedia_lead": 1500,
    "us_bills": 860,
    "elife": 435,
    "python_peps": 320,
    "rust_rfcs": 280,
    "scisummnet": 80,
    "scitldr": 400,
    "aclsum": 80,
}
_USES = {"cnndm": 0.6, "us_bills": 1.5, "python_peps": 2.0, "gum": 3.0}
"""How often an epoch sees each document of a corpus, so that news does not drown the small ones."""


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
    texts = _openings(read_summaries(data, _LABELLED))
    for read in (read_ewt, read_litbank, read_gap):
        texts += [(example.document.text, ()) for example in read(data, "train")]
    label_all(partial(Teacher, work / "teacher"), work / "labelled", texts)


def distil(data: Path, work: Path) -> None:
    pools = zip(
        (0.17, 0.05, 0.02, 0.025, 0.735), (*_gold(data), read_labelled(work / "labelled")), strict=True
    )
    fit(
        load(work / "gold.pt")[0],
        list(pools),
        Recipe(8000, 2.5e-4, 1e-3, 0.03, {"tree": 1.7, "links": 2.0, "edus": 1.3}, workers=2),
        work / "student.pt",
    )


def label_more(data: Path, work: Path) -> None:
    rows = read_summaries(data, _LABELLED_LATER, after=_LABELLED)
    label_all(partial(Teacher, work / "teacher"), work / "labelled-more", _openings(rows))


def polish(data: Path, work: Path) -> None:
    """Distil again, mostly on text that the student has not seen, with more stress on links and salience."""
    labelled = (read_labelled(work / name) for name in ("labelled", "labelled-more"))
    pools = zip((0.14, 0.04, 0.02, 0.02, 0.24, 0.54), (*_gold(data), *labelled), strict=True)
    fit(
        load(work / "student.pt")[0],
        list(pools),
        Recipe(6500, 2e-4, 7e-4, 0.02, {"tree": 1.7, "links": 3.0, "edus": 1.3, "salience": 2.0}),
        work / "polished.pt",
    )


def _openings(rows: Iterable[Row]) -> list[tuple[str, tuple[str, ...]]]:
    return [(without_dateline(opening(row.text, OPENING)), row.references) for row in rows]


def train_salience(data: Path, work: Path) -> None:
    """Refit the salience head on whole documents. The encoder is final from here on."""
    model, _ = load(work / "polished.pt")
    folder = work / "polished"
    export(model, folder)
    documents = [
        (opening(row.text, _WHOLE), row.references, _USES.get(name, 1.0))
        for name, count in _SALIENCE.items()
        for row in read_summaries(data, {name: count})
    ]
    documents += [(gold.document.text, gold.references, _USES["gum"]) for gold in read_gum(data, "train")]
    refit_salience(model.salience, Network(folder), documents)
    save(work / "salient.pt", model)


def train_link_teacher(data: Path, work: Path) -> None:
    gum, _, novels, snippets = _gold(data)
    gum = [replace(sheet, layers=frozenset({"mentions"}), references=()) for sheet in gum]
    fit(
        Model(LINK_TEACHER, frozen=9, window=320, depth=19),
        list(zip((0.6, 0.22, 0.18), (gum, novels, snippets), strict=True)),
        Recipe(1400, 5e-5, 8e-4, 0.02, {"links": 3.0}, workers=2),
        work / "link-teacher.pt",
    )
    export(load(work / "link-teacher.pt")[0], work / "link-teacher")


def label_links(data: Path, work: Path) -> None:
    passages = read_passages(data, _LABELLED["cnndm"] + _LABELLED_LATER["cnndm"])
    teacher = partial(LinkTeacher, work / "polished", work / "link-teacher")
    label_all(teacher, work / "linked", [(passage,) for passage in passages])


def finish(data: Path, work: Path) -> None:
    """Refit the coreference heads, export and calibrate. The result is the folder `weights`."""
    model, _ = load(work / "salient.pt")
    gum, _, novels, snippets = _gold(data)
    refit_links(model, Network(work / "polished"), gum + novels + snippets, read_labelled(work / "linked"))
    save(work / "final.pt", model)
    export(model, work / "weights")
    calibrate(data, work / "weights")
