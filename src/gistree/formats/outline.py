"""A tree as indented text, for a terminal."""

from rich.cells import cell_len, chop_cells

from gistree.document import Document
from gistree.formats.assembly import UNLABELLED
from gistree.formats.branches import Branch, branches, line_of

_MIN_TEXT_WIDTH = 30
_MAX_RAILS = 24


def write_outline(document: Document, width: int | None = None) -> str:
    """One constituent a line: N for a nucleus or S for a satellite, the relation, and the EDU numbers."""
    tree = branches(document)
    rails: list[str] = []
    lines: list[str] = []
    for branch in tree:
        twig = below = ""
        if branch.parent is not None:
            del rails[branch.depth - 1 :]
            # In a very deep tree the outermost rails give way to their count.
            hidden = max(len(rails) - _MAX_RAILS, 0)
            stem = (f"+{hidden} " if hidden else "") + "".join(rails[hidden:])
            last = branch.end == tree[branch.parent].end
            rails.append("  " if last else "│ ")
            twig, below = stem + ("└ " if last else "├ "), stem + rails[-1]
        label = f"{twig}{_role(branch)}[{branch.numbers}]"
        if branch.is_edu:
            words = line_of(document, document.edus[branch.start])
            lines += _hang(label, below, words, width) if width else [f"{label} {words}"]
        else:
            lines.append(label)
    return "".join(f"{line}\n" for line in lines)


def _role(branch: Branch) -> str:
    if branch.parent is None or (branch.nucleus and branch.relation == UNLABELLED):
        return ""
    return ("N " if branch.nucleus else "S ") + (f"{branch.relation} " if branch.relation else "")


def _hang(label: str, rails: str, words: str, width: int) -> list[str]:
    indent = rails + "  "
    room = max(width - len(indent), _MIN_TEXT_WIDTH)
    return [
        indent + line if index else f"{label} {line}".rstrip()
        for index, line in enumerate(wrap(words, room, len(indent) + room - cell_len(label) - 1))
    ]


def wrap(text: str, width: int, first_width: int) -> list[str]:
    """Break a line of words to fit a width. Chinese characters count double, and a long word is cut."""
    lines = [""]
    room = first_width
    for word in text.split(" "):
        for index, piece in enumerate(chop_cells(word, width) if cell_len(word) > width else [word]):
            space = " " if lines[-1] and not index else ""
            room -= len(space) + cell_len(piece)
            if room < 0:
                lines.append(piece)
                room = width - cell_len(piece)
            else:
                lines[-1] += space + piece
    return lines
