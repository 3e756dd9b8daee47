"""Other people's summarizers, for the benchmarks of quality. Each imports its package when first used."""

import hashlib
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from gistree.document import Document
from gistree.files import write_atomically

LLMLINGUA = "microsoft/llmlingua-2-bert-base-multilingual-cased-meetingbank"
BART = "facebook/bart-large-cnn"


class Cache:
    """A peer whose output is kept in a folder, by text and budget, if a folder is given."""

    def __init__(self, folder: Path | None, peer: Callable[[Document, int], str]) -> None:
        self.folder, self.peer = folder, peer

    def __call__(self, doc: Document, words: int) -> str:
        if self.folder is None:
            return self.peer(doc, words)
        path = self.folder / f"{self.peer.__name__}-{words}-{hashlib.sha1(doc.text.encode()).hexdigest()}.txt"
        if not path.exists():
            self.folder.mkdir(parents=True, exist_ok=True)
            write_atomically(path, self.peer(doc, words))
        return path.read_text("utf-8")


def sumy_ranking(doc: Document, _: int) -> str:
    """gistree's sentences as sumy's LexRank ranks them, with stems and stop words: a start and end a line."""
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
    sentences = [Sentence(doc.text_of(span), Words) for span in doc.sentences]
    summarizer(ObjectDocumentModel([Paragraph(sentences)]), note_order)
    return "\n".join("{} {}".format(*doc.sentences[index]) for index in order)


def bart(doc: Document, _: int) -> str:
    """BART's summary of the first 1,024 tokens, with the model's own settings."""
    tokenizer, model = _bart()
    inputs = tokenizer(doc.text, truncation=True, max_length=1024, return_tensors="pt")
    return str(tokenizer.decode(model.generate(**inputs)[0], skip_special_tokens=True))


@cache
def _bart() -> tuple[Any, Any]:
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    return AutoTokenizer.from_pretrained(BART), AutoModelForSeq2SeqLM.from_pretrained(BART)


def llmlingua(doc: Document, words: int) -> str:
    """LLMLingua-2's compression to the same share of the text. It takes no question, and may run over."""
    rate = words / len(doc.text.split())
    return str(_llmlingua().compress_prompt(doc.text, rate=rate)["compressed_prompt"])


@cache
def _llmlingua() -> Any:
    from llmlingua import PromptCompressor

    return PromptCompressor(LLMLINGUA, use_llmlingua2=True, device_map="cpu")
