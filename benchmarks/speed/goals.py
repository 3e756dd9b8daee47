"""The headline figures: against the peers, from a cold start, on a book, and on awkward input."""

import json
import statistics
import subprocess
import time
from collections.abc import Collection, Iterator
from functools import partial
from typing import Any
from unittest import mock

from benchmarks.speed.measure import command, duration, seconds
from benchmarks.speed.texts import ARTICLE_WORDS, Texts, awkward_texts
from gistree.api.parsing import parse
from gistree.api.summarizing import summarize
from gistree.network.runtime import Network

Table = Iterator[list[str]]

_ARTICLES = 5


def _ours(texts: list[str], words: int) -> float:
    summarize(texts[0][:2000])
    return statistics.median(seconds(partial(summarize, text, words=words)) for text in texts)


def beside_peers(texts: Texts, book: int, python: str, skip: Collection[str]) -> Table:
    """Each system with its model loaded and all the cores. A peer's own warm-up call is not timed."""
    yield ["words", "budget", "gistree", "peer", "its time", "gistree is quicker by"]
    for size, inputs, words, peers in (
        (ARTICLE_WORDS, texts.articles(_ARTICLES), 60, ("LLMLingua-2", "BART", "LexRank", "TextRank")),
        (book // 5, [texts.of_size(book // 5)], 200, ("LexRank", "TextRank")),
        (book, [texts.of_size(book)], 200, ("TextRank",)),
    ):
        ours = _ours(inputs, words)
        for name in (name for name in peers if name not in skip):
            call = json.dumps([name, inputs, words])
            launch = [python, "-m", "benchmarks.speed.peers"]
            run = subprocess.run(launch, input=call, capture_output=True, text=True)
            if run.returncode:
                result = [f"failed: {['killed', *run.stderr.splitlines()][-1][:80]}", ""]
            else:
                result = [duration(float(run.stdout)), f"{float(run.stdout) / ours:.3g}x"]
            yield [f"{size:,}", str(words), duration(ours), name, *result]


def scale(texts: Texts, book: int) -> Table:
    """Where the time goes on an article, and what a book costs."""
    articles, long = texts.articles(_ARTICLES), texts.of_size(book)
    yield ["", "measured"]
    yield [f"{ARTICLE_WORDS} words to 60, model loaded", duration(_ours(articles, 60))]
    yield ["of which outside the encoder", duration(statistics.median(map(_outside_encoder, articles * 20)))]
    path = texts.save("article.txt", articles[0])
    yield [
        "the same by the command",
        str(sorted(command("summarize", path, "--words", 60) for _ in range(5))[2]),
    ]
    whole, share = seconds(partial(parse, long)), seconds(partial(summarize, long, ratio=0.3))
    yield [f"{book:,} words parsed", duration(whole)]
    yield [f"{book:,} words at ratio 0.3", f"{duration(share)}, {share / whole:.2f}x the parse"]
    path = texts.save("book.txt", long)
    yield [f"{book:,} words to 200 by the command", str(command("summarize", path, "--words", 200))]
    yield [f"{book:,} words at ratio 0.3 by the command", str(command("summarize", path, "--ratio", 0.3))]


def _outside_encoder(text: str) -> float:
    encode, inside = Network.encode, []

    def timed(*arguments: Any) -> object:
        start = time.perf_counter()
        result = encode(*arguments)
        inside.append(time.perf_counter() - start)
        return result

    with mock.patch.object(Network, "encode", timed):
        start = time.perf_counter()
        summarize(text, words=60)
        return time.perf_counter() - start - sum(inside)


def tenfold(texts: Texts, book: int) -> Table:
    """How the command's time and memory grow from one book to ten."""
    paths = (texts.save("book.txt", texts.of_size(size)) for size in (book, 10 * book))
    one, ten = (command("summarize", path, "--words", 200) for path in paths)
    yield [f"{book:,} words to 200", f"{10 * book:,} words to 200", "time", "memory"]
    yield [str(one), str(ten), f"{ten.seconds / one.seconds:.1f}x", f"{ten.megabytes / one.megabytes:.1f}x"]


def awkward(texts: Texts, book: int) -> Table:
    """The command on input that would show anything quadratic."""
    yield ["input", "to 200 words, by the command"]
    for name, text in awkward_texts(texts.of_size(book)).items():
        yield [name, str(command("summarize", texts.save("awkward.txt", text), "--words", 200))]
