"""`gistree convert`"""

from pathlib import Path
from typing import Annotated

from typer import Argument

from gistree.cli import options
from gistree.cli.streams import check_output
from gistree.cli.tree_options import TreeFormat, format_of, write_tree


def convert(
    tree: Annotated[Path, Argument(metavar="TREE", help="An .rs3, .rs4, .dis, .rsd or gistree .json file.")],
    format: TreeFormat = None,
    output: options.Output = None,
    encoding: options.Encoding = None,
) -> None:
    """Write a tree file in another format, or draw it."""
    check_output(output, tree)
    from gistree.api.parsing import read_tree

    write_tree(read_tree(tree, encoding=encoding), format_of(format, output), output)
