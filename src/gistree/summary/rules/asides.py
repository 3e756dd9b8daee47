"""Remarks on a noun that can go, because the noun picks out the same thing without them."""

from gistree.summary.rules import lexicon
from gistree.summary.rules.qualifiers import is_description, is_past_fact, qualifies
from gistree.summary.rules.sentence import NOUNS, SUBJECTS, Sentence

_EXAMPLES = (["including"], ["such", "as"], ["among", "them"])


def is_dispensable_aside(sentence: Sentence, head: int) -> bool:
    """Whether `head` heads a title, an example, an apposition or a clause that only adds to its noun."""
    host = sentence.heads[head]
    start, end = sentence.extents[head]
    relation = sentence.tokens[head].relation
    if relation == "nmod:desc":
        full_name = end == host and sentence.dependents(host, "flat") and not sentence.dependents(host, "det")
        fits = bool(full_name) and end - start > 1
    elif host > head or not sentence.is_set_off(head):
        return False
    elif any(sentence.words[start : start + len(words)] == words for words in _EXAMPLES):
        fits = _is_example(sentence, head)
    elif relation == "appos":
        fits = _is_name(sentence, host) and _is_description_of_name(sentence, head)
    elif not lexicon.RELATIVE_PRONOUNS.isdisjoint(sentence.words[start : start + 2]):
        fits = relation.startswith("acl") and (_is_name(sentence, host) or _is_loose_clause(sentence, head))
    else:
        # Other participles can be conditions: "Urexin, taken with alcohol, kills".
        fits = relation == "acl" and _is_name(sentence, host) and sentence.words[head] in lexicon.LABELS
    return fits and not _is_speaker(sentence, host) and not qualifies(sentence, head)


def _is_name(sentence: Sentence, token: int) -> bool:
    """A singular name that is no date. "Americans" and "Sundays" can be restricted like any noun."""
    return sentence.tokens[token].tag == "NNP" and sentence.words[token] not in lexicon.DATES


def _is_speaker(sentence: Sentence, noun: int) -> bool:
    """Who a source is bears on what its word is worth."""
    for token in sentence.ancestors(noun):
        relation = sentence.tokens[token].relation
        if relation in SUBJECTS:
            return sentence.words[sentence.heads[token]] in lexicon.SPEECH
        if sentence.words[sentence.extents[token][0]] == "according":
            return True
        if relation not in ("appos", "flat", "conj"):
            break
    return False


def _is_description_of_name(sentence: Sentence, head: int) -> bool:
    start, end = sentence.extents[head]
    if end - start == 1 and sentence.words[head].isdigit():
        return len(sentence.words[head]) <= 2
    # In "Ruiz, the mayor, and two others", the mayor may be a fourth person.
    listed = sentence.word(end + 1) in ("and", "or") or sentence.dependents(sentence.heads[head], "conj")
    return (
        sentence.tokens[head].pos == "NOUN" and not listed and not sentence.dependents(head, "appos", "case")
    )


def _is_loose_clause(sentence: Sentence, head: int) -> bool:
    """Whether a relative clause on a common noun is not restrictive, since commas alone do not prove it."""
    host = sentence.heads[head]
    noun = sentence.tokens[host]
    if noun.pos not in NOUNS or sentence.words[host] in lexicon.STATEMENTS | lexicon.DATES:
        return False
    if noun.tag != "NN" and sentence.words[sentence.extents[head][0]] != "which":
        return False
    if noun.tag == "NN" and is_past_fact(sentence, head):
        return True
    return is_description(sentence) and lexicon.NEGATIONS.isdisjoint(sentence.words)


def _is_example(sentence: Sentence, head: int) -> bool:
    """Examples of a plural. With an amount, "including" says what the amount covers."""
    host = sentence.heads[head]
    priced = any(token.pos == "SYM" for token in sentence.tokens[:head])
    plural = sentence.tokens[host].pos in NOUNS and sentence.tokens[host].tag.endswith("S")
    measures = sentence.dependents(host, "nummod") and sentence.words[host] != "people"
    return plural and not measures and not priced and "must" not in sentence.words
