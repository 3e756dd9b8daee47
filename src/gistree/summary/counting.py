"""Turns whatever the caller has as a tokenizer into a function that counts."""

import os
from collections.abc import Callable, Sized
from functools import lru_cache, partial
from numbers import Integral
from pathlib import Path
from typing import Any, Protocol

import tokenizers

from gistree.errors import InputError, OptionError
from gistree.network.tokenizer import Encode, encoder_of

Counter = Callable[[str], int]


class Encoder(Protocol):
    """A tokenizer object, such as those of tokenizers, transformers and tiktoken."""

    def encode(self, text: str, /) -> Any: ...


Tokenizer = str | os.PathLike[str] | tokenizers.Tokenizer | Encoder | Callable[[str], int | Sized]
"""A Hugging Face `tokenizer.json` or its folder, a tokenizer, or a function giving tokens or their number."""


def as_counter(tokenizer: Tokenizer) -> Counter:
    """A function that counts a text's tokens, with any special tokens that the tokenizer adds."""
    if isinstance(tokenizer, str | os.PathLike):
        path = Path(tokenizer) / "tokenizer.json" if Path(tokenizer).is_dir() else Path(tokenizer)
        if not path.is_file():
            raise InputError(f"{path}: no such tokenizer file (give the path of a tokenizer.json)")
        return _from_file(path.resolve(), path.stat().st_mtime_ns)
    # Many tokenizers are set to truncate or pad, which would make every text seem the same length.
    if isinstance(tokenizer, tokenizers.Tokenizer):
        return partial(_count_ids, encoder_of(tokenizer, borrowed=True))
    encode: Any = getattr(tokenizer, "encode", tokenizer)
    if type(tokenizer).__name__ == "CompiledTokenizer":
        return partial(_count_ids, partial(encode, padding=None, truncation=None))
    if not callable(encode):
        raise OptionError(f"tokenizer must be a path, a tokenizer or a function, not {tokenizer!r}")

    def count(text: str) -> int:
        result = encode(text)
        if isinstance(result, Integral):
            return int(result)
        if isinstance(result, Sized) and not hasattr(result, "keys"):
            return len(result)
        raise OptionError(f"tokenizer must return tokens or their number, not {type(result).__name__}")

    return count


@lru_cache(maxsize=4)
def _from_file(path: Path, _modified: int) -> Counter:
    try:
        return partial(_count_ids, encoder_of(tokenizers.Tokenizer.from_file(str(path))))
    except Exception as error:  # tokenizers before 1.0 raises nothing narrower
        raise InputError(f"{path}: not a Hugging Face tokenizer file: {error}") from None


def _count_ids(encode: Encode, text: str) -> int:
    return len(encode(text.encode("utf-8", "replace").decode()).ids)
