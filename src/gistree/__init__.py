"""Shorten a document to an exact budget without inventing a word."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gistree.errors import BudgetError, GistreeError, InputError, OptionError

if TYPE_CHECKING:
    from gistree.api.explaining import explanation_page
    from gistree.api.parsing import format_tree, parse, read_tree
    from gistree.api.summarizing import summarize
    from gistree.batch import summarize_many
    from gistree.document import Document, Source, Span
    from gistree.network import set_threads
    from gistree.readers import read
    from gistree.summary.result import Piece, Summary
    from gistree.tiling.settings import Tiling

__version__ = "0.1.0"
__all__ = [
    "BudgetError",
    "Document",
    "GistreeError",
    "InputError",
    "OptionError",
    "Piece",
    "Source",
    "Span",
    "Summary",
    "Tiling",
    "explanation_page",
    "format_tree",
    "parse",
    "read",
    "read_tree",
    "set_threads",
    "summarize",
    "summarize_many",
]

# Imported on first use, so that `gistree --help` does not wait for numpy and onnxruntime.
_MODULES = {
    "api.explaining": ("explanation_page",),
    "api.parsing": ("format_tree", "parse", "read_tree"),
    "api.summarizing": ("summarize",),
    "batch": ("summarize_many",),
    "document": ("Document", "Source", "Span"),
    "network": ("set_threads",),
    "readers": ("read",),
    "summary.result": ("Piece", "Summary"),
    "tiling.settings": ("Tiling",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"gistree.{module}"), name)
        raise AttributeError(f"module 'gistree' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
