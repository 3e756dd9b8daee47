"""A summary shown against its source: what was kept, cut and replaced, and why."""

from gistree.formats.explanation.page import summary_fragment, write_page
from gistree.formats.explanation.terminal import write_marks

__all__ = ["summary_fragment", "write_marks", "write_page"]
