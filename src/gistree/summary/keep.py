"""Finds the phrases that a summary must keep."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import islice

from gistree.document import Span
from gistree.errors import OptionError

MAX_OCCURRENCES = 200

_ALIKE = {mark: marks for marks in ("'’‘", '"“”', "-‐‑–") for mark in marks}


def find_phrases(text: str, phrases: Sequence[str]) -> list[list[Span]]:
    """Where each phrase stands, or `OptionError` if one is missing."""
    found = [occurrences(text, phrase) for phrase in phrases]
    for phrase, spans in zip(phrases, found, strict=True):
        if not spans:
            raise OptionError(f"the phrase to keep is not in the text: {phrase!r}")
    return found


def occurrences(text: str, phrase: str) -> list[Span]:
    """Where `phrase` stands in `text`, whatever the whitespace, the style of quotes and the Unicode form.

    Only the closest kind of match counts: whole words before parts of words, then the same letter case.
    """
    forms = dict.fromkeys([phrase, *(unicodedata.normalize(form, phrase) for form in ("NFC", "NFD"))])
    body = "|".join(r"\s+".join(map(_word_pattern, form.split())) for form in forms)
    for pattern in (rf"(?<!\w)(?:{body})(?!\w)", body):
        for flags in (re.NOFLAG, re.IGNORECASE):
            if found := list(islice(re.finditer(pattern, text, flags), MAX_OCCURRENCES)):
                return [Span(*match.span()) for match in found]
    return []


def _word_pattern(word: str) -> str:
    return "".join(f"[{_ALIKE[mark]}]" if mark in _ALIKE else re.escape(mark) for mark in word)
