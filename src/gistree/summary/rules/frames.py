"""Sentences that hold only within a frame: a quotation, a list, a supposition, a question and its answer."""

import re
from collections.abc import Iterator

from gistree.summary.rules import lexicon
from gistree.summary.rules.reading import Need, Reading, needs_all, needs_core
from gistree.summary.rules.sentence import SUBJECTS, Sentence

_REACH = 4
"""How many sentences back a speaker or a supposition may be."""
_LONGEST_TAG = 7
_TEXTS = lexicon.SELF_REFERENCES | lexicon.VENUES | {"passage", "text", "line", "note", "sign", "label"}
_LONGEST_LIST = 60
_LONGEST_INLINE_LIST = 8
_INLINE_LIST = re.compile(r"\bfollowing\b[^:]{0,200}: \(([1Aa])\) ")
_TURN = re.compile(r"[A-Z][\w.'’-]{0,30}(?: [A-Z][\w.'’-]{0,30}){0,3} ?: ")
_POSSIBLE = frozenset(("if", "may", "might", "could"))
_TALES = lexicon.TALES - {"story", "stories", "version", "versions"} | {"claims", "promises", "allegations"}
_LIMITS = lexicon.NEGATIONS | lexicon.CONDITIONS | lexicon.EXCEPTIONS | lexicon.SUPPOSITIONS | {"avoid"}
_SUPPOSING = lexicon.SUPPOSITIONS | {"assume", "say", "picture"}
_SCENARIOS = frozenset("scenario scenarios simulation simulations hypothetical drill rehearsal".split())
_JOINT = (
    lexicon.CONDITIONS | lexicon.ALTERNATIVES | lexicon.EXCEPTIONS | {"must", "both", "all", "need", "needs"}
)
_FRAMING = _JOINT | _LIMITS | lexicon.LIMITS | lexicon.SPEECH | {"striking", "sense", "example"}
_ANNOUNCEMENTS = re.compile(
    r"\b(?:goes|went|runs|ran|reads?) (?:as follows|like this)"
    r"|\b(?:[Tt]he following|[Ww]hat follows)(?: \w+)? appl(?:y|ies)\b"
    r"|^(?:If|Should|In case|In the event)\b.{0,200}\b(?:here is|here's|as follows|the following)\b"
    r"|\b(?:story|argument|theory|rumou?r|tale|legend|myth) (?:goes|runs)\b"
)


def find_frames(reading: Reading, sentence: Sentence) -> Iterator[Need]:
    """The speakers, lead-ins and suppositions that the sentence depends on."""
    yield from _speakers(reading, sentence)
    yield from _lists(reading, sentence)
    yield from _inline_items(reading, sentence)
    yield from _suppositions(reading, sentence)
    for following in reading.after(sentence, 1):
        if sentence.words[-1] == "?":
            yield needs_core(sentence, sentence.root, following, "answer to")
        elif sentence.words[-1] in (":", *lexicon.SEPARATORS) or _continues(sentence, following):
            yield needs_core(sentence, sentence.root, following, "continuation of")
    for previous in reading.before(sentence, 1):
        if previous.words[-1] == "?" and not sentence.is_clause(sentence.root):
            yield needs_core(sentence, sentence.root, previous, "question of")
        elif _leads_into(previous, sentence) or (
            _continues(previous, sentence) and not _is_provision(previous, sentence)
        ):
            yield needs_core(sentence, sentence.root, previous, "lead-in of")


def announces_nothing(reading: Reading, sentence: Sentence) -> bool:
    """Whether a sentence ends in a colon that no prose follows up, as before a listing or a title."""
    return sentence.words[-1] == ":" and not any(
        following.block.kind == "item" or (_leads_into(sentence, following) and not following.is_verbless)
        for following in reading.after(sentence, 1)
    )


def _leads_into(first: Sentence, second: Sentence) -> bool:
    """Whether a colon introduces this sentence, and not a listing or a table that is left out."""
    if first.words[-1] != ":":
        return False
    speaks = not lexicon.SPEECH.isdisjoint(first.words) or not first.is_clause(first.root)
    return speaks or first.block == second.block or not second.is_clause(second.root)


def _continues(first: Sentence, second: Sentence) -> bool:
    """Whether a sentence seems to have been split in two, at a name, an abbreviation or a semicolon."""
    if first.block != second.block:
        return False
    if first.words[-1] in (";", ",") or first.breaks_off:
        return True
    if not first.forms[first.first_word][0].isupper():
        return False
    if first.words[-1].isalnum() and lexicon.STOPS.isdisjoint(first.words[-5:]):
        return second.words[-1] in lexicon.STOPS
    return second.forms[0].isalpha() and second.forms[0].islower() and not second.is_clause(second.root)


def _is_provision(first: Sentence, second: Sentence) -> bool:
    """Whether a full sentence follows a run-in title, as in "(b) Notice", and nothing there limits it."""
    titled = first.breaks_off or (
        first.words[0][0] == "(" and first.is_verbless and first.words[-1].isalnum()
    )
    full = second.forms[second.first_word][0].isupper() and second.dependents(second.root, *SUBJECTS)
    return titled and bool(full) and second.is_clause(second.root) and _FRAMING.isdisjoint(first.words)


def _speakers(reading: Reading, sentence: Sentence) -> Iterator[Need]:
    block = sentence.block
    in_turn = block.start < sentence.span.start and _TURN.match(reading.doc.text, block.start, block.end)
    if in_turn and not lexicon.FIRST_PERSON.isdisjoint(sentence.words):
        opening = reading.sentence(reading.sentence_at(block.start))
        yield needs_core(sentence, sentence.root, opening, "speaker of")
    if sentence.quotations and _quotes_unnamed_text(sentence) and (previous := reading.previous(sentence)):
        yield needs_core(sentence, sentence.root, previous, "speaker of")
    if not sentence.quotations or _has_narration(sentence):
        return
    quotation = sentence.quotations[0]
    ends = (reading.sentence(reading.sentence_at(offset)) for offset in (quotation.start, quotation.end - 1))
    tags = [other for other in reading.after(sentence, 1) if other.forms[0].islower()]
    earlier = reading.before(reading.sentence(reading.sentence_at(quotation.start)), _REACH)
    for other in (*ends, *tags, *earlier):
        if _has_narration(other):
            yield Need(sentence.offset + sentence.root, _narration(other), "speaker of")
            return


def _quotes_unnamed_text(sentence: Sentence) -> bool:
    """Whether a quotation comes with only "the letter said" or the like, which does not say whose it is."""
    outside = [token for token, quoted in enumerate(sentence.quoted) if not quoted]
    return (
        len(outside) <= _LONGEST_TAG
        and any(sentence.words[token] in _TEXTS for token in outside)
        and all(sentence.tokens[token].pos != "PROPN" for token in outside)
    )


def _narration(sentence: Sentence) -> list[int]:
    """The verbs and subjects outside quotation marks."""
    return [
        sentence.offset + token
        for token, analysed in enumerate(sentence.tokens)
        if not sentence.quoted[token]
        and (
            token == sentence.root or sentence.words[token] in lexicon.SPEECH or analysed.relation == "nsubj"
        )
    ]


def _has_narration(sentence: Sentence) -> bool:
    return any(
        word[0].isalpha() and not quoted for word, quoted in zip(sentence.words, sentence.quoted, strict=True)
    )


def _lists(reading: Reading, sentence: Sentence) -> Iterator[Need]:
    """An item needs its lead-in. The lead-in of conditions or of alternatives needs every item."""
    blocks, index = reading.doc.blocks, sentence.block_index
    if not blocks:
        return
    if blocks[index].kind == "item":
        above = range(index - 1, max(-1, index - 1 - _LONGEST_LIST), -1)
        lead = next((blocks[at] for at in above if blocks[at].kind != "item"), None)
        if lead is not None:
            lead_in = reading.sentence(reading.sentence_at(lead.end - 1))
            if lead_in.tokens and _introduces(lead_in):
                yield needs_core(sentence, sentence.root, lead_in, "lead-in of")
    elif reading.sentence_at(blocks[index].end - 1) == sentence.index and _introduces(sentence):
        items = []
        for block in blocks[index + 1 : index + 1 + _LONGEST_LIST]:
            if block.kind != "item":
                break
            items.append(reading.sentence(reading.sentence_at(block.start)))
        items = [item for item in items if item.tokens]
        if not _JOINT.isdisjoint(sentence.words) or any(item.words[-1] in ("and", "or") for item in items):
            for item in items:
                yield needs_core(sentence, sentence.root, item, "item of")


def _inline_items(reading: Reading, sentence: Sentence) -> Iterator[Need]:
    """In "the following: (1) A. (2) B.", the first item alone would pass for the whole list."""
    opened = _INLINE_LIST.search(sentence.text)
    if opened is None:
        return
    label = opened[1]
    for later in reading.after(sentence, _LONGEST_INLINE_LIST):
        if later.text.startswith(f"({opened[1]})"):
            return
        if later.text.startswith(f"({chr(ord(label) + 1)})"):
            label = chr(ord(label) + 1)
            yield needs_core(sentence, sentence.root, later, "item of")


def _introduces(sentence: Sentence) -> bool:
    unfinished = sentence.words[-1] not in lexicon.STOPS and sentence.stems != frozenset()
    return sentence.words[-1] == ":" or "following" in sentence.words or (unfinished and _is_scope(sentence))


def _is_scope(sentence: Sentence) -> bool:
    """Whether a heading limits what comes under it: "For children", "Do not", "Common myths"."""
    return (
        sentence.tokens[sentence.first_word].pos in ("ADP", "SCONJ")
        or sentence.words[-1] in lexicon.DASHES
        or sentence.tokens[-1].pos in ("AUX", "ADP", "PART")
        or not _LIMITS.isdisjoint(sentence.words)
    )


def _suppositions(reading: Reading, sentence: Sentence) -> Iterator[Need]:
    """What follows "Imagine that ..." or "The story goes like this" is not the writer's own claim."""
    unreal = any(sentence.words[aux] in ("would", "'d") for aux in sentence.dependents(sentence.root, "aux"))
    for distance, other in enumerate(reading.before(sentence, _REACH)):
        if other.block.kind == "heading":
            if distance == 0 and _is_scope(other) and len(other) < 10:
                yield needs_all(sentence, sentence.root, other, "scope of")
            return
        supposes = other.words[other.first_word] in _SUPPOSING or _opens_scenario(other)
        if (supposes and other.block == sentence.block) or (
            unreal and distance == 0 and not _POSSIBLE.isdisjoint(other.words)
        ):
            yield needs_core(sentence, sentence.root, other, "condition of")
            return
        if distance:
            continue
        if "will" in sentence.words[: sentence.root] and _is_contingency(other):
            yield needs_core(sentence, sentence.root, other, "condition of")
        if _picks_case(other):
            yield needs_all(sentence, sentence.root, other, "scope of")
        if _ANNOUNCEMENTS.search(other.text) or _names_tale(other):
            yield needs_core(sentence, sentence.root, other, "source of")


def _opens_scenario(sentence: Sentence) -> bool:
    """As in "In the worst of these simulations, every donor leaves"."""
    return sentence.words[sentence.first_word] in ("in", "under") and not _SCENARIOS.isdisjoint(
        sentence.words[: sentence.root]
    )


def _is_contingency(sentence: Sentence) -> bool:
    """As in "Should the dam fail, a second phase would follow"."""
    return sentence.words[sentence.first_word] in ("if", "should", "were") and any(
        sentence.words[aux] in ("would", "will") for aux in sentence.dependents(sentence.root, "aux")
    )


def _picks_case(sentence: Sentence) -> bool:
    """Whether a sentence such as "Take the port of Brest." says what the next one is about."""
    commands = sentence.root == sentence.first_word and sentence.tokens[sentence.root].tag == "VB"
    return commands and sentence.words[sentence.root] in ("take", "consider", "look")


def _names_tale(sentence: Sentence) -> bool:
    """Whether a sentence speaks of a myth or a rumour without yet saying what it is."""
    named = not _TALES.isdisjoint(sentence.words) and any(
        sentence.words[token] in _TALES
        and sentence.tokens[token].pos == "NOUN"
        # A claim on land or for damages is no tale.
        and (
            sentence.words[token] != "claims"
            or sentence.word(token + 1) not in ("on", "to", "for", "against")
        )
        for token in sentence.main_words
    )
    told = "that" in sentence.words or sentence.dependents(sentence.root, "ccomp")
    return not told and (named or "version of events" in sentence.text)
