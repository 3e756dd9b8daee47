"""What the readers of tree files share: n-ary nodes made binary, and segments made a Document."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from gistree.document import Block, Document, Node, Source, Span
from gistree.errors import InputError
from gistree.readers.text import read_text

UNLABELLED = "unlabelled"

_SENTENCE_END = re.compile(r"[.!?…。！？؟।][\s\"'”“’«»)\]）」』]*$")


class Part(NamedTuple):
    """EDUs [start, end) in the role that they play under their parent."""

    start: int
    end: int
    nucleus: bool = True
    relation: str | None = None


def relation_name(written: str) -> str | None:
    """The relation as the file spells it, or None for a placeholder."""
    name = " ".join(written.split())
    return None if name.lower() in ("", "span", UNLABELLED) else name


class Assembly:
    """A binary tree, built from the leaves up."""

    def __init__(self) -> None:
        self.nodes: list[Node] = []

    def join(self, siblings: Iterable[Part]) -> Part:
        """Join one or more siblings, branching to the right wherever their roles allow it."""
        parts = sorted(siblings, key=lambda part: part.start)
        for left, right in pairwise(parts):
            if left.end != right.start:
                raise InputError(
                    f"its relations cross: EDUs {left.end} and {right.start + 1} are joined, "
                    "but the EDUs between them are attached elsewhere"
                )
        if not any(part.nucleus for part in parts):
            parts = [part._replace(nucleus=True) for part in parts]
        positions = [index for index, part in enumerate(parts) if part.nucleus]
        first, last = positions[0], positions[-1]
        nuclei: list[Part] = []
        for part in parts[first : last + 1]:
            nuclei.append(part if part.nucleus else self._pair(nuclei.pop(), part))
        whole = nuclei.pop()
        for part in reversed(nuclei):
            whole = self._pair(part, whole)
        for part in parts[last + 1 :]:
            whole = self._pair(whole, part)
        for part in reversed(parts[:first]):
            whole = self._pair(part, whole)
        return Part(whole.start, whole.end)

    def _pair(self, left: Part, right: Part) -> Part:
        node = Node(left.start, right.start, right.end)
        if not right.nucleus:
            node = node._replace(nuclearity="NS", relation=right.relation)
        elif not left.nucleus:
            node = node._replace(nuclearity="SN", relation=left.relation)
        elif relation := left.relation or right.relation:
            node = node._replace(nuclearity="NN", relation=relation)
        self.nodes.append(node)
        return Part(left.start, right.end, True, (left if left.nucleus else right).relation)

    def document(self, segments: Sequence[str], roots: Sequence[Part]) -> Document:
        """The finished document. A blank line at the edge of a segment starts a paragraph."""
        if roots:
            self.join(Part(root.start, root.end) for root in roots)
        # Annotators leave blank segments behind. They go, with the nodes that attach them.
        kept = list(accumulate((bool(segment.strip()) for segment in segments), initial=0))
        nodes = [
            Node(kept[n.start], kept[n.split], kept[n.end], n.nuclearity, n.relation) for n in self.nodes
        ]
        tree = sorted((n for n in nodes if n.start < n.split < n.end), key=lambda n: (n.start, -n.end))
        source, edus = _lay_out(segments)
        return Document(source, sentences_by_punctuation(source, edus), edus, tuple(tree))


def _lay_out(segments: Sequence[str]) -> tuple[Source, tuple[Span, ...]]:
    pieces: list[str] = []
    edus: list[Span] = []
    blocks: list[Block] = []
    new_paragraph = True
    for segment in segments:
        words = segment.strip()
        before, _, after = segment.partition(words) if words else (segment, "", "")
        new_paragraph |= before.count("\n") > 1
        if not words:
            continue
        gap = "" if not edus else "\n\n" if new_paragraph else " "
        start = (edus[-1].end if edus else 0) + len(gap)
        pieces += gap, words
        edus.append(Span(start, start + len(words)))
        blocks.append(Block(start if new_paragraph else blocks.pop().start, edus[-1].end, "paragraph"))
        new_paragraph = after.count("\n") > 1
    text = "".join(pieces)
    return Source(text, tuple(_with_kind(text, block) for block in blocks)), tuple(edus)


def _with_kind(text: str, block: Block) -> Block:
    """A paragraph is a heading or an item if it would be one in plain text."""
    read = read_text(text[block.start : block.end]).blocks if block.end - block.start < 500 else ()
    return block._replace(kind=read[0].kind) if len(read) == 1 else block


def sentences_by_punctuation(source: Source, edus: Sequence[Span]) -> tuple[Span, ...]:
    """Tree files mark no sentences, so one ends where an EDU ends a paragraph or has a final stop."""
    block_ends = {block.end for block in source.blocks}
    sentences: list[Span] = []
    finished = True
    for start, end in edus:
        sentences.append(Span(start if finished else sentences.pop().start, end))
        finished = end in block_ends or bool(_SENTENCE_END.search(source.text, max(start, end - 12), end))
    return tuple(sentences)
