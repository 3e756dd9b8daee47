"""Word files: the body as it reads with every tracked change accepted."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import groupby
from typing import Literal

from lxml import etree
from lxml.etree import _Element as Element

from gistree.document import BlockKind, Source
from gistree.errors import InputError
from gistree.readers import limits
from gistree.readers.prose import Passage, assemble, is_layout_table, superscript
from gistree.readers.text import LIST_MARKER

Role = BlockKind | Literal["not prose"]

_NOT_PROSE_STYLE = re.compile(
    r"toc |index |table of |caption|bibliography|header$|footer$|.*preformatted|(?:source )?code(?: ?block)?$"
)
_HEADING_STYLE = re.compile(r"heading \d|title$|subtitle$")
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_BOLD_HEADING = re.compile(r".{0,100}[^.!?,;]")


def read_docx(data: bytes) -> Source:
    """The body of a .docx file. Headers, footers, notes and comments are in other parts, and are not read."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            document = _part(archive, r"word/document\d*\.xml")
            styles = _part(archive, r"word/styles\d*\.xml")
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError):
        raise InputError("corrupt, or not a Word file") from None
    except RuntimeError:
        raise InputError("encrypted: save a copy without the password") from None
    if document is None:
        raise InputError("a zip archive but not a Word file: save it as .docx, PDF, HTML or text")
    _prune(document)
    return assemble(_passages(document, {} if styles is None else _style_roles(styles)))


def _part(archive: zipfile.ZipFile, pattern: str) -> Element | None:
    entry = next((entry for entry in archive.infolist() if re.fullmatch(pattern, entry.filename)), None)
    if entry is None:
        return None
    limits.check(entry.file_size, limits.UNPACKED_BYTES, "bytes of unpacked XML")
    with archive.open(entry) as stream:
        xml = stream.read(entry.file_size)
    limits.check(xml.count(b"<"), limits.TAGS, "tags")
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(xml, parser)
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg:
            limits.check(limits.NESTING + 1, limits.NESTING, "levels of nesting")
        raise InputError(f"corrupt Word file: {error.msg}") from None
    if root.getroottree().docinfo.doctype:
        raise InputError("corrupt Word file: it has a DTD")
    return root


def _value(element: Element | None, name: str = "val") -> str:
    """An attribute, whichever of Word's two namespaces (transitional or strict) the file uses."""
    attributes = [] if element is None else element.items()
    return next((value for key, value in attributes if str(key).endswith("}" + name)), "")


def _is_on(switch: Element | None) -> bool:
    return switch is not None and _value(switch) not in ("0", "false", "off")


def _prune(document: Element) -> None:
    """Empty what is deleted, hidden or repeated for old readers, and tables of data or of contents."""
    unwanted = list(document.iter("{*}del", "{*}moveFrom", "{*}Fallback", "{*}rt"))
    for switch in document.iter("{*}vanish", "{*}strike", "{*}dstrike"):
        if _is_on(switch):
            unwanted += [run for run in list(switch.iterancestors())[1:2] if str(run.tag).endswith("}r")]
    for gallery in document.iter("{*}docPartGallery"):
        if _value(gallery) in ("Table of Contents", "Bibliographies"):
            unwanted += list(gallery.iterancestors("{*}sdt"))[:1]
    for table in document.iter("{*}tbl"):
        cells = table.findall("{*}tr/{*}tc")
        if not is_layout_table([sum(len(text.text or "") for text in cell.iter("{*}t")) for cell in cells]):
            unwanted.append(table)
    for element in unwanted:
        element.clear()


def _style_roles(styles: Element) -> dict[str, Role]:
    """Styles are known by name, since their ids change with Word's language."""
    own: dict[str, Role] = {}
    parents: dict[str, str] = {}
    for style in styles.iter("{*}style"):
        key, name = _value(style, "styleId"), _value(style.find("{*}name")).lower()
        parents[key] = _value(style.find("{*}basedOn"))
        if _NOT_PROSE_STYLE.match(name):
            own[key] = "not prose"
        elif _HEADING_STYLE.match(name):
            own[key] = "heading"
        elif role := _role(style):
            own[key] = role
    for _ in range(10):
        own = {key: own[parent] for key, parent in parents.items() if parent in own} | own
    return own


def _role(holder: Element) -> Role | None:
    """What the properties of a paragraph or a style say that it is."""
    if level := _value(holder.find("{*}pPr/{*}outlineLvl")):
        return "paragraph" if level == "9" else "heading"
    if numbering := _value(holder.find("{*}pPr/{*}numPr/{*}numId")):
        return "paragraph" if numbering == "0" else "item"
    return None


def _passages(document: Element, roles: dict[str, Role]) -> Iterator[Passage]:
    carried: list[str] = []
    for paragraph in document.iter("{*}p"):
        # A text box nests its paragraphs in this one's runs. They get their own turn.
        runs = [run for run in paragraph.iter("{*}r") if next(run.iterancestors("{*}p")) is paragraph]
        carried.append(_text(runs))
        if paragraph.find("{*}pPr/{*}rPr/{*}del") is not None:
            continue
        text, carried = "".join(carried).strip(), []
        style = _value(paragraph.find("{*}pPr/{*}pStyle"))
        role = roles.get(style, "heading" if style.startswith("Heading") else "paragraph")
        if role in ("paragraph", "item"):
            role = _role(paragraph) or role
        if role == "paragraph":
            role = _typed_kind(text, runs)
        if role != "not prose":
            yield Passage(text, role)
    yield Passage("".join(carried), "paragraph")


def _typed_kind(text: str, runs: list[Element]) -> BlockKind:
    """Many authors make headings with bold type and lists with typed markers."""
    if _BOLD_HEADING.fullmatch(text) and all(
        _is_on(run.find("{*}rPr/{*}b")) for run in runs if _run_text(run)
    ):
        return "heading"
    return "item" if LIST_MARKER.match(text) else "paragraph"


def _text(runs: list[Element]) -> str:
    texts = [""]
    for raised, group in groupby(runs, lambda run: _value(run.find("{*}rPr/{*}vertAlign")) == "superscript"):
        text = "".join(map(_run_text, group))
        texts.append(superscript(texts[-1], text) if raised else text)
    return "".join(texts)


def _run_text(run: Element) -> str:
    names = ((child, str(child.tag).rpartition("}")[2]) for child in run)
    return "".join((child.text or "") if name == "t" else _CHARACTERS.get(name, "") for child, name in names)
