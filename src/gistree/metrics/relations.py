"""The coarse classes of discourse relations."""

import re

# The RST Discourse Treebank's 18 classes (Carlson and Marcu 2001). A class that GUM also has takes
# GUM's name, so that a label which is coarse already stays in its class.
_MEMBERS = {
    "attribution": "attribution-negative",
    "background": "circumstance",
    "cause": "result consequence cause-result",
    "comparison": "preference analogy proportion",
    "contingency": "condition hypothetical otherwise",
    "contrast": "concession antithesis",
    "elaboration": "example definition e-elaboration",
    "evaluation": "interpretation conclusion comment",
    "explanation": "evidence reason",
    "joint": "list disjunction",
    "manner-means": "manner means",
    "purpose": "enablement",
    "restatement": "summary",
    "same-unit": "sameunit",
    "temporal": "sequence inverted-sequence",
    "textual-organization": "textualorganization",
    "topic-change": "topic-shift topic-drift",
    "topic-comment": "problem-solution question-answer statement-response comment-topic rhetorical-question",
}
_CLASSES = {member: name for name, members in _MEMBERS.items() for member in (name, *members.split())}
_GUM_ONLY = ("adversative", "causal", "context", "mode", "organization", "topic")
# That treebank marks embedded units and the side of the nucleus with these endings.
_ENDINGS = re.compile(r"(-[nse])+$")


def coarse_class(relation: str) -> str:
    """The class of a relation: one of GUM's 15, one of the RST Discourse Treebank's 18, or else itself."""
    name = _ENDINGS.sub("", relation.lower())
    if name in _CLASSES:
        return _CLASSES[name]
    prefix = name.partition("-")[0]
    return prefix if prefix in _MEMBERS or prefix in _GUM_ONLY else name
