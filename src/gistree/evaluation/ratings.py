"""A blind sheet on which people rate summaries, and the scores of a filled one."""

import csv
import io
import random
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from gistree.errors import InputError, OptionError
from gistree.evaluation.corpora import read_records
from gistree.files import write_atomically
from gistree.metrics.bootstrap import Estimate, estimate

QUESTIONS = {"grammar (1-5)": (1, 5), "unclear pronouns (count)": (0, 1000)}
"""Each column to fill in, with its lowest and highest answer."""


def key_of(sheet: Path) -> Path:
    """The file that says which system wrote each item. Raters must not see it."""
    return sheet.with_name(f"{sheet.stem}.key.csv")


def check_new_sheet(sheet: Path) -> None:
    """Refuse a name that is taken, since the file may hold someone's ratings."""
    if sheet.suffix.lower() != ".csv":
        raise OptionError(f"{sheet}: the sheet's name must end in .csv")
    for path in (sheet, key_of(sheet)):
        if path.exists():
            raise OptionError(f"{path} exists: choose another name for the sheet")


def write_sheet(sheet: Path, texts: Mapping[str, Sequence[str]]) -> None:
    """Write each system's summaries in a shuffled order, and the key beside them."""
    items = [
        (system, document, text)
        for system, summaries in texts.items()
        for document, text in enumerate(summaries, 1)
        if text
    ]
    random.Random(0).shuffle(items)
    numbered = list(enumerate(items, 1))
    _write(key_of(sheet), ["item", "system", "document"], ([n, *item[:2]] for n, item in numbered))
    # A spreadsheet would run a cell that starts with one of these as a formula.
    cells = ([n, "'" * (item[2][0] in "=+-@") + item[2], *[""] * len(QUESTIONS)] for n, item in numbered)
    _write(sheet, ["item", "summary", *QUESTIONS], cells)


def _write(path: Path, header: list[str], rows: Iterable[list[object]]) -> None:
    content = io.StringIO()
    csv.writer(content).writerows([header, *rows])
    # Without the byte-order mark, Excel does not read the file as UTF-8.
    write_atomically(path, "\ufeff" + content.getvalue())


def score_sheet(sheet: Path, encoding: str | None = None) -> dict[str, dict[str, tuple[Estimate, int]]]:
    """By system and question, the mean answer and the number of answers. Blank cells are passed over."""
    systems = {record.get("item"): record.get("system", "") for _, record in read_records(key_of(sheet))}
    answers: dict[str, dict[str, list[float]]] = defaultdict(lambda: {question: [] for question in QUESTIONS})
    for line, record in read_records(sheet, encoding):
        if record.get("item") not in systems:
            raise InputError(f"{sheet}, line {line}: its item is not in {key_of(sheet)}")
        for question, (low, high) in QUESTIONS.items():
            if cell := record.get(question, "").strip():
                if not cell.replace(".", "", 1).isdecimal() or not low <= float(cell) <= high:
                    raise InputError(f"{sheet}, line {line}: {cell!r} is no answer to {question!r}")
                answers[systems[record["item"]]][question].append(float(cell))
    if not answers:
        raise InputError(f"{sheet}: has no ratings yet")
    return {
        system: {question: (estimate(values), len(values)) for question, values in answers[system].items()}
        for system in sorted(answers)
    }
