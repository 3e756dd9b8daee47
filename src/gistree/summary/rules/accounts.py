"""Claims that a writer passes on only to weigh them: what everyone says, and what a label or an advert says.

The verdict comes next, and often has no word that marks it as one.
"""

from gistree.summary.rules import lexicon
from gistree.summary.rules.sentence import SUBJECTS, Sentence

_CLAIMING = lexicon.SPEECH | lexicon.RECEIVING | lexicon.BILLING


def awaits_verdict(sentence: Sentence) -> bool:
    """Whether the main clause is received wisdom or a seller's own word."""
    root = sentence.root
    if sentence.quoted[root]:
        return False
    if "according" in sentence.words and any(
        sentence.is_source(part) and sentence.words[part] in lexicon.BLURBS | lexicon.LORE
        for part in sentence.children[root]
    ):
        return True
    if sentence.words[root] not in _CLAIMING:
        return False
    subjects = {sentence.words[subject] for subject in sentence.dependents(root, *SUBJECTS)}
    if subjects & lexicon.BLURBS:
        return True
    said_to = sentence.dependents(root, "aux:pass") and sentence.dependents(root, "xcomp")
    if not said_to and not sentence.dependents(root, "ccomp", "csubj:pass"):
        return False
    # "People said" and "the people say" report witnesses, and not a common belief.
    verb = sentence.finite_verb(root)
    habitual = verb is not None and sentence.tokens[verb].tag != "VBD"
    return bool(subjects & lexicon.LORE) or (habitual and _is_everyones(sentence))


def _is_everyones(sentence: Sentence) -> bool:
    root = sentence.root
    if any(sentence.words[adverb] in lexicon.COMMONLY for adverb in sentence.dependents(root, "advmod")):
        return True
    for subject in sentence.dependents(root, *SUBJECTS):
        word = sentence.words[subject]
        if word in ("we", "you"):
            return sentence.words[root] in ("taught", "told", "heard")
        determiners = {sentence.words[part] for part in sentence.dependents(subject, "det", "amod")}
        if "the" not in determiners and (word in lexicon.CROWDS or determiners & {"most", "many", "every"}):
            return True
    return False
