"""Other people's summarizers. They run in a process of their own, which may be in another environment."""

import argparse
import contextlib
import hashlib
import json
import re
import subprocess
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from unittest import mock

LLMLINGUA = "microsoft/llmlingua-2-bert-base-multilingual-cased-meetingbank"
BART = "facebook/bart-large-cnn"


def add_peer_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--peers", default=sys.executable, help="a Python that has the peers' packages")
    parser.add_argument("--cache", type=Path, help="a folder that keeps the peers' output between runs")


class Peer:
    """Calls a function of this module in the peers' Python, which starts when first needed."""

    def __init__(self, function: Callable[..., Any], options: argparse.Namespace) -> None:
        self.name, self.python, self.folder = function.__name__, options.peers, options.cache
        self.process: subprocess.Popen[str] | None = None

    def __call__(self, *arguments: object) -> Any:
        call = json.dumps([self.name, *arguments])
        if self.folder is None:
            return json.loads(self._ask(call))
        path = self.folder / f"{self.name}-{hashlib.sha1(call.encode()).hexdigest()}.json"
        if not path.exists():
            self.folder.mkdir(parents=True, exist_ok=True)
            path.write_text(self._ask(call))
        return json.loads(path.read_text())

    def _ask(self, call: str) -> str:
        self.process = self.process or subprocess.Popen(
            [self.python, "-m", "benchmarks.summary_peers"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        assert self.process.stdin and self.process.stdout
        print(call, file=self.process.stdin, flush=True)
        if not (answer := self.process.stdout.readline()):
            raise SystemExit(f"{self.name} failed: does {self.python} have its package?")
        return answer


def sumy_ranking(sentences: list[str]) -> list[int]:
    """The sentences from best to worst by sumy's LexRank, with stems and stop words."""
    from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
    from sumy.nlp.stemmers import Stemmer
    from sumy.summarizers.lex_rank import LexRankSummarizer
    from sumy.utils import get_stop_words

    class Words:
        @staticmethod
        def to_words(text: str) -> list[str]:
            return re.findall(r"[^\W\d_]+(?:['-][^\W\d_]+)*", text)

    order: list[int] = []

    def note_order(rated: list[Any]) -> list[Any]:
        order.extend(sentence.order for sentence in rated)
        return rated

    summarizer = LexRankSummarizer(cache(Stemmer("english")))
    summarizer.stop_words = get_stop_words("english")
    summarizer(ObjectDocumentModel([Paragraph([Sentence(text, Words) for text in sentences])]), note_order)
    return order


def bart(text: str) -> str:
    """BART's summary of the first 1,024 tokens, with the model's own settings."""
    tokenizer, model = _bart()
    inputs = tokenizer(text, truncation=True, max_length=1024, return_tensors="pt")
    return str(tokenizer.decode(model.generate(**inputs)[0], skip_special_tokens=True))


@cache
def _bart() -> tuple[Any, Any]:
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    return AutoTokenizer.from_pretrained(BART), AutoModelForSeq2SeqLM.from_pretrained(BART)


def llmlingua(text: str, words: int) -> str:
    """LLMLingua-2's compression to the same share of the text. It takes no question, and may run over."""
    return str(_llmlingua().compress_prompt(text, rate=words / len(text.split()))["compressed_prompt"])


@cache
def _llmlingua() -> Any:
    from llmlingua import PromptCompressor

    # It measures lengths with a vocabulary that it downloads from OpenAI. Our budgets are in words.
    with mock.patch("tiktoken.encoding_for_model", return_value=SimpleNamespace(encode=str.split)):
        return PromptCompressor(LLMLINGUA, use_llmlingua2=True, device_map="cpu")


def main() -> None:
    """Answer one call a line."""
    functions: list[Callable[..., Any]] = [sumy_ranking, bart, llmlingua]
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        with contextlib.redirect_stdout(sys.stderr):
            result = next(function for function in functions if function.__name__ == name)(*arguments)
        print(json.dumps(result), flush=True)


if __name__ == "__main__":
    main()
