"""Tells English, which the rules are written for, from other languages."""

import re

# Frequent words that are rare in the other languages of the list. "a", "in", "was" and "die" are not.
_ENGLISH = frozenset(
    """the and of to that with for from by this these those are were been be has have had not it its he she
    they his her their you your we our which who what when where would could should can must will at or but
    is than then there about into after said if any each all""".split()
)
_OTHER = frozenset(
    """der das und ist nicht ein eine einen einem einer mit von zu auf für sich dem den des im auch wird
    werden sind wurde dass nach bei aus le la les du une est et dans pour que qui pas sur au aux avec ce
    cette sont elle ont été el los las del una por con para es se su como más pero fue de en y il di che
    della nel sono gli è alla dei uma não com da dos na em ao foi het een van niet zijn voor dat te wordt
    och att är det som på av för og ikke af ja ei oli että nie się jest że z w je bir bu için
    ile yang dan dengan untuk tidak și în cu este az és hogy egy""".split()
)
_WORD = re.compile(r"[^\W\d_]+")
_NOT_LATIN = re.compile(r"[^\x00-\u036f\u1e00-\u1eff]")
_SAMPLES = 20
_SAMPLE_LENGTH = 300
_ENOUGH_WORDS = 25


def is_english(text: str) -> bool:
    """Whether a text or a sentence is English. One too short to tell, such as a title, counts as English."""
    if len(text) > _SAMPLES * _SAMPLE_LENGTH:
        step = len(text) // _SAMPLES
        text = " ".join(text[start : start + _SAMPLE_LENGTH] for start in range(0, len(text), step))
    words = _WORD.findall(text)
    if not text.isascii():
        letters = "".join(words)
        if 3 * len(_NOT_LATIN.findall(letters)) > len(letters):
            return False
    english = sum(map(_ENGLISH.__contains__, map(str.lower, words)))
    other = sum(map(_OTHER.__contains__, words))
    if not english:
        other += sum(not word.isascii() and word.islower() for word in words)
    if other >= max(2, 2 * english):
        return False
    return len(words) < _ENOUGH_WORDS or 25 * english >= len(words)
