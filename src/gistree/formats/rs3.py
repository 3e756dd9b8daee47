"""The XML of RSTTool and rstWeb: `.rs3`, and the primary tree of `.rs4`."""

import codecs
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from html import escape
from xml.parsers import expat

from gistree.document import Document
from gistree.errors import InputError
from gistree.formats.assembly import Assembly, Part, relation_name
from gistree.formats.branches import branches, line_of, nuclei_of

_DECLARATION = re.compile(rb"""\s*<\?xml[^>]{0,80}?encoding\s*=\s*["']([\w.:-]+)""")


def declared_encoding(data: bytes) -> str | None:
    """The encoding that an XML file states, by its byte order mark or its declaration."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    declaration = _DECLARATION.match(data)
    return declaration[1].decode() if declaration else None


@dataclass
class _Element:
    parent: str
    relation: str
    edu: int | None
    children: list["_Element"] = field(default_factory=list)
    extent: Part | None = None
    """The EDUs of the element and its satellites, once joined. An empty group has none."""


class _File:
    """The relations, segments and groups of a file. Expat streams it, so depth costs no stack."""

    def __init__(self, text: str) -> None:
        self.elements: dict[str, _Element] = {}
        self.types: defaultdict[str, set[str]] = defaultdict(set)
        self.segments: list[list[str]] = []
        self._in_segment = False
        self._started = False
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._open
        parser.EndElementHandler = self._close
        parser.CharacterDataHandler = self._read
        parser.EntityDeclHandler = parser.SkippedEntityHandler = self._refuse_entity
        try:
            parser.Parse(text.lstrip(), True)
        except expat.ExpatError as error:
            raise InputError(f"not well-formed XML: {error}") from None

    def _open(self, tag: str, attributes: dict[str, str]) -> None:
        if not self._started and tag != "rst":
            raise InputError(f"not an RST file: it starts with <{tag}>, not <rst>")
        self._started = True
        if tag == "rel":
            self.types[attributes.get("name", "").lower()].add(attributes.get("type", "").lower())
        elif tag in ("segment", "group"):
            name = attributes.get("id")
            if not name:
                raise InputError(f"a <{tag}> has no id")
            parent, relation = attributes.get("parent", ""), attributes.get("relname", "")
            if self.elements.get(name) == _Element(parent, relation, None) and tag == "group":
                return  # RSTTool sometimes saves a group twice.
            if name in self.elements:
                raise InputError(f"two elements have the id {name!r}")
            self._in_segment = tag == "segment"
            edu = len(self.segments) if self._in_segment else None
            self.elements[name] = _Element(parent, relation, edu)
            if self._in_segment:
                self.segments.append([])

    def _close(self, tag: str) -> None:
        self._in_segment &= tag != "segment"

    def _read(self, text: str) -> None:
        if self._in_segment:
            self.segments[-1].append(text)

    def _refuse_entity(self, name: str, *_: object) -> None:
        raise InputError(f"uses the XML entity {name!r}, and entities are never expanded")


def read_rs3(text: str) -> Document:
    """Read a tree. Secondary edges and signals are left out."""
    file = _File(text)
    roots = [element for element in file.elements.values() if not element.parent]
    for name, element in file.elements.items():
        if element.parent in file.elements:
            file.elements[element.parent].children.append(element)
        elif element.parent:
            raise InputError(f"element {name!r} has the parent {element.parent!r}, which does not exist")
    downwards = list(roots)
    for element in downwards:
        downwards.extend(element.children)
    if len(downwards) < len(file.elements):
        raise InputError("its parent links form a cycle")
    assembly = Assembly()
    for element in reversed(downwards):
        if parts := _parts(element, file.types):
            element.extent = assembly.join(parts)
    segments = ["".join(pieces) for pieces in file.segments]
    return assembly.document(segments, [root.extent for root in roots if root.extent])


def _parts(element: _Element, types: defaultdict[str, set[str]]) -> list[Part]:
    children = [(child.extent, child.relation) for child in element.children if child.extent]
    names = Counter(relation.lower() for _, relation in children)
    if element.edu is not None or names.keys() & {"span", ""}:
        nuclear = {"span", ""}
    else:
        # Files get a group's type wrong, and one name can be of both kinds, so the children decide.
        possible = [name for name, _ in names.most_common() if types[name] != {"rst"}]
        nuclear = {name for name in names if types[name] == {"multinuc"}} or set(possible[:1])
    parts = [
        Part(extent.start, extent.end, relation.lower() in nuclear, relation_name(relation))
        for extent, relation in children
    ]
    return parts if element.edu is None else [*parts, Part(element.edu, element.edu + 1)]


def write_rs3(document: Document) -> str:
    """Write a tree. As in RSTTool, a blank line at the start of a segment starts a paragraph."""
    tree = branches(document)
    nuclei = nuclei_of(tree)
    groups = [index for index, branch in enumerate(tree) if not branch.is_edu]
    ids = {index: branch.end for index, branch in enumerate(tree) if branch.is_edu}
    ids |= {index: number for number, index in enumerate(groups, len(ids) + 1)}
    relations = {(b.relation, "multinuc" if b.nucleus else "rst") for b in tree if b.relation}
    multinuclear = {name.lower() for name, kind in relations if kind == "multinuc"}
    links = [""] * len(tree)
    wrappers: list[str] = []
    for index, branch in enumerate(tree):
        if branch.parent is not None and branch.nucleus:
            links[index] = _link(ids[branch.parent], branch.relation)
    for index, branch in enumerate(tree):
        if branch.parent is not None and branch.relation and not branch.nucleus:
            nucleus = nuclei[branch.parent][0]
            target = ids[nucleus]
            if branch.relation.lower() in multinuclear and len(nuclei.get(nucleus, ())) > 1:
                # Attached straight to a multinuclear group, this satellite would read as one more nucleus.
                target = len(tree) + len(wrappers) + 1
                wrappers.append(f'<group id="{target}" type="span"{links[nucleus]}/>')
                links[nucleus] = _link(target, None)
            links[index] = _link(target, branch.relation)
    body: list[str] = []
    blocks = iter(document.blocks)
    block_end = 0
    for index, branch in enumerate(tree):
        if branch.is_edu:
            edu = document.edus[branch.start]
            gap = "\n\n" if branch.start and edu.start >= block_end else ""
            while block_end <= edu.start:
                block_end = next(blocks).end
            words = escape(line_of(document, edu), quote=False)
            body.append(f'<segment id="{ids[index]}"{links[index]}>{gap}{words}</segment>')
    for index in groups:
        kind = "multinuc" if len(nuclei[index]) > 1 else "span"
        body.append(f'<group id="{ids[index]}" type="{kind}"{links[index]}/>')
    header = "".join(
        f'\t\t\t<rel name="{escape(name)}" type="{kind}"/>\n' for name, kind in sorted(relations)
    )
    elements = "".join(f"\t\t{line}\n" for line in body + wrappers)
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f"<rst>\n\t<header>\n\t\t<relations>\n{header}\t\t</relations>\n\t</header>\n"
        f"\t<body>\n{elements}\t</body>\n</rst>\n"
    )


def _link(parent: int, relation: str | None) -> str:
    return f' parent="{parent}" relname="{escape(relation or "span")}"'
