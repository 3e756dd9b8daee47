"""Text, a file or a Document in, a Summary out."""

import os
from collections.abc import Iterable
from pathlib import Path

from gistree.analysis import analyse
from gistree.api.parsing import complete
from gistree.document import Document, Source
from gistree.errors import OptionError
from gistree.readers import as_source
from gistree.summary.budget import Budget
from gistree.summary.counting import Tokenizer
from gistree.summary.keep import find_phrases
from gistree.summary.result import Summary
from gistree.summary.scoring.model import Model, load_model
from gistree.summary.selection import Request, select


def summarize(
    text: str | Path | Source | Document,
    *,
    words: int | None = None,
    ratio: float | None = None,
    sentences: int | None = None,
    tokens: int | None = None,
    tokenizer: Tokenizer | None = None,
    query: str | None = None,
    keep: str | Iterable[str] | None = None,
    model: str | os.PathLike[str] | Model | None = None,
) -> Summary:
    """Shorten a text to a budget by deleting what matters least.

    Args:
        text: The text itself, a `Path` to read, a `Source`, or a `Document` that is already parsed.
        words: At most this many words, as `str.split` counts them.
        ratio: At most this share of the words, or of the characters in a script without spaces.
        sentences: At most this many sentences, each kept whole.
        tokens: At most this many of `tokenizer`'s tokens. With no budget, it grows with the text.
        tokenizer: A Hugging Face `tokenizer.json`, a tokenizer object, or a function that counts.
        query: A question or subject to favour.
        keep: Phrases of the text that must survive, with all that they require.
        model: A folder that `gistree train` wrote.

    Raises:
        BudgetError: Nothing faithful fits. Its `minimum` is the smallest budget that works.
        OptionError: An argument makes no sense, or a phrase to keep is not in the text.
        InputError: A file cannot be read, or the text is past a limit.
    """
    request = make_request(
        words=words,
        ratio=ratio,
        sentences=sentences,
        tokens=tokens,
        tokenizer=tokenizer,
        query=query,
        keep=keep,
        model=model,
    )
    return fulfil(text, request)


def make_request(
    *,
    words: int | None = None,
    ratio: float | None = None,
    sentences: int | None = None,
    tokens: int | None = None,
    tokenizer: Tokenizer | None = None,
    query: str | None = None,
    keep: str | Iterable[str] | None = None,
    model: str | os.PathLike[str] | Model | None = None,
) -> Request:
    """Check the options of `summarize`, and load its model and tokenizer, before any text is read."""
    if not isinstance(query, str | None):
        raise OptionError(f"query must be a string, not {type(query).__name__}")
    phrases = tuple(keep) if isinstance(keep, Iterable) and not isinstance(keep, str) else (keep,)
    if keep is not None and not all(isinstance(phrase, str) and phrase.strip() for phrase in phrases):
        raise OptionError("keep must be a phrase or a list of phrases, none of them blank")
    budget = Budget.of(words, ratio, sentences, tokens, tokenizer)
    return Request(budget, query, tuple(dict.fromkeys(filter(None, phrases))), load_model(model))


def fulfil(text: str | Path | Source | Document, request: Request) -> Summary:
    """`summarize`, with options that are already checked."""
    if isinstance(text, Document):
        return select(complete(text), request)
    source = as_source(text)
    # A phrase that is not there is refused before the long part.
    find_phrases(source.text, request.keep)
    return select(analyse(source), request)
