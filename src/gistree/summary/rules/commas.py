"""Which commas and dashes go with a phrase that is cut."""

from gistree.summary.rules import lexicon
from gistree.summary.rules.sentence import NOUNS, SUBJECTS, Sentence

_OCCASIONS = lexicon.TIME_NOUNS | lexicon.VENUES
_NEW_CLAUSE = lexicon.CONTRASTS | lexicon.PLAIN_SPEECH | {"and", "according"}
_INNER_NOUNS = ("nmod", "nmod:poss", "obj", "obl")


def punctuated(sentence: Sentence, head: int, start: int, end: int) -> tuple[int, int] | None:
    """The stretch with the commas or dashes that belong to it, or None if they do not add up."""
    before, after = sentence.word(start - 1), sentence.word(end)
    if start <= sentence.first_word:
        return (start, end + (after == ","))
    if sentence.words[end - 1] in ('"', "”", "'", "’") and sentence.word(end - 2) == ",":
        return None
    closes = not after or after in lexicon.STOPS or after in (";", ")")
    if before == ":" and closes:
        return (start - 1, end)
    if before not in lexicon.SEPARATORS:
        if head < sentence.heads[head] and after == ",":
            return (start, end + 1) if start == sentence.first_word + len(sentence.opening) else None
        # What follows a longer phrase may belong to it, whatever the parser says.
        if after == ",":
            goes_on = any(token.tag == "VBG" for token in sentence.tokens[end + 1 : end + 2])
            closes = goes_on or sentence.word(end + 1) in _NEW_CLAUSE or sentence.root > end
            return (start, end) if closes else None
        return (start, end) if closes or sentence.words[head] in _OCCASIONS else None
    if closes:
        return (start - 1, end)
    if before in lexicon.DASHES:
        return (start - 1, end + 1) if after in lexicon.DASHES else None
    # An item from the middle of a list takes the comma before it.
    if before == "," and sentence.is_noun(head) and sentence.tokens[head].relation == "conj":
        return (start - 1, end) if after in (",", "and", "or") else None
    if before == after == "," and not _may_go_on(sentence, start, end):
        return (start - 1, end if _comma_stays(sentence, head, start, end) else end + 1)
    return None


def _may_go_on(sentence: Sentence, start: int, end: int) -> bool:
    """Whether the phrase after a late remark could be about a noun inside it, and would pass to its host."""
    if end + 1 >= len(sentence) or sentence.root > start or sentence.word(end + 1) in _NEW_CLAUSE:
        return False
    following = sentence.tokens[end + 1]
    hangs_loose = following.tag in ("IN", "VBN", "WP", "WP$", "WDT") and following.relation != "mark"
    has_other_noun = any(
        sentence.is_noun(token) and sentence.tokens[token].relation in _INNER_NOUNS
        for token in range(start, end)
    )
    return has_other_noun and (hangs_loose or sentence.words[end + 1 : end + 4] == ["as", "well", "as"])


def _comma_stays(sentence: Sentence, head: int, start: int, end: int) -> bool:
    """Whether the comma after a remark also closes or opens something else."""
    host = sentence.heads[head]
    if sentence.word(start - 2) in ("and", "but", "that"):
        return False
    # A pair takes no comma before its "and".
    partners = sentence.dependents(host, "conj")
    paired = (
        len(partners) == 1
        and sentence.tokens[partners[0]].pos in NOUNS
        and not sentence.is_clause(partners[0])
    )
    if paired and sentence.extents[partners[0]][0] == end + 1 and sentence.word(end + 1) == "and":
        return False
    siblings = (child for child in sentence.children[host] if host < child < start)
    if any(sentence.word(sentence.extents[child][0] - 1) == "," for child in siblings):
        return True
    phrase = head
    for above in sentence.ancestors(host):
        low, high = sentence.extents[above]
        if high > end:
            if phrase < above:
                return sentence.tokens[phrase].relation not in SUBJECTS
            following = next((child for child in sentence.children[above] if child > phrase), phrase)
            return sentence.is_source(following) or sentence.tokens[following].relation not in (
                "obj",
                "obl",
                "obl:unmarked",
                "xcomp",
                "ccomp",
            )
        if sentence.word(low - 1) == "," and sentence.tokens[above].relation not in SUBJECTS:
            return True
        phrase = above
    return True
