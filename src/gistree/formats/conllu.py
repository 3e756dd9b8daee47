"""CoNLL-U, with the first word of each EDU marked as in GUM and in the DISRPT shared tasks."""

from bisect import bisect_right

from gistree.document import Document, Span
from gistree.formats.branches import line_of
from gistree.formats.rsd import dependencies
from gistree.network.tokens import tokenize


def write_conllu(document: Document) -> str:
    """Write the words and EDUs. A document that has no syntax gets "_" in those columns."""
    text = document.text
    words = [Span(token.start, token.end) for token in document.tokens]
    words = words or [word for edu in document.edus for word in tokenize(text, *edu)]
    ends = [word.end for word in words]
    marks: dict[int, list[str]] = {}
    for number, (edu, link) in enumerate(zip(document.edus, dependencies(document), strict=True), 1):
        name = link.relation.removesuffix("_r").replace("|", "/").replace(" ", "_")
        label = f"{name}:{number}->{link.head}" if link.head else f"ROOT:{number}"
        marks[bisect_right(ends, edu.start)] = [f"Discourse={label}:{link.order}", "Seg=B-seg"]
    block_starts = [block.start for block in document.blocks]
    block = None
    lines: list[str] = []
    for number, sentence in enumerate(document.sentences, 1):
        first, last = bisect_right(ends, sentence.start), bisect_right(ends, sentence.end)
        if first == last:
            continue
        if block != (block := bisect_right(block_starts, sentence.start)):
            lines.append("# newpar")
        lines += f"# sent_id = {number}", f"# text = {line_of(document, sentence)}"
        for index in range(first, last):
            joined = index + 1 < len(words) and words[index + 1].start == ends[index]
            notes = "|".join(marks.get(index, []) + ["SpaceAfter=No"] * joined) or "_"
            form = line_of(document, words[index])
            lines.append(f"{index - first + 1}\t{form}\t_\t{_syntax(document, index, first)}\t_\t{notes}")
        lines.append("")
    return "".join(f"{line}\n" for line in lines)


def _syntax(document: Document, index: int, first: int) -> str:
    if not document.tokens:
        return "_\t_\t_\t_\t_"
    token = document.tokens[index]
    head = 0 if token.head < 0 else token.head - first + 1
    return f"{token.pos}\t{token.tag or '_'}\t_\t{head}\t{token.relation}"
