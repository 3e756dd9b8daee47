"""Hugging Face tokenizers of either generation, so that gistree installs beside `transformers`."""

import copy
from collections.abc import Callable
from typing import Any

Encode = Callable[..., Any]
"""`encode(text, add_special_tokens=True)`, whose result has `ids`."""


def encoder_of(tokenizer: Any, *, borrowed: bool = False) -> Encode:
    """The `encode` of a `tokenizers.Tokenizer`, without padding or truncation.

    A borrowed tokenizer is left as it is.
    """
    if borrowed:
        tokenizer = copy.deepcopy(tokenizer)
    if hasattr(tokenizer, "compile"):
        tokenizer.padding = tokenizer.truncation = None
        tokenizer = tokenizer.compile()
    else:
        tokenizer.no_padding()
        tokenizer.no_truncation()
    encode: Encode = tokenizer.encode
    return encode
