"""`summarize_many`, and the work on one document that every worker does."""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from gistree.api.summarizing import fulfil, make_request
from gistree.batch.workers import check_placement, ordered_map
from gistree.document import Document, Source
from gistree.errors import GistreeError, OptionError
from gistree.summary.result import Summary

Text = str | Path | Source | Document
Options = dict[str, Any]


def summarize_many(
    texts: Iterable[Text], *, workers: int | None = None, scheduler: str | None = None, **options: Any
) -> Iterator[Summary | GistreeError]:
    """Summarize each text in turn, lazily. One that fails gives its error, and the rest go on.

    Args:
        texts: Any iterable of what `summarize` takes. Only a few are held at once.
        workers: How many processes to use. By default the work is done in this one.
        scheduler: The address of a Dask scheduler, in place of `workers`.
        **options: The options of `summarize`, the same for every text.
    """
    if isinstance(texts, str | Path):
        raise OptionError("summarize_many takes an iterable of texts: for one text, use summarize")
    check_placement(workers, scheduler)
    work = partial(_summarize_text, portable(options))
    if workers in (None, 1) and scheduler is None:
        return map(work, texts)
    return ordered_map(work, texts, lambda _, error: error, workers, scheduler)


def portable(options: Options) -> Options:
    """Checked options that mean the same in another process and another working folder."""
    keep = options.get("keep")
    options = options | ({"keep": list(keep)} if isinstance(keep, Iterator) else {})
    make_request(**options)
    paths = [name for name in ("model", "tokenizer") if isinstance(options.get(name), str | os.PathLike)]
    return options | {
        name: str(Path(options[name]).resolve()) for name in paths if Path(options[name]).exists()
    }


def attempt(options: Options, load: Callable[[], Text]) -> Summary | GistreeError:
    """One document's summary or error. Bad options are raised, since no document would pass."""
    request = make_request(**options)
    try:
        return fulfil(load(), request)
    except GistreeError as error:
        return error
    except Exception as error:
        return GistreeError(f"unexpected {type(error).__name__}: {error}")


def _summarize_text(options: Options, text: Text) -> Summary | GistreeError:
    return attempt(options, lambda: text)
