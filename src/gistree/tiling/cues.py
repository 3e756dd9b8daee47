"""What the surface of a text says about each boundary between units: punctuation, layout, connectives."""

import math
import re
from collections.abc import Sequence

import numpy as np

from gistree.tiling.levels import Level
from gistree.tiling.search import Array

_ENDINGS = {
    "after_word": re.compile(r"\w$"),
    "after_semicolon": re.compile("[;；]$"),
    "after_colon": re.compile("[:：]$"),
    "after_question": re.compile(r"[?？][\s\"'”’»」』]*$"),
    "after_stop": re.compile(r"[.!?。！？][\s\"'”’»」』)]*$"),
}


def _words(spaced: str, chinese: str) -> re.Pattern[str]:
    choices = rf"(?:{'|'.join(spaced.split())})\b|{'|'.join(chinese.split())}"
    return re.compile(rf"[\s\"'“„‘«]*(?:{choices})", re.IGNORECASE)


# The word lists are closed classes of English, German and Chinese.
_OPENINGS = {
    "bracket": re.compile(r"[(\[（【]"),
    "participle": re.compile(r"[a-z]{2,}(?:ing|ed)\b"),
    "coordinator": _words("and or nor und oder sowie", "并 且 或 而且 以及"),
    "contrast": _words(
        "but however yet nevertheless still instead aber doch jedoch dennoch trotzdem sondern",
        "但 然而 不过 可是 却",
    ),
    "consequence": _words("so thus therefore hence deshalb daher denn", "所以 因此 于是"),
    "complementizer": _words("that which who whom whose where what how why dass ob welche[rs]?", "其中"),
    "preposition": _words("to of for by with in on from about without zu um", "以"),
    "anaphor": _words(
        "he she it they this these that those his her its their such"
        " er sie es dies diese[rs]? das dabei damit",
        "他 她 它 这 该 其",
    ),
}
_OPENING_BRACKETS, _CLOSING_BRACKETS = "([（【", ")]）】"
_LONGEST_FRAGMENT = 80


def cue(name: str, texts: Sequence[str], level: Level) -> Array:
    """The value of one cue at the start of each unit, given the units' stripped texts."""
    values: Sequence[float]
    if name in _ENDINGS:
        values = [False, *(bool(_ENDINGS[name].search(text[-16:])) for text in texts[:-1])]
    elif name in _OPENINGS:
        values = [bool(_OPENINGS[name].match(text)) for text in texts]
    elif name == "fragment":
        values = [len(text) < _LONGEST_FRAGMENT and text[-1].isalnum() for text in texts]
    elif name == "length":
        values = [math.log(len(text)) for text in texts]
    elif name == "enclosed":
        values = _enclosed(texts, level)
    else:
        raise KeyError(name)
    return np.array(values, float)


def _enclosed(texts: Sequence[str], level: Level) -> list[bool]:
    """Whether a bracket or a quotation that opened in the same group is still open."""
    result: list[bool] = []
    for start, end in level.groups:
        depth = quotes = 0
        for text in texts[start:end]:
            result.append(depth > 0 or quotes % 2 == 1)
            opened = sum(map(text.count, _OPENING_BRACKETS)) - sum(map(text.count, _CLOSING_BRACKETS))
            depth = max(depth + opened, 0)
            quotes += sum(map(text.count, '"“”„«»「」'))
    return result
