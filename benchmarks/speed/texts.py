"""Inputs of any size and format, made from the test splits."""

import json
import lzma
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from itertools import islice
from pathlib import Path

from benchmarks.office import column, docx, paragraph, pdf

ARTICLE_WORDS = 700
_LONG_CORPORA = ("wikipedia_lead", "elife", "scisummnet", "us_bills", "python_peps", "cnndm")
_PAGE_LINES = 48


@dataclass(frozen=True)
class Texts:
    """Reads corpora under `data`, and saves inputs in `folder`."""

    data: Path
    folder: Path

    def rows(self, corpus: str) -> Iterator[str]:
        """The lines of a test split."""
        with lzma.open(self.data / "summaries" / corpus / "test.jsonl.xz", "rt", encoding="utf-8") as lines:
            yield from lines

    def articles(self, count: int) -> list[str]:
        """News articles within 5% of ARTICLE_WORDS."""
        texts = (json.loads(row)["text"] for row in self.rows("cnndm"))
        return list(islice((t for t in texts if abs(len(t.split()) / ARTICLE_WORDS - 1) <= 0.05), count))

    def of_size(self, words: int) -> str:
        """Different documents end to end, cut at exactly this many words."""
        texts, count = [], 0
        for row in (row for corpus in _LONG_CORPORA for row in self.rows(corpus)):
            texts.append(json.loads(row)["text"])
            count += len(texts[-1].split())
            if count >= words:
                text = "\n\n".join(texts)
                return text[: next(islice(re.finditer(r"\S+", text), words - 1, None)).end()]
        raise SystemExit(f"the test splits hold only {count:,} words")

    def corpus(self, words: int) -> Path:
        """JSON Lines of news with about this many words, and at least the five rows that training needs."""
        rows = islice(self.rows("cnndm"), max(5, words // ARTICLE_WORDS))
        return self.save("corpus.jsonl", "".join(rows))

    def save(self, name: str, text: str) -> Path:
        """Save a text in the format that the name's suffix says."""
        path = self.folder / name
        path.write_bytes(_encoded(text, path.suffix))
        return path


def _encoded(text: str, suffix: str) -> bytes:
    parts = text.split("\n\n")
    if suffix == ".html":
        return f"<html><body><article>{''.join(f'<p>{escape(p)}</p>' for p in parts)}</article>".encode()
    if suffix == ".docx":
        return docx(*(paragraph(escape(part)) for part in parts))
    if suffix == ".pdf":
        lines = [line for part in parts for line in (*textwrap.wrap(part, 90), "")]
        return pdf(*(column(lines[i : i + _PAGE_LINES]) for i in range(0, len(lines), _PAGE_LINES)))
    return text.encode()


def awkward_texts(book: str) -> dict[str, str]:
    """Inputs that would show anything quadratic, sized by a book."""
    words = re.findall(r"[a-z]+", book.lower())
    size = len(book.split())
    return {
        f"{size:,} words with no punctuation": " ".join(words[:size]),
        f"a word of {10 * size:,} letters": "a" * (10 * size),
        f"{size // 2:,} one-word lines": "\n".join(words[: size // 2]),
        f"one sentence {size // 10:,} times": "The board closed the old pier on Monday. " * (size // 10),
        f"{size // 10:,} pronouns": "Ann met Tom. " + "She told him that it was his. " * (size // 40),
    }
