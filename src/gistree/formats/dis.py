"""The bracketed `.dis` format of the RST Discourse Treebank."""

import re
from dataclasses import dataclass, field

from gistree.document import Document
from gistree.errors import InputError
from gistree.formats.assembly import Assembly, Part, relation_name
from gistree.formats.branches import branches, line_of

_ITEM = re.compile(
    r"""\s*+(?:
        \(\s*+ (?P<role>Root|Nucleus|Satellite) \b
      | \(\s*+ (?:span|leaf) [\s\d]++ \)
      | \(\s*+ rel2par\b (?P<relation>(?:[^()]|\([^()]*+\))*+) \)
      | \(\s*+ prom\b [^()]*+ \)
      | \(\s*+ text \s*+ _! (?P<text>.*?) _! \s*+ \) (?=\s*+\))
      | (?P<close>\))
      | //TT_ERR
    )""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
# The format has no escapes. Where the text itself holds "_!)", or ends in the paragraph mark "<P>",
# an invisible word joiner goes in on writing and comes out on reading.
_JOINER = "\u2060"
_TO_ESCAPE = re.compile(r"_(?=\u2060*+!\s*+\))|<(?=\u2060*+P>$)")
_ESCAPED = re.compile(r"(?<=_)\u2060(?=\u2060*+!\s*+\))|(?<=<)\u2060(?=\u2060*+P>$)")
_MAX_INDENT = 60


@dataclass
class _Open:
    nucleus: bool
    relation: str | None = None
    parts: list[Part] = field(default_factory=list)


def read_dis(text: str) -> Document:
    """Read a tree. The brackets decide its shape, whatever the `span` and `leaf` numbers say."""
    assembly = Assembly()
    segments: list[str] = []
    stack = [_Open(True)]
    position, end = 0, len(text.rstrip())
    while position < end:
        item = _ITEM.match(text, position)
        if item is None or (len(stack) == 1 and item.lastgroup not in ("role", None)):
            rest = text[position:].lstrip()
            line = text.count("\n", 0, len(text) - len(rest)) + 1
            raise InputError(f"line {line} is not in the .dis format, at {rest[:30]!r}")
        position = item.end()
        if item.lastgroup == "role":
            stack.append(_Open(item["role"].lower() != "satellite"))
        elif item.lastgroup == "relation":
            stack[-1].relation = relation_name(item["relation"])
        elif item.lastgroup == "text":
            stack[-1].parts.append(Part(len(segments), len(segments) + 1))
            words = item["text"].strip()
            if words.endswith("<P>"):
                words = words.removesuffix("<P>") + "\n\n"
            segments.append(_ESCAPED.sub("", words))
        elif item.lastgroup == "close":
            node = stack.pop()
            if not node.parts:
                line = text.count("\n", 0, position) + 1
                raise InputError(f"the node that ends on line {line} has no text and no children")
            whole = assembly.join(node.parts)
            stack[-1].parts.append(Part(whole.start, whole.end, node.nucleus, node.relation))
    if len(stack) > 1:
        raise InputError("it ends before its brackets are closed")
    return assembly.document(segments, stack[0].parts)


def write_dis(document: Document) -> str:
    """Write a binary tree."""
    lines: list[str] = []
    unclosed: list[tuple[int, str]] = []
    for branch in branches(document, binary=True):
        indent = "  " * min(branch.depth, _MAX_INDENT)
        role = "Root" if branch.parent is None else "Nucleus" if branch.nucleus else "Satellite"
        link = "" if branch.parent is None else f" (rel2par {_balanced(branch.relation or 'span')})"
        if not branch.is_edu:
            lines.append(f"{indent}( {role} (span {branch.start + 1} {branch.end}){link}\n")
            unclosed.append((branch.end, f"{indent})\n"))
            continue
        words = _TO_ESCAPE.sub(rf"\g<0>{_JOINER}", line_of(document, document.edus[branch.start]))
        lines.append(f"{indent}( {role} (leaf {branch.end}){link} (text _!{words}_!) )\n")
        while unclosed and unclosed[-1][0] == branch.end:
            lines.append(unclosed.pop()[1])
    return "".join(lines)


def _balanced(relation: str) -> str:
    if not re.fullmatch(r"(?:[^()]|\([^()]*+\))*+", relation):
        raise InputError(f"the brackets in the relation {relation!r} cannot be written to a .dis file")
    return relation
