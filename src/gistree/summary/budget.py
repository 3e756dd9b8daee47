"""Budgets, and how each kind measures a text."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Literal

from gistree.errors import BudgetError, OptionError
from gistree.summary.counting import Counter, Tokenizer, as_counter

Kind = Literal["words", "ratio", "sentences", "tokens", "default"]

# Thai, Lao, Tibetan, Myanmar, Khmer, kana and Chinese characters.
_UNSPACED = re.compile(
    "[\u0e00-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff]+"
)


def count_words(text: str) -> int:
    """A word is what `str.split` gives."""
    return len(text.split())


def count_characters(text: str) -> int:
    """The measure for scripts that are written without spaces. Whitespace is free."""
    return sum(map(len, text.split()))


@dataclass(frozen=True)
class Limit:
    """A budget as it applies to one text."""

    kind: Kind
    capacity: int
    count: Callable[[str], int]
    """Measures a text. With a budget of sentences it counts words, and bounds nothing."""
    total: int = 0
    """The whole text's size, where the budget is a share of it."""

    @property
    def words(self) -> int:
        """About how many words fit."""
        if self.kind == "sentences":
            return 25 * self.capacity
        return self.capacity if self.count is count_words else self.capacity * 2 // 3

    def error(self, size: int) -> BudgetError:
        """The error to raise when the smallest faithful summary has this size."""
        if self.kind == "ratio":
            digits = len(str(self.total))
            ratio = min(1.0, -(-size * 10**digits // self.total) / 10**digits)
            message = f"nothing faithful fits this ratio: the smallest that works is {ratio:.{digits}f}"
            return BudgetError(message, ratio)
        unit = self.kind.removesuffix("s") if self.capacity == 1 else self.kind
        message = f"nothing faithful fits in {self.capacity} {unit}: the smallest budget that works is {size}"
        return BudgetError(message, size)


@dataclass(frozen=True)
class Budget:
    """How long a summary may be."""

    kind: Kind = "default"
    amount: float = 0
    counter: Counter = count_words

    @classmethod
    def of(
        cls,
        words: int | None = None,
        ratio: float | None = None,
        sentences: int | None = None,
        tokens: int | None = None,
        tokenizer: Tokenizer | None = None,
    ) -> "Budget":
        """The budget that these arguments name, or `OptionError`."""
        amounts: dict[Kind, float | None] = {
            "words": words,
            "ratio": ratio,
            "sentences": sentences,
            "tokens": tokens,
        }
        given = [(kind, amount) for kind, amount in amounts.items() if amount is not None]
        if len(given) > 1:
            raise OptionError(f"give one budget, not {' and '.join(kind for kind, _ in given)}")
        if (tokens is None) != (tokenizer is None):
            raise OptionError("tokens and tokenizer go together: give both or neither")
        if not given:
            return cls()
        kind, amount = given[0]
        if kind == "ratio":
            if isinstance(amount, bool) or not isinstance(amount, Real) or not 0 < float(amount) <= 1:
                raise OptionError(f"ratio must be above 0 and at most 1, not {amount!r}")
        elif isinstance(amount, bool) or not isinstance(amount, Integral) or int(amount) < 1:
            raise OptionError(f"{kind} must be a whole number of 1 or more, not {amount!r}")
        return cls(kind, amount, count_words if tokenizer is None else as_counter(tokenizer))

    def limit(self, text: str) -> Limit:
        """The capacity that this budget gives a summary of `text`."""
        if self.kind not in ("ratio", "default"):
            return Limit(self.kind, int(self.amount), self.counter)
        unspaced = not text.isascii() and 3 * sum(map(len, _UNSPACED.findall(text))) > count_characters(text)
        count = count_characters if unspaced else count_words
        total = count(text)
        if self.kind == "ratio":
            # The product of 0.29 and 100 falls just short of 29.
            return Limit(self.kind, math.floor(self.amount * total + 1e-9), count, total)
        word = 2 if unspaced else 1
        return Limit(self.kind, word * max(30, round(2.7 * math.sqrt(total / word))), count, total)
