"""PDF files. A page holds only placed characters, so lines, furniture and paragraphs are found in turn."""

from gistree.document import Source
from gistree.readers.pdf.furniture import body_lines
from gistree.readers.pdf.lines import read_pages
from gistree.readers.pdf.paragraphs import passages
from gistree.readers.prose import assemble


def read_pdf(data: bytes) -> Source:
    """The prose of a PDF with a text layer, and where each page starts in it."""
    return assemble(passages(body_lines(read_pages(data))))
