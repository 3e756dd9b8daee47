"""Porter's stemmer (1980), with the departures that ROUGE scores are usually computed with."""

from functools import lru_cache

_IRREGULAR = {
    "skies": "sky", "dying": "die", "lying": "lie", "tying": "tie", "innings": "inning",
    "outings": "outing", "cannings": "canning",
    **{word: word for word in "news inning outing canning howe proceed exceed succeed".split()},
}  # fmt: skip
_DOUBLE_SUFFIXES = {
    "ational": "ate", "tional": "tion", "enci": "ence", "anci": "ance", "izer": "ize", "bli": "ble",
    "alli": "al", "entli": "ent", "eli": "e", "ousli": "ous", "ization": "ize", "ation": "ate",
    "ator": "ate", "alism": "al", "iveness": "ive", "fulness": "ful", "ousness": "ous", "aliti": "al",
    "iviti": "ive", "biliti": "ble", "fulli": "ful",
}  # fmt: skip
_DERIVING_SUFFIXES = {
    "icate": "ic", "ative": "", "alize": "al", "iciti": "ic", "ical": "ic", "ful": "", "ness": "",
}  # fmt: skip
_LAST_SUFFIXES = dict.fromkeys(
    (
        "al", "ance", "ence", "er", "ic", "able", "ible", "ant", "ement", "ment", "ent", "ou", "ism",
        "ate", "iti", "ous", "ive", "ize",
    ),
    "",
)  # fmt: skip
_LONGEST_WORD = 60


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """The stem of a lower-case word. As in ROUGE, one of three letters or fewer is left alone."""
    if not 3 < len(word) <= _LONGEST_WORD:
        return word
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    word = _without_inflection(word)
    if word.endswith("y") and len(word) > 2 and _shape(word)[-2] == "c":
        word = word[:-1] + "i"
    if word.endswith("alli") and _measure(word[:-4]):
        word = word[:-2]
    if word.endswith("logi") and _measure(word[:-3]):
        word = word[:-1]
    word = _swap(_swap(word, _DOUBLE_SUFFIXES, 1), _DERIVING_SUFFIXES, 1)
    word = _swap(word, {"ion": ""} if word.endswith(("sion", "tion")) else _LAST_SUFFIXES, 2)
    if word.endswith("e") and _measure(word[:-1]) > _ends_short(word[:-1]):
        word = word[:-1]
    return word[:-1] if word.endswith("ll") and _measure(word[:-1]) > 1 else word


def _without_inflection(word: str) -> str:
    if word.endswith(("sses", "ies")):
        word = word[:-1] if word[1:] == "ies" else word[:-2]
    elif word.endswith("s") and not word.endswith("ss"):
        word = word[:-1]
    if word.endswith("ied"):
        return word[:-1] if len(word) == 4 else word[:-2]
    if word.endswith("eed"):
        return word[:-1] if _measure(word[:-3]) else word
    base = word[:-2] if word.endswith("ed") else word.removesuffix("ing")
    if base == word or "v" not in _shape(base):
        return word
    if base.endswith(("at", "bl", "iz")):
        return base + "e"
    if base[-2:] == base[-1] * 2 and _shape(base)[-1] == "c":
        return base if base[-1] in "lsz" else base[:-1]
    return base + "e" if _measure(base) == 1 and _ends_short(base) else base


def _swap(word: str, suffixes: dict[str, str], least: int) -> str:
    """Replace the longest of the suffixes, if what stands before it has a measure of at least `least`."""
    if word.endswith(tuple(suffixes)):
        suffix = max(filter(word.endswith, suffixes), key=len)
        if _measure(word[: -len(suffix)]) >= least:
            return word[: -len(suffix)] + suffixes[suffix]
    return word


def _shape(word: str) -> str:
    """A "c" for each consonant and a "v" for each vowel. After a consonant, y is a vowel."""
    shape = ""
    for letter in word:
        shape += "v" if letter in "aeiou" or (letter == "y" and shape.endswith("c")) else "c"
    return shape


def _measure(word: str) -> int:
    return _shape(word).count("vc")


def _ends_short(word: str) -> bool:
    shape = _shape(word)
    return shape == "vc" or (shape.endswith("cvc") and word[-1] not in "wxy")
