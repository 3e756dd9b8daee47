"""Text or a tree file in, a Document out."""

from dataclasses import replace
from pathlib import Path

from gistree.analysis import analyse
from gistree.api.segments import Offsets, check_nesting, checked_spans, fit_blocks
from gistree.document import Document, Source
from gistree.readers import as_source


def parse(
    text: str | Path | Source,
    *,
    edus: Offsets | None = None,
    sentences: Offsets | None = None,
) -> Document:
    """Analyse a text: its sentences, EDUs, discourse tree, syntax and pronouns."""
    source = as_source(text)
    own_edus = checked_spans(source.text, edus, "edus")
    own_sentences = checked_spans(source.text, sentences, "sentences")
    if own_edus and own_sentences:
        check_nesting(own_edus, own_sentences)
    if given := own_sentences or own_edus:
        source = fit_blocks(source, given)
    return analyse(source, sentences=own_sentences, edus=own_edus)


def complete(document: Document) -> Document:
    """The document with the syntax, pronouns and salience that a summary needs. Its tree is kept."""
    if document.tokens or not document.edus:
        return document
    analysed = analyse(document.source, sentences=document.sentences, edus=document.edus)
    return replace(analysed, tree=document.tree)
