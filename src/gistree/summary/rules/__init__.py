"""What may be cut from a document, and what each kept part requires."""

from gistree.summary.rules.language import is_english
from gistree.summary.rules.planner import make_plan

__all__ = ["is_english", "make_plan"]
