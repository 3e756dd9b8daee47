"""From the network's scores to structure: segments, syntax, discourse, pronouns and salience."""

from gistree.analysis.pipeline import analyse

__all__ = ["analyse"]
