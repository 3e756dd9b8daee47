"""The `.rsd` format of GUM: a dependency between EDUs on each line."""

from itertools import groupby
from typing import NamedTuple

from gistree.document import Document
from gistree.errors import InputError
from gistree.formats.assembly import UNLABELLED, Assembly, Part, relation_name
from gistree.formats.branches import line_of, printable


class Dependency(NamedTuple):
    """How an EDU attaches to its head."""

    head: int
    """The head's number, counted from 1. It is 0 for a root."""
    order: int
    """Of the dependents of one head, the lowest attaches first."""
    relation: str
    """The name, with "_m" for a further nucleus and "_r" for a satellite."""


def dependencies(document: Document) -> list[Dependency]:
    """One dependency for each EDU. The first of several nuclei is the head of the next."""
    result = [Dependency(0, 0, "ROOT")] * len(document.edus)
    heads: dict[tuple[int, int], int] = {}
    attached = [0] * len(document.edus)
    for start, split, end, nuclearity, relation in reversed(document.tree):
        left, right = heads.pop((start, split), start), heads.pop((split, end), split)
        head, dependent = (right, left) if nuclearity == "SN" else (left, right)
        ending = "_r" if nuclearity in ("NS", "SN") else "_m"
        result[dependent] = Dependency(head + 1, attached[head], printable(relation or UNLABELLED) + ending)
        attached[head] += 1
        heads[start, end] = head
    return result


def write_rsd(document: Document) -> str:
    """Write a tree, with the order of attachment in the third column so that nothing is lost."""
    rows = enumerate(zip(document.edus, dependencies(document), strict=True), 1)
    return "".join(
        f"{number}\t{line_of(document, edu)}\t{order}\t_\t_\t_\t{head}\t{relation}\t_\t_\n"
        for number, (edu, (head, order, relation)) in rows
    )


def read_rsd(text: str) -> Document:
    """Read a tree. Where the order of attachment is not given, dependents on the right come first."""
    segments, rows = _read_rows(text)
    dependents: list[list[int]] = [[] for _ in range(len(rows) + 1)]
    for number, row in enumerate(rows, 1):
        if row.head > len(rows):
            raise InputError(f"EDU {number} has the head {row.head}, which does not exist")
        dependents[row.head].append(number)
    downwards = list(dependents[0])
    for number in downwards:
        downwards.extend(dependents[number])
    if len(downwards) < len(rows):
        raise InputError("its heads form a cycle")
    assembly = Assembly()
    extents: dict[int, Part] = {}
    for head in reversed(downwards):
        whole = Part(head - 1, head)
        keyed = [(n < head, rows[n - 1], n) for n in _attachments(head, dependents[head], rows)]
        # Neighbours with one order and one relation are the nuclei of an n-ary node.
        for (_, row), run in groupby(keyed, lambda item: item[:2]):
            nucleus = row.relation.endswith("_m")
            name = relation_name(row.relation[:-2] if nucleus else row.relation.removesuffix("_r"))
            parts = [extents[number]._replace(nucleus=nucleus, relation=name) for *_, number in run]
            whole = assembly.join([whole, *parts])
        extents[head] = whole
    return assembly.document(segments, [extents[root] for root in dependents[0]])


def _attachments(head: int, dependents: list[int], rows: list[Dependency]) -> list[int]:
    """The dependents from the nearest outwards, with the two sides interleaved by their order."""
    left = [number for number in dependents if number < head]
    right = [number for number in reversed(dependents) if number > head]
    result: list[int] = []
    while left and right:
        result.append((left if rows[left[-1] - 1].order < rows[right[-1] - 1].order else right).pop())
    return result + (left or right)[::-1]


def _read_rows(text: str) -> tuple[list[str], list[Dependency]]:
    segments: list[str] = []
    rows: list[Dependency] = []
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip() or line.startswith("#"):
            continue
        columns = line.split("\t")
        if len(columns) < 8:
            raise InputError(
                f"line {number} has {len(columns)} tab-separated columns, and .rsd needs 8 or more"
            )
        if columns[0].strip() != str(len(rows) + 1):
            raise InputError(f"line {number} should be EDU {len(rows) + 1}, not {columns[0][:20]!r}")
        head = _number(columns[6])
        if head is None:
            raise InputError(f"line {number} has the head {columns[6][:20]!r}, which is not an EDU's number")
        segments.append(columns[1])
        rows.append(Dependency(head, _number(columns[2]) or 0, columns[7].strip()))
    return segments, rows


def _number(column: str) -> int | None:
    return int(column) if column.strip().isdecimal() and len(column) < 10 else None
