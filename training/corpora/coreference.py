"""LitBank and GAP. Neither has syntax, so an entity is marked on every word that could head its mention."""

import csv
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from gistree.analysis.antecedents import PRONOUN_CLASS
from gistree.document import Document, Span, Token
from gistree.network.tokens import tokenize
from gistree.readers.text import read_text
from training.corpora.example import OTHER, UNKNOWN, Example
from training.corpora.treebanks import bracketed

_ENDS_CORE = frozenset(", ; -- — ( of in at on with from to for who whom whose which that where".split())
_CLOSE_UP = re.compile(r"[,.;:!?)”’]+|['’](?:s|m|d|re|ve|ll)|n['’]t")
_PASSAGE = 700
_HELD_OUT_NOVELS = 8
_HELD_OUT_SNIPPETS = 400


class Snippet(NamedTuple):
    """A GAP text, its pronoun, and which of two names, if either, it stands for."""

    text: str
    pronoun: int
    right: Span | None
    wrong: tuple[Span, ...]


def read_litbank(data: Path, split: str) -> list[Example]:
    """Passages of novels. A few novels are held out as "test"."""
    paths = sorted((data / "coreference" / "litbank").glob("*.conll"))
    examples = []
    for path in paths[:_HELD_OUT_NOVELS] if split == "test" else paths[_HELD_OUT_NOVELS:]:
        passage: list[list[list[str]]] = []
        for sentence in path.read_text(encoding="utf-8").split("\n\n"):
            if rows := [line.split("\t") for line in sentence.splitlines() if "\t" in line]:
                passage.append(rows)
            if sum(map(len, passage)) > _PASSAGE:
                examples.append(_novel_passage(f"{path.stem}-{len(examples)}", passage))
                passage = []
    return examples


def _novel_passage(name: str, sentences: Sequence[Sequence[list[str]]]) -> Example:
    text, spans, sentence_spans = "", [], []
    for rows in sentences:
        for row in rows:
            text += "" if not text or text[-1] in "(“" or _CLOSE_UP.fullmatch(row[3]) else " "
            spans.append(Span(len(text), len(text) + len(row[3])))
            text += row[3]
        sentence_spans.append(Span(spans[-len(rows)].start, len(text)))
    rows = [row for rows in sentences for row in rows]
    entities = [OTHER] * len(rows)
    for first, end, entity in sorted(
        bracketed([row[-1] for row in rows]), key=lambda span: span[0] - span[1]
    ):
        stop = next((index for index in range(first + 1, end) if rows[index][3] in _ENDS_CORE), end)
        entities[first:stop] = [entity] * (stop - first)
    return Example(name, _bare(text, spans, sentence_spans), frozenset(), tuple(entities))


def read_snippets(data: Path, split: str) -> list[Snippet]:
    """GAP's development set, parted into "train" and "dev", or its validation set as "test"."""
    name = "gap-validation.tsv" if split == "test" else "gap-development.tsv"
    with (data / "coreference" / "gap" / name).open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    snippets = []
    for row in {"train": rows[_HELD_OUT_SNIPPETS:], "dev": rows[:_HELD_OUT_SNIPPETS], "test": rows}[split]:
        names = {
            side: Span(int(row[f"{side}-offset"]), int(row[f"{side}-offset"]) + len(row[side]))
            for side in "AB"
        }
        right = next((span for side, span in names.items() if row[f"{side}-coref"] == "TRUE"), None)
        wrong = tuple(span for span in names.values() if span != right)
        snippets.append(Snippet(row["Text"], int(row["Pronoun-offset"]), right, wrong))
    return snippets


def read_gap(data: Path, split: str, together: int = 8) -> list[Example]:
    """The snippets whose pronoun follows its name, several to an example."""
    usable = [s for s in read_snippets(data, split) if s.right and s.right.start < s.pronoun]
    return [
        _gap_example(f"gap-{first}", usable[first : first + together])
        for first in range(0, len(usable), together)
    ]


def _gap_example(name: str, snippets: Sequence[Snippet]) -> Example:
    spans, entities, sentences = [], [], []
    offset = 0
    for number, (text, pronoun, right, wrong) in enumerate(snippets):
        assert right
        named, other = ({text[a:b] for a, b in tokenize(text, *span)} for span in (right, *wrong))
        opening = 0
        for start, end in tokenize(text, 0, len(text)):
            word = text[start:end]
            if start == pronoun or word in named - other:
                entities.append(number)
            else:
                a_name = word.istitle() and word.lower() not in PRONOUN_CLASS and word not in named
                entities.append(OTHER if a_name else UNKNOWN)
            spans.append(Span(offset + start, offset + end))
            if word == "." or end == len(text):
                sentences.append(Span(offset + opening, offset + end))
                opening = end
        offset += len(text) + 2
    text = "\n\n".join(snippet.text for snippet in snippets)
    return Example(name, _bare(text, spans, sentences), frozenset(), tuple(entities))


def _bare(text: str, tokens: Iterable[Span], sentences: Iterable[Span]) -> Document:
    return Document(
        read_text(text),
        tuple(sentences),
        (),
        (),
        tuple(Token(*span, "X", "FW", -1, "root") for span in tokens),
    )
