"""Summarize entries into a JSON Lines file, going on from wherever an earlier run stopped."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from gistree.batch.inputs import Entry
from gistree.batch.journal import Journal
from gistree.batch.many import Options, attempt, portable
from gistree.batch.workers import check_placement, ordered_map
from gistree.errors import BudgetError, GistreeError
from gistree.summary.rules import is_english

Job = tuple[str, Entry]
Row = dict[str, Any]


@dataclass
class Tally:
    """How a batch is going. `rows` and `errors` include those of earlier runs."""

    rows: int = 0
    earlier: int = 0
    errors: int = 0
    not_english: int = 0


def run_batch(
    entries: Iterable[Entry],
    output: Path,
    options: Options,
    *,
    workers: int | None,
    scheduler: str | None,
    advance: Callable[[], object],
) -> Tally:
    """Write one row for each entry that lacks one. `advance` is called once for every entry."""
    check_placement(workers, scheduler)
    options = portable(options)
    tally = Tally()

    def count(failed: bool) -> None:
        tally.rows += 1
        tally.errors += failed
        advance()

    def jobs(journal: Journal) -> Iterator[Job]:
        for entry in entries:
            key = journal.key(entry)
            if journal.claim(key):
                tally.earlier += 1
                count(journal.has_failed(key))
            else:
                yield key, entry

    with closing(Journal(output, sorted(options.items()))) as journal:
        rows = ordered_map(partial(_row, options), jobs(journal), _error_row, workers, scheduler)
        with closing(rows):
            for row in rows:
                journal.append(row)
                tally.not_english += row.get("english") is False
                count("error" in row)
        journal.finish()
    return tally


def _row(options: Options, job: Job) -> Row:
    key, entry = job
    result = attempt(options, entry.load)
    if isinstance(result, GistreeError):
        return _error_row(job, result)
    return {"id": entry.id, **result.to_dict(), "english": is_english(result.document.text), "key": key}


def _error_row(job: Job, error: GistreeError) -> Row:
    key, entry = job
    minimum = {"minimum": error.minimum} if isinstance(error, BudgetError) else {}
    return {"id": entry.id, "error": str(error), **minimum, "key": key}
