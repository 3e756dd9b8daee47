"""`gistree parse`"""

import json
import re
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from gistree.cli import options, tree_options
from gistree.cli.streams import check_output, is_tree_file, read_input
from gistree.cli.tree_options import format_of, tiling_of, write_tree
from gistree.document import Document
from gistree.errors import InputError, OptionError


def parse(
    file: options.File,
    method: tree_options.ParseMethod = "neural",
    format: tree_options.TreeFormat = None,
    edu_lines: Annotated[
        bool, Option("--edu-lines", help="Each line of FILE is an EDU, and a blank line ends a paragraph.")
    ] = False,
    offsets: Annotated[
        Path | None,
        Option(metavar="JSON", help='Your own "edus", "sentences" or both, as character offsets.'),
    ] = None,
    flat: tree_options.Flat = False,
    scoring: tree_options.SplitScoring = None,
    window: tree_options.Window = None,
    alpha: tree_options.Alpha = None,
    keep_component: tree_options.KeepComponent = False,
    vectors: tree_options.Vectors = None,
    encoder: tree_options.Encoder = None,
    output: options.Output = None,
    input_format: options.FormatOfInput = None,
    encoding: options.Encoding = None,
    threads: options.Threads = None,
) -> None:
    """Find a document's discourse tree. A tree file is parsed again over its own EDUs."""
    check_output(output, file, offsets, vectors)
    from gistree.api import parsing
    from gistree.network.threads import set_threads

    set_threads(threads)
    tiling = tiling_of(
        flat=flat,
        keep_component=keep_component,
        window=window,
        scoring=scoring,
        alpha=alpha,
        vectors=vectors,
        encoder=encoder,
    )
    is_tree = is_tree_file(file, input_format)
    if sum(map(bool, (is_tree, edu_lines, offsets))) > 1:
        raise OptionError("give the EDUs in one way only: a tree file, --edu-lines or --offsets")
    if is_tree:
        document = parsing.parse_again(parsing.read_tree(file, encoding=encoding), method, tiling)
    elif edu_lines:
        document = parsing.parse_again(_from_lines(read_input(file, "text", encoding).text), method, tiling)
    else:
        own = _read_offsets(offsets) if offsets else {}
        document = parsing.parse(
            read_input(file, input_format, encoding), method=method, tiling=tiling, **own
        )
    write_tree(document, format_of(format, output), output)


def _from_lines(text: str) -> Document:
    from gistree.formats.assembly import Assembly

    return Assembly().document(re.findall(r"\S[^\n]*\s*", text), [])


def _read_offsets(path: Path) -> dict[str, Any]:
    try:
        values = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid JSON: {error}") from None
    if not isinstance(values, dict) or not values.keys() & {"edus", "sentences"}:
        raise InputError(f'{path}: expected an object with "edus", "sentences" or both')
    return {name: values.get(name) for name in ("edus", "sentences")}
