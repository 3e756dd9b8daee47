"""Claims that a writer passes on only to weigh them: what everyone says, and what a seller says.

The verdict comes next, and often has no word that marks it as one.
"""

import re
from itertools import pairwise

from gistree.summary.rules import lexicon
from gistree.summary.rules.sentence import SUBJECTS, Sentence

_CLAIMING = lexicon.SPEECH | lexicon.RECEIVING | lexicon.BILLING
_SOURCES = lexicon.BLURBS | lexicon.LORE
_OPINIONS = lexicon.LORE | lexicon.OPINIONS
_PREAMBLE_NOUNS = _SOURCES - {"story", "stories", "tale", "tales", "tradition"}
_OWN_VERDICT = re.compile(r"^Contrary to |\bnot supposed to\b")
_LONGEST_PREAMBLE = 18


def awaits_verdict(sentence: Sentence) -> bool:
    """Whether a sentence gives received wisdom or a seller's own word."""
    if sentence.quoted[sentence.root] or _OWN_VERDICT.search(sentence.text):
        return False
    if "article of faith" in sentence.text or any(
        pair in lexicon.REPUTES or (pair[0] in lexicon.CUSTOMARY and pair[1] in _OPINIONS)
        for pair in pairwise(sentence.words)
    ):
        return True
    sources = filter(sentence.is_source, sentence.children[sentence.root])
    clauses = [sentence.root, *sentence.dependents(sentence.root, "conj", "parataxis", "advcl")]
    return any(sentence.words[source] in _SOURCES for source in sources) or any(
        _passes_on(sentence, clause) for clause in clauses
    )


def introduces_account(sentence: Sentence) -> bool:
    """Whether the next sentence may be such a word, with no sign of it: "The menu makes a bold promise."."""
    if len(sentence) > _LONGEST_PREAMBLE or sentence.quoted[sentence.root]:
        return False
    named = any(
        sentence.words[token] in _PREAMBLE_NOUNS and sentence.is_noun(token) for token in sentence.main_words
    )
    return named or awaits_verdict(sentence)


def _passes_on(sentence: Sentence, verb: int) -> bool:
    word = sentence.words[verb]
    if word not in _CLAIMING and word not in lexicon.TOUTING:
        return False
    subjects = sentence.dependents(verb, *SUBJECTS)
    if any(sentence.words[noun] in _SOURCES for noun in subjects):
        return True
    if word in lexicon.TOUTING:
        return sentence.tokens[verb].pos == "VERB"
    if word in lexicon.BILLING and sentence.word(verb + 1) == "itself" and sentence.tokens[verb].tag != "VB":
        return True
    said_to = sentence.dependents(verb, "aux:pass") and sentence.word(verb + 1) == "to"
    as_said = any(sentence.words[mark] == "as" for mark in sentence.dependents(verb, "mark"))
    if not said_to and not as_said and not sentence.dependents(verb, "ccomp", "csubj:pass"):
        return False
    # "People said" and "the people say" report witnesses, and not a common belief.
    finite = sentence.finite_verb(verb)
    return finite is not None and sentence.tokens[finite].tag != "VBD" and _is_everyones(sentence, verb)


def _is_everyones(sentence: Sentence, verb: int) -> bool:
    if any(sentence.words[adverb] in lexicon.COMMONLY for adverb in sentence.dependents(verb, "advmod")):
        return True
    for subject in sentence.dependents(verb, *SUBJECTS):
        word = sentence.words[subject]
        if word in ("we", "you"):
            return sentence.words[verb] in ("taught", "told", "heard", "hear")
        determiners = {sentence.words[part] for part in sentence.dependents(subject, "det", "amod")}
        if "the" not in determiners and (word in lexicon.CROWDS or determiners & {"most", "many", "every"}):
            return True
    return False
