"""Brackets that can go: pointers, abbreviations, conversions and the dates of a life."""

import re
from collections.abc import Iterator

from gistree.summary.rules import lexicon
from gistree.summary.rules.qualifiers import describes_without, qualifies
from gistree.summary.rules.sentence import Sentence

_LONGEST = 300
_UNFINISHED = ("ADP", "SYM", "AUX", "DET", "CCONJ")
"""After one of these, what is in brackets completes the phrase."""
_YEAR = r"\b(?:1\d|20)\d\d[a-z]?\b"
_POINTER = re.compile(
    rf"""(?i:see|cf|e\.g|for\ example|for\ instance|fig(?:ure)?s?|tables?|appendix|supplementary|video)\b.*
    | (?i:reviewed\ in)\ .* | \d+\ U\.S\.C\..* | https?://\S+
    | [A-Z][\w'’-]+(?:,|\ et\ al\.?,?|(?:,\ [A-Z][\w-]+)*,?\ (?:and|&)\ [A-Z][\w-]+,?)\ {_YEAR}.*""",
    re.VERBOSE,
)
_FOOTNOTE = re.compile(r"[\d\s,;\[\]–-]+|[a-z]|citation needed|update|n(?:ote)? \d+")
_AMOUNT = re.compile(r"(?:about |roughly )?[\d.,]+(?: ?°?[^\W\d]+| [\d.,]+){1,3}")
_OTHER_NAME = re.compile(
    rf"""(?:(?:also|now|later|commonly|often|or)\ ){{0,2}}(?:{"|".join(sorted(lexicon.NAMINGS))})\b.*
    | /[^/\d]+/.* | [A-Z][a-z]+(?:ese|ish|an|ic|ch|ek|in):\ .*""",
    re.VERBOSE,
)
_YEARS = re.compile(rf"{_YEAR}(?: ?[–-] ?\d{{2,4}})?")
_LIFE_DATES = re.compile(rf"{_YEAR} ?[–-].{{0,20}}{_YEAR}|\bborn\b.{{0,40}}{_YEAR}")
_METRIC = frozenset(
    "km kilometers kilometres m meters metres cm mm kg kilograms kph celsius hectares c".split()
)
_IMPERIAL = frozenset(
    "miles mile mi feet foot ft inches pounds lb lbs mph fahrenheit acres yards in f".split()
)
_LABEL = re.compile(r"""[a-z]|["“] \w+ ["”](?: \w+)?""")
"""A symbol or a nickname, as in "growth (g)"."""
_PARTS_OF_TEXTS = lexicon.SELF_REFERENCES | {
    "clause",
    "item",
    "part",
    "rule",
    "subparagraph",
    "option",
    "case",
}
_RESTATING = lexicon.phrases("i.e., that is, then known")
_ON_NAMES = lexicon.phrases("which, who, whose, now, later")
_ADDING = lexicon.phrases("which, who, whose, including, such as, or, in particular, ranging")
_CAVEATS = lexicon.NEGATIONS | lexicon.CONDITIONS | lexicon.EXCEPTIONS | lexicon.CONTRASTS | lexicon.DENIALS


def find_brackets(sentence: Sentence) -> Iterator[tuple[int, int]]:
    """The opening and closing token of each pair of brackets that stands apart from the words round it."""
    openers = []
    for token, word in enumerate(sentence.words):
        if word in ("(", "["):
            openers.append(token)
        elif word in (")", "]") and openers:
            # A run of citations, "[4], [5]", is taken as one.
            following = "".join(sentence.words[token + 1 : token + 3])
            if word == "]" and following.startswith(("[", ",[", "-[", "–[")):
                continue
            opener = openers.pop()
            while word == "]" and openers and sentence.words[openers[-1]] == "[":
                opener = openers.pop()
            # A bracket that touches a word is part of it, or of a formula: "range(10)".
            spaced = sentence.tokens[opener - 1].end < sentence.tokens[opener].start
            is_footnote = word == "]" and sentence.word(opener - 1) in (".", ",")
            if opener > sentence.first_word and (spaced or is_footnote):
                yield opener, token


def is_dispensable_bracket(sentence: Sentence, opener: int, closer: int) -> bool:
    """Whether brackets are of a kind that cannot hold a limit, as "(adults)" and "(before fees)" do."""
    tokens, origin = sentence.tokens, sentence.span.start
    content = " ".join(sentence.text[tokens[opener].end - origin : tokens[closer].start - origin].split())
    before = tokens[opener - 1]
    if len(content) > _LONGEST or before.pos in _UNFINISHED:
        return False
    if sentence.words[opener] == "[":
        closes_phrase = sentence.word(closer + 1) in ("", ".", ",", ";") or before.pos == "PUNCT"
        return closes_phrase and before.pos != "VERB" and bool(_FOOTNOTE.fullmatch(content))
    if not _CAVEATS.isdisjoint(sentence.words[opener:closer]):
        return False
    if _POINTER.fullmatch(content) or _abbreviates(content, sentence.forms[max(0, opener - 10) : opener]):
        return True
    if _AMOUNT.fullmatch(content):
        units = {sentence.word(opener - 1), sentence.word(closer - 1)}
        return bool(units & _METRIC and units & _IMPERIAL)
    if _OTHER_NAME.fullmatch(content):
        return True
    if before.pos == "PROPN" and sentence.word(opener - 2) != "the" and _YEARS.fullmatch(content):
        # After an Act or a product, a year says which one is meant.
        return sentence.tokens[opener - 1].relation == "flat" or sentence.word(opener - 1) == "al."
    names_subject = all(token.pos in ("PROPN", "PUNCT") for token in tokens[:opener])
    return names_subject and bool(_LIFE_DATES.search(content))


def is_passing_remark(sentence: Sentence, opener: int, closer: int) -> bool:
    """Whether brackets hold a label, a restatement, examples, a relative clause, or more about a name."""
    inside, before = range(opener + 1, closer), sentence.tokens[opener - 1]
    if sentence.words[opener] != "(" or before.pos in _UNFINISHED:
        return False
    if _LABEL.fullmatch(" ".join(sentence.words[opener + 1 : closer])):
        return sentence.is_noun(opener - 1) and sentence.words[opener - 1] not in _PARTS_OF_TEXTS
    heads = [t for t in inside if sentence.heads[t] not in inside and sentence.tokens[t].relation != "punct"]
    if not heads or any(qualifies(sentence, head, deep=False) for head in heads):
        return False
    if before.pos == "NUM" or sentence.words[opener - 1] in lexicon.UNITS:
        return False
    head = heads[0]
    named = before.pos == "PROPN"
    if sentence.opens_with(head, _RESTATING):
        # A figure there sets the word's sense: "unlimited (that is, five gigabytes)".
        return all(sentence.tokens[token].pos != "NUM" for token in inside)
    if named and sentence.opens_with(head, _ON_NAMES):
        return True
    if len(heads) > 1 or not describes_without(sentence, head):
        return False
    if not lexicon.UNIVERSALS.isdisjoint(sentence.words[:opener]):
        return False
    if sentence.opens_with(head, _ADDING) or len(sentence.dependents(head, "conj")) > 1:
        return True
    described = sentence.tokens[head].tag in ("VBN", "NNP") or (len(inside) > 3 and sentence.is_noun(head))
    named &= sentence.tokens[sentence.heads[head]].pos == "PROPN"
    return named and described and not sentence.dependents(head, "case", "mark", "nsubj", "nsubj:pass")


def _abbreviates(content: str, before: list[str]) -> bool:
    letters = content.removeprefix("or ").removesuffix("s").strip('"“”')
    if not (2 <= len(letters) <= 8 and letters.isalpha() and letters.isupper()):
        return False
    initials = iter(form[0].upper() for form in before)
    return all(letter in initials for letter in letters)
