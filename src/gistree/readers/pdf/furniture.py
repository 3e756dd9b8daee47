"""Tell a PDF's prose from its furniture: running heads, page numbers, footnotes, tables and code."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from gistree.readers.pdf.lines import Line, Page

_PAGE_NUMBER = re.compile(
    r"\W*(?:(?:page|p\.) ?)?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:of|/) ?\d{1,4})?\W*", re.IGNORECASE
)
_EDGE_NUMBER = re.compile(r"^\d{1,4}(?= )|(?<= )\d{1,4}$")
_NOTE_START = re.compile(r"\d{1,3}(?![\d.,)])|\d{1,3}\. |[*∗†‡§¹²³⁴-⁹]")
_DOT_LEADER = re.compile(r"(?:\. ?){7}")
_MARGIN, _OUTER_MARGIN = 0.2, 0.075
_MARGIN_ROWS = 3
_WRAPPED_ROWS = 3
_COLUMN_WORDS = 4.5

Row = list[Line]


def body_size(lines: Iterable[Line]) -> float:
    """The size of type that most characters have."""
    amounts: Counter[float] = Counter()
    for line in lines:
        amounts[line.size] += len(line.text)
    return max(amounts, key=amounts.__getitem__, default=0.0)


def body_lines(pages: list[Page]) -> list[Line]:
    """The lines of prose, in reading order."""
    everything = [line for page in pages for line in page.lines]
    size = body_size(everything)
    typewritten = sum(line.monospaced for line in everything) > 0.7 * len(everything)
    running = _running_lines(pages, size)
    body: list[Line] = []
    for page in pages:
        lines = list(_without_tables([line for line in page.lines if line not in running]))
        body += (line for line in _without_footnotes(lines, size) if not _DOT_LEADER.search(line.text))
    return body if typewritten else list(_without_code(body))


def _running_lines(pages: list[Page], size: float) -> set[Line]:
    """Rows in the margins that recur from page to page, or that carry the page's number."""
    rows = [(row, text) for page in pages for row in _margin_rows(page, size) for text in [_text(row)]]
    seen: defaultdict[object, set[int]] = defaultdict(set)
    for row, text in rows:
        for key in _signatures(row[0], text):
            seen[key].add(row[0].page)
    enough = 2 if len(pages) < 8 else 3
    running: set[Line] = set()
    for row, text in rows:
        recurs = any(len(seen[key]) >= enough for key in _signatures(row[0], text))
        small_and_numbered = row[0].size < 0.95 * size and row[0].page and _EDGE_NUMBER.search(text)
        if recurs or _PAGE_NUMBER.fullmatch(text) or (small_and_numbered and len(text) < 80):
            running.update(row)
    return running


def _text(row: Row) -> str:
    return " ".join(line.text for line in row)


def _signatures(line: Line, text: str) -> list[object]:
    """What a running head shares with its like: its words, or its number less the page's."""
    height = round(line.baseline / 6)
    numbers = [(height, int(number) - line.page) for number in _EDGE_NUMBER.findall(text)]
    return [(height, re.sub(r"[\d\s]+", "", text)), *numbers]


def _margin_rows(page: Page, size: float) -> Iterator[Row]:
    """The few rows at the top and at the bottom that stand clear of the rest."""
    ordered = sorted(page.lines, key=lambda line: (round(line.baseline), line.left))
    rows = [list(row) for _, row in groupby(ordered, lambda line: round(line.baseline))]
    height = page.top - page.bottom
    for edge, inward in ((page.bottom, rows), (page.top, rows[::-1])):
        waiting: list[Row] = []
        for index, row in enumerate(inward[:_MARGIN_ROWS]):
            line = row[0]
            depth = abs(line.baseline - edge)
            if depth < _OUTER_MARGIN * height:
                yield row
                continue
            is_sentence = line.size >= size and row[-1].text.endswith(".")
            if depth > _MARGIN * height or is_sentence or line.size > 1.15 * size or index + 1 == len(inward):
                break
            waiting.append(row)
            if abs(inward[index + 1][0].baseline - line.baseline) > 1.9 * size:
                yield from waiting
                break


def _without_tables(lines: list[Line]) -> Iterator[Line]:
    """Rows that are split by wide gaps are a table, unless they are columns of prose drawn row by row."""
    rows: list[Row] = []
    for line in lines:
        if line.cell and rows:
            rows[-1].append(line)
        else:
            rows.append([line])
    # A wrapped or tightly filled row shows no gaps, but it lies between rows whose last cells line up.
    enclosed: set[int] = set()
    for above, below in pairwise(index for index, row in enumerate(rows) if len(row) > 2):
        if below - above <= _WRAPPED_ROWS + 1 and abs(rows[above][-1].left - rows[below][-1].left) < 1:
            enclosed.update(range(above + 1, below))
    rows = [row for index, row in enumerate(rows) if index not in enclosed]
    for is_split, group in groupby(rows, lambda row: len(row) > 1):
        run = list(group)
        cells = [line for row in run for line in row]
        if not is_split:
            yield from cells
        elif len(run) == 1:
            if len(cells) < 4:
                yield cells[0]._replace(text=_text(cells), right=cells[-1].right)
        elif all(_is_prose([line for line in cells if line.cell == cell]) for cell in (0, 1)):
            yield from sorted(cells, key=lambda line: line.cell)
        elif len(cells) == 2 * len(run) and _is_prose([row[1] for row in run]):
            yield from (row[0]._replace(text=_text(row), right=row[1].right) for row in run)


def _without_code(lines: list[Line]) -> Iterator[Line]:
    """Monospaced lines are code, apart from a single one, such as an address, that a sentence runs into."""
    previous = "."
    for monospaced, group in groupby(lines, lambda line: line.monospaced):
        run = list(group)
        if not monospaced or (len(run) == 1 and len(previous) > 40 and not previous.endswith((".", ":"))):
            yield from run
            previous = run[-1].text


def _is_prose(column: list[Line]) -> bool:
    return sum(len(line.text.split()) for line in column) >= _COLUMN_WORDS * len(column)


def _without_footnotes(lines: list[Line], size: float) -> Iterator[Line]:
    """A footnote is small, starts with a mark, and has the body of its column above it and none below."""
    # Only the lowest few lines of body type can tell, which keeps a crowded page linear.
    lowest = sorted((line for line in lines if line.size >= 0.95 * size), key=lambda line: line.baseline)[
        :200
    ]
    note: Line | None = None
    for line in lines:
        if line.size >= 0.95 * size or (note and line.baseline > note.baseline + size):
            note = None
        if line.size < 0.95 * size and not note and _NOTE_START.match(line.text):
            column = (other for other in lowest if other.left < line.right and other.right > line.left)
            last = next(column, None)
            if last and last.baseline > line.baseline:
                note = line
        if not note:
            yield line
