"""Remarks on a noun that can go, because the noun picks out the same thing without them."""

from collections.abc import Iterator

from gistree.summary.rules import lexicon
from gistree.summary.rules.qualifiers import is_description, is_past_fact, qualifies
from gistree.summary.rules.sentence import NOUNS, SUBJECTS, Sentence

_BEFORE_NAMES = ("VERB", "AUX", "ADP", "SCONJ", "PUNCT", "ADV")
_NOT_KINDS = lexicon.STATEMENTS | lexicon.TIME_NOUNS


def is_dispensable_aside(sentence: Sentence, head: int) -> bool:
    """Whether `head` heads an example, an apposition or a clause that only adds to its noun."""
    host = sentence.heads[head]
    start, _ = sentence.extents[head]
    relation = sentence.tokens[head].relation
    if host > head or not sentence.is_set_off(head):
        return False
    if sentence.opens_with(head, lexicon.EXAMPLES):
        fits = _is_example(sentence, head)
    elif relation == "appos":
        if _is_name_of_description(sentence, head):
            return True
        fits = _is_description(sentence, head) and (_is_name(sentence, host) or _is_gloss(sentence, head))
    elif not lexicon.RELATIVE_PRONOUNS.isdisjoint(sentence.words[start : start + 2]):
        fits = relation.startswith("acl") and (_is_name(sentence, host) or _is_loose_clause(sentence, head))
        fits = fits and not completes_act(sentence, head)
    else:
        # Other participles can be conditions: "Urexin, taken with alcohol, kills".
        labels = lexicon.LABELS if _is_name(sentence, host) else lexicon.NAMINGS
        fits = relation == "acl" and sentence.words[head] in labels and _is_kind(sentence, host)
    # After a figure, "which includes" says what was counted.
    if sentence.words[head].startswith("includ") and any(t.pos == "NUM" for t in sentence.tokens[:start]):
        return False
    speaks = sentence.word(sentence.extents[head][1] + 1) in lexicon.PLAIN_SPEECH
    return fits and not speaks and not is_speaker(sentence, host) and not qualifies(sentence, head)


def find_spare_names(sentence: Sentence) -> Iterator[tuple[int, int, int]]:
    """Where a full name stands beside a description, one of the two that can go, as (name, start, end).

    It is the description in "Prime Minister Ana Ruiz", and the name in "said Ana Ruiz, the prime minister".
    """
    for name, token in enumerate(sentence.tokens):
        if token.tag != "NNP" or not (surnames := sentence.dependents(name, "flat")):
            continue
        before = [child for child in sentence.children[name] if child < name]
        titles = sentence.dependents(name, "nmod:desc", "compound", "amod")
        if set(before) - {*titles, *sentence.dependents(name, "case", "cc")} or (
            titles and titles[-1] > name
        ):
            continue
        start = sentence.extents[titles[0]][0] if titles else name
        if start > sentence.first_word and sentence.tokens[start - 1].pos not in _BEFORE_NAMES:
            continue
        appositions = sentence.dependents(name, "appos")
        if titles and name - start > 1 and not appositions and not is_speaker(sentence, name):
            title = sentence.tokens[titles[-1]]
            describes = title.relation == "nmod:desc" or title.pos == "NOUN"
            whole = sentence.tokens[start].pos not in ("ADP", "PART") and sentence.word(start - 1) not in (
                "of",
                "-",
            )
            if describes and whole and not any(qualifies(sentence, part) for part in titles):
                yield name, start, name
        elif appositions and not titles and is_speaker(sentence, name):
            low, high = sentence.extents[appositions[0]]
            described = (
                sentence.words[low] in ("a", "an", "the") and sentence.tokens[appositions[0]].pos == "NOUN"
            )
            if described and low == surnames[-1] + 2 and sentence.word(high) == "." and name > sentence.root:
                yield name, name, low


def _is_name_of_description(sentence: Sentence, head: int) -> bool:
    """The name in "the firm's founder, Ana Ruiz"."""
    host = sentence.heads[head]
    start, end = sentence.extents[head]
    determiners = [sentence.words[det] for det in sentence.dependents(host, "det")]
    owned = sentence.dependents(host, "nmod:poss") or (
        determiners == ["the"] and sentence.dependents(host, "nmod")
    )
    named = end - start > 1 and all(token.pos == "PROPN" for token in sentence.tokens[start:end])
    listed = sentence.word(end + 1) in ("and", "or") or sentence.dependents(host, "conj")
    return (
        named
        and bool(owned)
        and not listed
        and sentence.tokens[host].tag == "NN"
        and not is_speaker(sentence, host)
    )


def _is_name(sentence: Sentence, token: int) -> bool:
    """A singular name that is no date. "Americans" and "Sundays" can be restricted like any noun."""
    return sentence.tokens[token].tag == "NNP" and sentence.words[token] not in lexicon.DATES


def is_speaker(sentence: Sentence, noun: int) -> bool:
    """Who a source is bears on what its word is worth."""
    for token in sentence.ancestors(noun):
        relation = sentence.tokens[token].relation
        if relation in SUBJECTS:
            return sentence.words[sentence.heads[token]] in lexicon.SPEECH
        if sentence.is_source(token):
            return True
        # "A statement from Sheriff Ruiz".
        relayed = relation == "nmod" and sentence.words[sentence.heads[token]] in lexicon.VENUES
        if relation not in ("appos", "flat", "conj") and not relayed:
            break
    return False


def _is_description(sentence: Sentence, head: int) -> bool:
    start, end = sentence.extents[head]
    if end - start == 1 and sentence.words[head].isdigit():
        return len(sentence.words[head]) <= 2
    # In "Ruiz, the mayor, and two others", the mayor may be a fourth person.
    listed = sentence.word(end + 1) in ("and", "or") or sentence.dependents(sentence.heads[head], "conj")
    return (
        sentence.tokens[head].pos == "NOUN" and not listed and not sentence.dependents(head, "appos", "case")
    )


def _is_kind(sentence: Sentence, noun: int) -> bool:
    """Whether a noun is a name or new to the text. In "the drug, called X", X may say which one."""
    determiners = {sentence.words[det] for det in sentence.dependents(noun, "det")}
    return _is_name(sentence, noun) or (bool(determiners & {"a", "an"}) and noun > sentence.root)


def _is_gloss(sentence: Sentence, head: int) -> bool:
    """The second phrase in "made of chitin, a tough sugar", which says what kind of thing the first is."""
    host, (start, end) = sentence.heads[head], sentence.extents[head]
    noun = sentence.tokens[host]
    counted = any(token.pos in ("NUM", "SYM") for token in sentence.tokens[sentence.extents[host][0] : end])
    return (
        noun.tag == "NN"
        and sentence.words[host] not in _NOT_KINDS
        and sentence.words[start] in ("a", "an")
        and sentence.words[start - 2] == sentence.words[host]
        and not counted
        and not sentence.dependents(host, "nmod:poss")
        and all(sentence.words[det] in ("a", "an") for det in sentence.dependents(host, "det"))
        and is_description(sentence)
        and lexicon.NEGATIONS.isdisjoint(sentence.words)
    )


def _is_loose_clause(sentence: Sentence, head: int) -> bool:
    """Whether a relative clause on a common noun is not restrictive, since commas alone do not prove it."""
    host = sentence.heads[head]
    noun = sentence.tokens[host]
    if (
        noun.pos not in NOUNS
        or sentence.words[host] in lexicon.STATEMENTS
        or sentence.words[host] in lexicon.DATES
    ):
        return False
    # "The pills, which come from abroad" may be only some pills. "Pills, which ..." are the whole kind.
    if noun.tag != "NN" and (
        sentence.words[sentence.extents[head][0]] != "which" or sentence.dependents(host, "det", "nummod")
    ):
        return False
    if noun.tag == "NN" and is_past_fact(sentence, head):
        return True
    return is_description(sentence) and lexicon.NEGATIONS.isdisjoint(sentence.words)


def completes_act(sentence: Sentence, head: int) -> bool:
    """Whether a clause says what the subject then did with a thing: "took a gift, which she gave back"."""
    things = {sentence.words[thing] for thing in sentence.dependents(head, "obj")}
    if head < sentence.root or things.isdisjoint(lexicon.RELATIVE_PRONOUNS):
        return False
    doers = {sentence.words[subject] for subject in sentence.dependents(sentence.root, *SUBJECTS)}
    doers |= {"i", "we", "he", "she", "it", "they"}
    return any(sentence.words[subject] in doers for subject in sentence.dependents(head, "nsubj"))


def _is_example(sentence: Sentence, head: int) -> bool:
    """Examples of a plural. With an amount, "including" says what the amount covers."""
    host = sentence.heads[head]
    priced = any(token.pos == "SYM" for token in sentence.tokens[:head])
    plural = sentence.tokens[host].pos in NOUNS and sentence.tokens[host].tag.endswith("S")
    measures = sentence.words[host] in lexicon.UNITS or sentence.words[host] in lexicon.TIME_NOUNS
    # "Cheeses, such as raw ones, can make you ill" is not meant of all cheeses.
    bare = sentence.tokens[host].relation in SUBJECTS and sentence.extents[host][0] == host
    return plural and not bare and not measures and not priced and "must" not in sentence.words
