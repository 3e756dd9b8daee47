"""Text or a tree file in, a Document out. Each path imports only what it needs."""

import os
from dataclasses import replace
from pathlib import Path
from typing import get_args

from gistree.api.segments import Offsets, check_nesting, checked_spans, fit_blocks
from gistree.document import Document, Source, Span
from gistree.errors import InputError, OptionError
from gistree.files import decode
from gistree.formats import OutputFormat
from gistree.readers import as_source, contents, opened
from gistree.tiling.settings import Method, Tiling


def parse(
    text: str | os.PathLike[str] | Source,
    *,
    method: Method = "neural",
    edus: Offsets | None = None,
    sentences: Offsets | None = None,
    tiling: Tiling | None = None,
) -> Document:
    """Analyse a text: its sentences, EDUs, discourse tree, syntax and pronouns.

    Args:
        text: The text itself, a `Path` to read, or a `Source`.
        method: "neural" gives a labelled tree of English text. "greedy", "cky" and "right" (the
            right-branching baseline) give an unlabelled tree in any language.
        edus: The caller's own EDUs, as (start, end) offsets into the text. They are kept as they are.
        sentences: Likewise. With both, a label-free method does not run the network, and the
            result has no tokens or pronouns.
        tiling: The settings of a label-free method.
    """
    if method not in get_args(Method):
        raise OptionError(f"unknown method {method!r}: choose from {', '.join(get_args(Method))}")
    if tiling is not None and method == "neural":
        raise OptionError("the label-free settings need the method greedy, cky or right")
    source = as_source(text)
    own_edus = checked_spans(source.text, edus, "edus")
    own_sentences = checked_spans(source.text, sentences, "sentences")
    if own_edus and own_sentences:
        check_nesting(own_edus, own_sentences)
    if given := own_sentences or own_edus:
        source = fit_blocks(source, given)
    if method == "neural":
        return _analyse(source, own_sentences, own_edus)

    from gistree.tiling.parser import build_tree

    if own_edus and own_sentences:
        document = Document(source, own_sentences, own_edus, ())
    else:
        document = _analyse(source, own_sentences, own_edus)
    return replace(document, tree=build_tree(document, method, tiling or Tiling()))


def parse_again(document: Document, method: Method, tiling: Tiling | None) -> Document:
    """A new tree over a document's own EDUs."""
    sentences = _known_sentences(document) if method == "neural" else document.sentences
    return parse(document.source, method=method, edus=document.edus, sentences=sentences, tiling=tiling)


def complete(document: Document) -> Document:
    """The document with the syntax, pronouns and salience that a summary needs. Its tree is kept."""
    if document.tokens or not document.edus:
        return document
    return replace(_analyse(document.source, _known_sentences(document), document.edus), tree=document.tree)


def _known_sentences(document: Document) -> tuple[Span, ...] | None:
    """A tree file's sentences are a guess that runs headings into the next line. The network does better."""
    from gistree.formats.assembly import sentences_by_punctuation

    guessed = document.sentences == sentences_by_punctuation(document.source, document.edus)
    return None if guessed else document.sentences


def _analyse(source: Source, sentences: tuple[Span, ...] | None, edus: tuple[Span, ...] | None) -> Document:
    from gistree.analysis import analyse

    return analyse(source, sentences=sentences, edus=edus)


def read_tree(path: str | os.PathLike[str], *, encoding: str | None = None) -> Document:
    """Read an `.rs3`, `.rs4`, `.dis` or `.rsd` file, or the JSON of a parsed document.

    The encoding is the one given, or else the one that the file declares, or else UTF-8.
    """
    from gistree.formats.registry import READERS
    from gistree.formats.rs3 import declared_encoding

    reader = READERS.get(Path(path).suffix.lower())
    if reader is None:
        raise InputError(f"{path}: not a tree file: its name must end in {', '.join(READERS)}")
    with opened(path) as stream, contents(stream, os.fspath(path)) as data:
        try:
            return reader(decode(data, encoding or declared_encoding(data)))
        except OptionError as error:
            raise InputError(str(error)) from None


def format_tree(document: Document, format: OutputFormat = "tree") -> str:
    """The text of a tree file (rs3, dis, rsd, conllu, json) or of a drawing (tree, svg, html)."""
    from gistree.formats.registry import WRITERS

    if format not in WRITERS:
        raise OptionError(f"unknown format {format!r}: choose from {', '.join(WRITERS)}")
    return WRITERS[format](document)
