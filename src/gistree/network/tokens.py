"""Words and punctuation, split as the English Universal Dependencies treebanks split them."""

import re
from collections.abc import Iterator

from gistree.document import Span, records

# Python's \w leaves out combining marks, so decomposed accents and Indic vowels are added by hand.
_LETTER = (
    r"[\w\u00ad\u0300-\u036f\u0483-\u0489\u0591-\u05bd\u064b-\u065f"
    r"\u0900-\u0963\u0966-\u0dff\u0e31-\u0e4e\u3099\u309a]"
)
_END = rf"(?!{_LETTER})"
_CLITIC = rf"(?i:n['’]t|['’](?:s|m|d|re|ve|ll)){_END}"
_ABBREVIATION = (
    "Mr|Mrs|Ms|Messrs|Dr|Prof|Rev|Hon|Gen|Col|Capt|Lt|Sgt|Gov|Sen|Rep|St|Mt|Ft|Jr|Sr|Inc|Ltd|Co|Corp|Bros|Ave"
    "|Dept|Univ|Fig|Figs|Eq|Vol|vol|vs|pp|cf|ca|approx|Ph\\.D|Jan|Feb|Aug|Sept?|Oct|Nov|Dec"
)
_PREFIX = (
    "anti|bi|co|counter|cross|de|e|ex|extra|hyper|inter|intra|macro|micro|mid|mini|mis|multi|neo|non|over"
    "|post|pre|pro|pseudo|quasi|re|semi|sub|super|tri|ultra|un|uni|vice"
)
_NOT_LAST = r"(?![\"'”’)\]]{0,3}[ \t]*(?:\Z|\r?\n[ \t]*\r?\n))"
_TOKEN = re.compile(
    rf"""(?=\S) (?:
      (?!cannot|gonna|wanna|gotta) [A-Za-z][a-z]*+ (?=[ ,]) | [,;"] | \.(?=\s)  # most tokens: decided at once
    | (?:https?://|www\.) [^\s<>"“”]* [^\s<>"“”.,;:!?'’)\]]
    | \w[\w.+-]{{0,63}} @ [\w-]{{1,63}} (?:\.[\w-]{{1,63}})+
    | [\w-]{{2,63}} (?:\.[a-z0-9-]{{1,63}}){{0,4}} \.(?:com|org|net|edu|gov|io|html?|pdf|txt|py|js|json)\b
    | (?:[A-Za-z]\.){{1,8}} [A-Za-z] {_END} (?:\.{_NOT_LAST})?              # U.S.  e.g.  a.m.
    | (?:{_ABBREVIATION}) \. {_NOT_LAST}
    | (?:[A-HJ-Z]|v) \. (?=\s+[A-Z]) | (?:No|[pcb]) \. (?=\s*\d) | (?:al|etc) \. (?=\s*[,;)(\[a-z])
    | (?<![^\n\r]) (?: \d{{1,3}}[.)] | [a-z][.)] | \(\w{{1,3}}\) ) (?=\s)   # a list marker
    | \d+ (?:[.,:]\d+)+ | \d{{1,2}}/\d{{1,4}}(?:/\d{{2,4}})?\b | ['’]\d\ds\b
    | {_CLITIC}
    | (?i: can(?=not\b) | gon(?=na\b) | wan(?=na\b) | got(?=ta\b) )
    | (?i:(?:{_PREFIX})-(?={_LETTER}))?
      {_LETTER}+? (?: (?={_CLITIC}) | {_END} ) (?: (?!{_CLITIC}) ['’&] {_LETTER}+ )?
      (?:-(?=\s)(?!\s+(?:and|or|to)\b))?                                    # a word broken off: "th- the"
    | \.{{2,}} | -{{2,}} | [!?]+ | \*+ | =+ | `` | ''
    | [^\s\x00-\x1f\x7f\ufeff\u200b]
    )""",
    re.VERBOSE,
)


def tokenize(text: str, start: int, end: int) -> list[Span]:
    """The tokens of `text[start:end]`. Only white space and control characters lie between them."""
    return list(records(Span, token_offsets(text, start, end)))


def token_offsets(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The same as plain pairs, for a caller that keeps none of them."""
    return map(re.Match.span, _TOKEN.finditer(text, start, end))
