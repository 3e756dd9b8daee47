"""Tree files and drawings."""

from typing import Literal

OutputFormat = Literal["tree", "json", "rs3", "dis", "rsd", "conllu", "svg", "html"]

TREE_SUFFIXES = (".rs3", ".rs4", ".dis", ".rsd")
