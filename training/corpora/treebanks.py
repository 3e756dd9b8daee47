"""GUM and UD English EWT, as documents over plain text: no markup but blank lines."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from gistree.document import Document, Mention, Span, Token
from gistree.formats.dis import read_dis
from gistree.readers.text import read_text
from training.corpora.example import ALL_LAYERS, OTHER, Example

_BRACKET = re.compile(r"\((\d+)[^()|]*(\))?|(\d+)\)")


def read_gum(data: Path, split: str) -> list[Example]:
    """The documents of a split that have their text, with every layer."""
    folder = data / "treebanks" / "gum"
    section = (folder / "splits.md").read_text(encoding="utf-8").split(f"## {split}\n")[1].split("##")[0]
    return [_gum_example(folder, name) for name in re.findall(r"GUM_\w+", section) if "_reddit_" not in name]


def read_ewt(data: Path, split: str, size: int = 700) -> list[Example]:
    """Passages of about `size` tokens, with sentences and syntax."""
    content = (data / "treebanks" / "ud_ewt" / f"en_ewt-ud-{split}.conllu").read_text(encoding="utf-8")
    passages: list[list[str]] = [[]]
    length = 0
    for sentence in content.strip().split("\n\n"):
        if length > size and ("# newpar" in sentence or length > 1.5 * size):
            passages.append([])
            length = 0
        passages[-1].append(sentence)
        length += len(re.findall(r"(?m)^\d+\t", sentence))
    return [
        Example(f"ewt-{number}", _document(passage)[0], frozenset({"sentences", "syntax"}))
        for number, passage in enumerate(passages)
    ]


def _gum_example(folder: Path, name: str) -> Example:
    content = (folder / "dep" / f"{name}.conllu").read_text(encoding="utf-8")
    document, notes = _document(content.strip().split("\n\n"))
    tokens = document.tokens
    firsts = [index for index, note in enumerate(notes) if "Discourse" in note]
    ends = [*firsts[1:], len(tokens)]
    mentions = sorted(_mentions(tokens, notes), key=lambda mention: mention.head)
    entities = {mention.head: mention.entity for mention in mentions}
    return Example(
        name,
        replace(
            document,
            edus=tuple(Span(tokens[a].start, tokens[b - 1].end) for a, b in zip(firsts, ends, strict=True)),
            tree=read_dis((folder / "rst" / "lisp_binary" / f"{name}.dis").read_text(encoding="utf-8")).tree,
            mentions=tuple(mentions),
        ),
        ALL_LAYERS,
        tuple(entities.get(index, OTHER) for index in range(len(tokens))),
        tuple(re.findall(r"(?m)^# meta::summary\d = \([^)]*\) (.*)", content)),
    )


def _document(sentences: list[str]) -> tuple[Document, list[dict[str, str]]]:
    """The text and syntax of CoNLL-U sentences, and each token's last column."""
    text = ""
    tokens: list[Token] = []
    spans, notes = [], []
    for sentence in sentences:
        if text:
            text += "\n\n" if re.search(r"(?m)^# new(par|doc)", sentence) else " "
        first, cursor = len(tokens), len(text)
        text += re.findall(r"(?m)^# text = (.*)", sentence)[0]
        for row in re.findall(r"(?m)^\d+\t.*", sentence):
            _, form, _, pos, tag, _, head, relation, _, note = row.split("\t")
            start = text.index(form, cursor)
            cursor = start + len(form)
            tokens.append(
                Token(start, cursor, pos, tag, first + int(head) - 1 if int(head) else -1, relation)
            )
            notes.append(dict(item.partition("=")[::2] for item in note.split("|")))
        spans.append(Span(tokens[first].start, cursor))
    return Document(read_text(text), tuple(spans), (), (), tuple(tokens)), notes


def bracketed(columns: list[str]) -> Iterator[tuple[int, int, int]]:
    """(first token, end, entity) of each mention in a column of brackets such as "(3(4)"."""
    opened: dict[str, list[int]] = defaultdict(list)
    for index, column in enumerate(columns):
        for opening, at_once, closing in _BRACKET.findall(column):
            if opening:
                opened[opening].append(index)
            if at_once or closing:
                yield opened[opening or closing].pop(), index + 1, int(opening or closing)


def _mentions(tokens: tuple[Token, ...], notes: list[dict[str, str]]) -> Iterator[Mention]:
    taken: set[int] = set()
    spans = bracketed([note.get("Entity", "") for note in notes])
    for first, end, entity in sorted(spans, key=lambda span: span[1] - span[0]):
        inside = range(first, end)
        outward = [index for index in inside if tokens[index].head not in inside]
        head = next((index for index in outward if tokens[index].pos != "PUNCT"), outward[0])
        if head in taken:
            # "A and B" has the head of "A", so the conjunction stands for the pair.
            joins = (i for i in inside if tokens[i].relation == "cc" and tokens[tokens[i].head].head == head)
            head = next(joins, head)
        if head not in taken:
            taken.add(head)
            yield Mention(tokens[first].start, tokens[end - 1].end, head, entity)
