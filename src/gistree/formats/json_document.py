"""gistree's own JSON: `Document.to_dict` and its inverse."""

import json
import math
from collections.abc import Sequence
from typing import Any, get_args

from gistree.document import (
    FORMAT_VERSION,
    Block,
    BlockKind,
    Document,
    Link,
    Mention,
    Node,
    Nuclearity,
    Pronoun,
    Source,
    Span,
    Token,
)
from gistree.errors import InputError


def write_json(document: Document) -> str:
    """Write the whole analysis."""
    return json.dumps(document.to_dict(), ensure_ascii=False) + "\n"


def read_json(text: str) -> Document:
    """Read the whole analysis back, and check that its parts agree with each other."""
    try:
        values = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid JSON: {error}") from None
    if not isinstance(values, dict) or "edus" not in values:
        raise InputError("not the JSON of a parsed document: it has no EDUs")
    if values.get("version") != FORMAT_VERSION:
        raise InputError(f"has format version {values.get('version')!r}, and only {FORMAT_VERSION} is read")
    try:
        document = _document(values)
    except KeyError as error:
        raise InputError(f"the field {error} is missing") from None
    except (TypeError, ValueError) as error:
        raise InputError(f"a field has the wrong shape: {error}") from None
    _check_nesting(document)
    _check_tree(document)
    _check_syntax(document)
    return document


def _document(values: dict[str, Any]) -> Document:
    text = _string(values["text"])
    tokens, mentions = values["tokens"], values.get("mentions", [])

    def span(pair: Any) -> Span:
        start, end = (_index(offset, len(text) + 1) for offset in pair)
        if start >= end:
            raise ValueError(f"the span {pair} is empty")
        return Span(start, end)

    def link(pair: Any) -> Link:
        mention, probability = pair
        return Link(_index(mention, len(mentions)), _real(probability))

    def token(row: dict[str, Any]) -> Token:
        head = -1 if row["head"] == -1 else _index(row["head"], len(tokens))
        scores = (_real(row.get(name, default)) for name, default in Token._field_defaults.items())
        pos, tag, relation = _string(row["pos"]), _string(row.get("tag", "")), _string(row["relation"])
        return Token(*span(row["span"]), pos, tag, head, relation, *scores)

    def node(row: dict[str, Any]) -> Node:
        start, split, end = (_index(row[name], len(values["edus"]) + 1) for name in Node._fields[:3])
        nuclearity = _choice(row["nuclearity"], (*get_args(Nuclearity), None))
        return Node(
            start, split, end, nuclearity, None if row["relation"] is None else _string(row["relation"])
        )

    blocks = tuple(
        Block(*span(row["span"]), _choice(row["kind"], get_args(BlockKind))) for row in values["blocks"]
    )
    return Document(
        Source(text, blocks, tuple(_index(page, len(text) + 1) for page in values.get("pages", ()))),
        sentences=tuple(map(span, values["sentences"])),
        edus=tuple(map(span, values["edus"])),
        tree=tuple(sorted(map(node, values["tree"]), key=lambda node: (node.start, -node.end))),
        tokens=tuple(map(token, tokens)),
        mentions=tuple(
            Mention(*span(row["span"]), _index(row["head"], len(tokens)), _index(row["entity"], 2**31))
            for row in mentions
        ),
        pronouns=tuple(
            Pronoun(
                span(row["span"]),
                None if row["antecedent"] is None else span(row["antecedent"]),
                _real(row["probability"]),
                _index(row["mention"], len(mentions)),
                tuple(map(link, row["candidates"])),
                None if row["name"] is None else link(row["name"]),
            )
            for row in values["pronouns"]
        ),
        salience=tuple(map(_real, values.get("salience", ()))),
    )


def _string(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{value!r:.30} is not a string")
    return value


def _index(value: Any, limit: int) -> int:
    if type(value) is not int or not 0 <= value < limit:
        raise ValueError(f"{value!r:.30} is not an index below {limit}")
    return value


def _real(value: Any) -> float:
    if type(value) not in (int, float) or not -math.inf < value < 2**31:
        raise ValueError(f"{value!r:.30} is not a score")
    return float(value)


def _choice(value: Any, choices: tuple[Any, ...]) -> Any:
    if value not in choices:
        raise ValueError(f"{value!r:.30} is not one of {choices}")
    return value


def _check_nesting(document: Document) -> None:
    layers: list[tuple[str, Sequence[Span | Block | Token], Sequence[Span | Block]]] = [
        ("blocks", document.blocks, [Span(0, len(document.text))]),
        ("sentences", document.sentences, document.blocks),
        ("EDUs", document.edus, document.sentences),
        ("tokens", document.tokens, document.blocks),
    ]
    for name, inner, outer in layers:
        index = reached = 0
        for part in inner:
            while index < len(outer) and outer[index].end < part.end:
                index += 1
            if index == len(outer) or part.start < max(reached, outer[index].start):
                raise InputError(f"its {name} are out of order, or not nested, at offset {part.start}")
            reached = part.end
    if len(document.salience) not in (0, len(document.sentences)):
        raise InputError("its salience does not have one value for each sentence")


def _check_tree(document: Document) -> None:
    expected = [(0, len(document.edus))] if len(document.edus) > 1 else []
    for start, split, end, *_ in document.tree:
        if not expected or expected.pop() != (start, end) or not start < split < end:
            raise InputError(f"its tree is not a binary tree over the EDUs, at the node {start}-{end}")
        expected += [(a, b) for a, b in ((split, end), (start, split)) if b - a > 1]
    if expected:
        raise InputError("its tree has no node for EDUs {}-{}".format(*expected[-1]))


def _check_syntax(document: Document) -> None:
    dependents: dict[int, list[int]] = {}
    for index, token in enumerate(document.tokens):
        dependents.setdefault(token.head, []).append(index)
    downwards = [-1]
    for index in downwards:
        downwards += dependents.get(index, ())
    if len(downwards) <= len(document.tokens):
        raise InputError("the heads of its tokens form a cycle")
