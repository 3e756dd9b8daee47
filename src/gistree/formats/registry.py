"""Which function reads or writes each format."""

from collections.abc import Callable

from gistree.document import Document
from gistree.formats import OutputFormat
from gistree.formats.conllu import write_conllu
from gistree.formats.dis import read_dis, write_dis
from gistree.formats.html import write_html
from gistree.formats.json_document import read_json, write_json
from gistree.formats.outline import write_outline
from gistree.formats.rs3 import read_rs3, write_rs3
from gistree.formats.rsd import read_rsd, write_rsd
from gistree.formats.svg import write_svg

WRITERS: dict[OutputFormat, Callable[[Document], str]] = {
    "tree": write_outline,
    "json": write_json,
    "rs3": write_rs3,
    "dis": write_dis,
    "rsd": write_rsd,
    "conllu": write_conllu,
    "svg": write_svg,
    "html": write_html,
}
READERS = {".rs3": read_rs3, ".rs4": read_rs3, ".dis": read_dis, ".rsd": read_rsd, ".json": read_json}
