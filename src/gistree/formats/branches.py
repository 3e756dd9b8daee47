"""What the writers of trees share: every constituent in reading order, with its role."""

import re
from typing import NamedTuple

from gistree.document import Document, Node, Span
from gistree.formats.assembly import UNLABELLED

# XML cannot hold these, and a terminal would obey some of them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class Branch(NamedTuple):
    """A constituent over EDUs [start, end)."""

    start: int
    end: int
    depth: int
    parent: int | None
    """Index of the branch above, or None for the root."""
    nucleus: bool
    relation: str | None
    """None for the root and for the sole nucleus of a relation."""

    @property
    def is_edu(self) -> bool:
        return self.end - self.start == 1

    @property
    def numbers(self) -> str:
        """The EDUs as people count them: "3" or "3–7"."""
        return str(self.end) if self.is_edu else f"{self.start + 1}–{self.end}"


def branches(document: Document, *, binary: bool = False) -> list[Branch]:
    """All constituents in pre-order. Unless `binary`, a right-branching run of nuclei is one node."""
    nodes = {(node.start, node.end): node for node in document.tree}
    result: list[Branch] = []
    stack = [Branch(0, len(document.edus), 0, None, True, None)] if document.edus else []
    while stack:
        branch = stack.pop()
        result.append(branch)
        if branch.is_edu:
            continue
        node = nodes[branch.start, branch.end]
        cuts = [node.start, node.split]
        while not binary and (rest := nodes.get((cuts[-1], node.end))) and _continues(node, rest):
            cuts.append(rest.split)
        cuts.append(node.end)
        for index in reversed(range(len(cuts) - 1)):
            nucleus = node.nuclearity != ("NS" if index else "SN")
            sole = nucleus and node.nuclearity in ("NS", "SN")
            relation = None if sole else printable(node.relation or UNLABELLED)
            stack.append(
                Branch(cuts[index], cuts[index + 1], branch.depth + 1, len(result) - 1, nucleus, relation)
            )
    return result


def _continues(node: Node, rest: Node) -> bool:
    return node.nuclearity == rest.nuclearity == "NN" and node.relation == rest.relation


def nuclei_of(tree: list[Branch]) -> dict[int, list[int]]:
    """For each inner branch, the indices of the nuclei directly below it."""
    nuclei: dict[int, list[int]] = {}
    for index, branch in enumerate(tree):
        if branch.nucleus and branch.parent is not None:
            nuclei.setdefault(branch.parent, []).append(index)
    return nuclei


def printable(text: str) -> str:
    """The text on one line, with no control characters."""
    return _UNPRINTABLE.sub("\ufffd", " ".join(text.split()))


def line_of(document: Document, span: Span) -> str:
    """The text of an EDU or sentence, fit to be written."""
    return printable(document.text_of(span))
