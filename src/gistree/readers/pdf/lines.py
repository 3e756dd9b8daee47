"""The lines of text on each page, with their places and type. The only user of PDFium."""

import ctypes
import math
import re
import threading
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby, pairwise
from statistics import median_low
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from gistree.errors import InputError
from gistree.readers import limits
from gistree.readers.pdf.scans import is_one_picture, shows_lines
from gistree.readers.prose import superscript
from gistree.readers.text import LIST_MARKER

_PDFIUM_LOCK = threading.Lock()

# PDFium ends a line with "\r\n", or with U+FFFE in place of a hyphen.
_FRAGMENT = re.compile(r"[^\s\ufffe][^\r\n\ufffe]*\ufffe?")
_MAYBE_RAISED = re.compile(r"[-−–]?\d+(?:[,–-]\d+)*|[*∗†‡]+")
_BOLD = re.compile(r"bold|black|demi|-medi|cmbx|sfbx", re.IGNORECASE)
_MONOSPACED = re.compile(r"mono(?!type)|courier|consol|menlo|cmtt|sftt|nimbusmon", re.IGNORECASE)
_UNREADABLE = re.compile("[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_SYMBOL_BULLET = re.compile("^[\ue000-\uf8ff●○■□➢✓]\\s*")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
# Fonts from TeX that lack a Unicode map give these codes for their ligatures.
_TEX_LIGATURES = {"↵": "ff", "\x0b": "ff", "\x0c": "fi", "\x0e": "ffi", "\x0f": "ffl"} | dict(
    zip("\x1b\x1c\x1d\x1e\x1f", ("ff", "fi", "fl", "ffi", "ffl"), strict=True)
)
_TEX_LIGATURE = re.compile(f"(?<=[a-z])[{''.join(_TEX_LIGATURES)}]|[{''.join(_TEX_LIGATURES)}](?=[a-z])")
_ACCENTS = dict(zip("´¨ˆ˜ˇ˘", "\u0301\u0308\u0302\u0303\u030c\u0306", strict=True))
_LOOSE_ACCENT = re.compile(f"(?<=\\w)([{''.join(_ACCENTS)}])([aeiouncz])")
_CELL_GAP = 1.7
_SCAN_CHARACTERS = 100


class Line(NamedTuple):
    """Text on one baseline. Lengths are in points, and `baseline` grows up the page."""

    text: str
    page: int
    left: float
    right: float
    baseline: float
    size: float
    bold: bool = False
    monospaced: bool = False
    cell: int = 0
    """How many wide gaps lie before it on its baseline, as in a table."""


class Page(NamedTuple):
    """Lines in the order they were drawn, which is nearly always reading order."""

    lines: list[Line]
    bottom: float
    top: float


def read_pages(data: bytes) -> list[Page]:
    """Every page's lines, or an InputError that says why there are none."""
    pages: list[Page] = []
    scans = characters = 0
    try:
        with _PDFIUM_LOCK, closing(pdfium.PdfDocument(data)) as document:
            limits.check(len(document), limits.PDF_PAGES, "pages")
            for number in range(len(document)):
                with closing(document[number]) as page, closing(page.get_textpage()) as layer:
                    characters += layer.count_chars()
                    limits.check(characters, limits.CHARACTERS, "characters")
                    if layer.count_chars() < _SCAN_CHARACTERS and is_one_picture(page):
                        scans += 1
                        if shows_lines(page):
                            raise InputError(
                                f"page {number + 1} is scanned, and has no text layer: run OCR on it first"
                            )
                    pages.append(_TextLayer(layer, number).page(page.get_bbox()))
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError("the PDF is encrypted: save a copy without the password") from None
        raise InputError("corrupt, or not a PDF") from None
    text = "".join(line.text for page in pages for line in page.lines)
    if not text or scans > len(pages) / 2:
        where = f" on {scans} of its {len(pages)} pages" if text else ""
        raise InputError(f"the PDF has no text layer{where}: if it is scanned, run OCR on it first")
    if text.count("\ufffd") > len(text) / 5:
        raise InputError("the PDF's fonts do not say which letters they draw: run OCR on it first")
    return pages


class _TextLayer:
    """One page's characters. Each question to PDFium is a foreign call, so only a few a line are asked."""

    def __init__(self, layer: pdfium.PdfTextPage, number: int) -> None:
        self.layer = layer.raw
        self.number = number
        self.text: str = layer.get_text_range()
        if len(self.text) != layer.count_chars():
            codes = (raw.FPDFText_GetUnicode(self.layer, index) for index in range(layer.count_chars()))
            self.text = "".join("\ufffe" if code == 2 else chr(min(code, 0x10FFFF)) for code in codes)
        self.text = re.sub("\ufffe", self._hyphen_or_unknown, self.text)
        self.angle = 0

    def page(self, box: tuple[float, float, float, float]) -> Page:
        """Only text that runs the page's main way is read, which leaves out stamps and watermarks."""
        fragments = [(self._angle(match.start()), match) for match in _FRAGMENT.finditer(self.text)]
        amounts: Counter[int] = Counter()
        for angle, match in fragments:
            amounts[angle] += len(match[0])
        self.angle = max(amounts, key=amounts.__getitem__, default=0)
        spans = [(m.start(), m.start() + len(m[0].rstrip())) for angle, m in fragments if angle == self.angle]
        lines: list[Line] = []
        for start, end in self._rows(spans):
            lines += [line for line in self._cells(start, end, bool(lines and lines[-1].cell)) if line.text]
        return Page(lines, *sorted((self._turn(*box[:2])[1], self._turn(*box[2:])[1])))

    def _hyphen_or_unknown(self, match: re.Match[str]) -> str:
        code = raw.FPDFText_GetUnicode(self.layer, match.start())
        return "\ufffe" if code in (2, 0x2D, 0xAD) else chr(code) if 0 < code < 32 else "\ufffd"

    def _rows(self, spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
        """PDFium also breaks at a superscript or a change of font. Join what shares a baseline."""
        rows = spans[:1]
        for (_, previous_end), (start, end) in pairwise(spans):
            (x0, y0), (x1, y1) = self._origin(previous_end - 1), self._origin(start)
            size = max(self._size(previous_end - 1), self._size(start))
            if start - previous_end < 4 and abs(y1 - y0) < 0.6 * size and x1 > x0 - size:
                rows[-1] = (rows[-1][0], end)
            else:
                rows.append((start, end))
        return rows

    def _cells(self, start: int, end: int, in_table: bool) -> Iterator[Line]:
        """A row, split at wide gaps. Outside a table, only a row that is wide for its letters is measured."""
        whole = self._line(start, end)
        if not in_table and whole.right - whole.left < 0.5 * whole.size * (end - start):
            yield whole
            return
        words = [(start + m.start(), start + m.end()) for m in re.finditer(r"\S+", self.text[start:end])]
        gaps = [(self._origin(b[0])[0] - self._origin(a[1] - 1)[0]) / whole.size for a, b in pairwise(words)]
        justified = len(gaps) > 2 and max(gaps) - min(gaps) < 0.7 and max(gaps) < 2 * _CELL_GAP
        first = 1 if LIST_MARKER.match(whole.text) or words[0][1] - start < 3 else 0
        cuts = [index + 1 for index, gap in enumerate(gaps) if gap > _CELL_GAP and index >= first]
        if (justified and not in_table) or not cuts:
            yield whole
            return
        for cell, (a, b) in enumerate(pairwise([0, *cuts, len(words)])):
            yield self._line(words[a][0], words[b - 1][1])._replace(cell=cell)

    def _line(self, start: int, end: int) -> Line:
        letters = [index for index in range(start, end, max(1, (end - start) // 5)) if self.text[index] > " "]
        letters = [index for index in letters if self.text[index].isalpha()] or [start]
        size = median_low(map(self._size, letters))
        baseline = median_low(self._origin(index)[1] for index in letters)
        fonts = [self._font(index) for index in letters]
        left, right = sorted((self._origin(start)[0], self._origin(end - 1)[0]))
        return Line(
            _spell(self._with_superscripts(start, end, size, baseline)),
            self.number,
            left,
            right + size / 2,
            baseline,
            size,
            all(map(_BOLD.search, fonts)),
            all(map(_MONOSPACED.search, fonts)),
        )

    def _with_superscripts(self, start: int, end: int, size: float, baseline: float) -> str:
        def is_raised(index: int) -> bool:
            return self._origin(index)[1] > baseline + 0.2 * size and self._size(index) < 0.9 * size

        def rewrite(match: re.Match[str]) -> str:
            if match.start() == 0 or not is_raised(start + match.end() - 1):
                return match[0]
            before = match.string[max(0, match.start() - 10) : match.start()].replace("\u2060", "")
            result = ""
            for raised, group in groupby(range(start + match.start(), start + match.end()), is_raised):
                part = "".join(self.text[index] for index in group)
                result += superscript(before + result, part) if raised else part
            return result

        def close_up(match: re.Match[str]) -> str:
            return (
                match[0]
                if self._is_word_gap(start + match.start(), start + match.end(), size)
                else "\u2060\u2060"
            )

        # Word joiners stand in for a false break, so that indices still match PDFium's.
        text = re.sub("\r\n", close_up, self.text[start:end])
        return _MAYBE_RAISED.sub(rewrite, text).replace("\u2060", "")

    def _is_word_gap(self, start: int, end: int, size: float) -> bool:
        before, after = raw.FS_RECTF(), raw.FS_RECTF()
        raw.FPDFText_GetLooseCharBox(self.layer, start - 1, before)
        raw.FPDFText_GetLooseCharBox(self.layer, end, after)
        return bool(self.angle or after.left - before.right > 0.15 * size)

    def _matrix(self, index: int) -> raw.FS_MATRIX:
        matrix = raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(self.layer, index, matrix)
        return matrix

    def _angle(self, index: int) -> int:
        """To the nearest 15 degrees, since the lines of a scan are never quite level."""
        matrix = self._matrix(index)
        return 15 * round(math.degrees(math.atan2(matrix.b, matrix.a)) / 15) % 360

    def _size(self, index: int) -> float:
        matrix = self._matrix(index)
        size: float = raw.FPDFText_GetFontSize(self.layer, index) * math.hypot(matrix.c, matrix.d)
        return max(round(abs(size), 1), 0.1)

    def _origin(self, index: int) -> tuple[float, float]:
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(self.layer, index, x, y)
        return self._turn(x.value, y.value)

    def _turn(self, x: float, y: float) -> tuple[float, float]:
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        return x * cos + y * sin, y * cos - x * sin

    def _font(self, index: int) -> str:
        name = ctypes.create_string_buffer(128)
        raw.FPDFText_GetFontInfo(self.layer, index, name, len(name), None)
        return name.value.decode("latin-1")


def _spell(text: str) -> str:
    """Turn glyphs back into letters."""
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\ufffe", "-")
    text = _TEX_LIGATURE.sub(lambda match: _TEX_LIGATURES[match[0]], text)
    text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    text = _LOOSE_ACCENT.sub(lambda match: match[2] + _ACCENTS[match[1]], text)
    text = _SYMBOL_BULLET.sub("• ", text).replace("‘‘", "“").replace("’’", "”")
    return " ".join(_UNREADABLE.sub("\ufffd", text).split())
