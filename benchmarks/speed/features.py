"""Every feature at every size, through the library and through the command."""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, get_args

from benchmarks.speed.goals import Table
from benchmarks.speed.measure import command, duration, seconds
from benchmarks.speed.texts import Texts
from gistree.api.explaining import explanation_page
from gistree.api.parsing import format_tree, parse, read_tree
from gistree.api.summarizing import summarize
from gistree.batch import summarize_many
from gistree.errors import GistreeError
from gistree.formats import OutputFormat
from gistree.network.embeddings import SHIPPED
from gistree.readers import read
from gistree.tiling.settings import Method

_QUERY = "What happened in the first year, and who was responsible?"
_REFUSED = "refused"


class Feature(NamedTuple):
    """A library call, if there is one, and the arguments of the command that does its work."""

    name: str
    call: Callable[[], object] | None
    arguments: Sequence[object]


def table(texts: Texts, sizes: Sequence[int], skip: Collection[str]) -> Table:
    """The library has its model loaded. The command starts cold, and a reader's command also summarizes."""
    yield ["", *(f"{size:,} words: {way}" for size in sizes for way in ("library", "command"))]
    cells: defaultdict[str, list[str]] = defaultdict(list)
    for size in sizes:
        for name, call, arguments in _features(texts, size):
            if name.split()[0] not in skip:
                run, library = command(*arguments), _library(call)
                error = _REFUSED if library == _REFUSED else "failed"
                cells[name] += [library, error if run.error else duration(run.seconds)]
    yield from ([name, *times] for name, times in cells.items())


def _library(call: Callable[[], object] | None) -> str:
    try:
        return duration(seconds(call)) if call else ""
    except GistreeError:
        return _REFUSED


def _features(texts: Texts, size: int) -> Iterator[Feature]:
    text, words = texts.of_size(size), min(200, size // 8)
    path, tokenizer = texts.save("text.txt", text), SHIPPED / "tokenizer.json"
    document = parse(text)
    shorten = ("summarize", path, "--words", words)
    yield Feature("summarize", partial(summarize, text, words=words), shorten)
    yield Feature("query", partial(summarize, text, words=words, query=_QUERY), (*shorten, "--query", _QUERY))
    yield Feature(
        "tokens",
        partial(summarize, text, tokens=words, tokenizer=tokenizer),
        ("summarize", path, "--tokens", words, "--tokenizer", tokenizer),
    )
    yield Feature("explain", lambda: explanation_page(summarize(text, words=words)), (*shorten, "-f", "html"))
    for method in get_args(Method):
        yield Feature(
            f"parse {method}", partial(parse, text, method=method), ("parse", path, "--method", method)
        )
    for suffix in ("txt", "md", "html", "pdf", "docx"):
        file = texts.save(f"text.{suffix}", text)
        yield Feature(f"read {suffix}", partial(read, file), ("summarize", file, "--words", words))
    parsed = texts.save("tree.json", format_tree(document, "json"))
    for format in get_args(OutputFormat):
        yield Feature(
            f"write {format}", partial(format_tree, document, format), ("convert", parsed, "--format", format)
        )
        if format in ("json", "rs3", "dis", "rsd"):
            file = texts.save(f"tree.{format}", format_tree(document, format))
            yield Feature(f"read {format}", partial(read_tree, file), ("convert", file, "--format", "rsd"))
    yield from _corpus_features(texts.corpus(size), texts.folder / str(size))


def _corpus_features(corpus: Path, output: Path) -> Iterator[Feature]:
    articles = [json.loads(row)["text"] for row in corpus.read_bytes().splitlines()]
    yield Feature(
        "batch",
        lambda: list(summarize_many(articles, words=60)),
        ("batch", corpus, "-o", output.with_suffix(".jsonl"), "--words", 60),
    )
    yield Feature("train", None, ("train", corpus, "-o", output))
