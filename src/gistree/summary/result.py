"""A summary, with the way back from each of its words to the source."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gistree.document import FORMAT_VERSION, Document, Span


@dataclass(frozen=True)
class Piece:
    """A stretch of the source that is in the summary. One that stands in for a pronoun `replaces` it."""

    start: int
    end: int
    replaces: Span | None = None
    page: int | None = None
    """The page that it starts on, counted from 1, if the source has pages."""

    def to_dict(self) -> dict[str, Any]:
        """The piece as JSON values."""
        page = {} if self.page is None else {"page": self.page}
        replaces = None if self.replaces is None else list(self.replaces)
        return {"start": self.start, "end": self.end, "replaces": replaces, **page}


class Reason(NamedTuple):
    """Why `span` had to stay: it is the `role` ("condition of", "antecedent of") of `needed_by`."""

    span: Span
    role: str
    needed_by: Span


@dataclass(frozen=True)
class Summary:
    """A shortened text. It is its `pieces`, apart from punctuation, capitals and possessive endings."""

    text: str
    pieces: tuple[Piece, ...]
    optimal: bool
    """Whether it is proved that no other choice among the candidate sentences scores higher."""
    document: Document = field(repr=False, compare=False)
    reasons: tuple[Reason, ...] = field(default=(), repr=False)

    def __str__(self) -> str:
        return self.text

    def to_dict(self) -> dict[str, Any]:
        """The summary as JSON values."""
        return {
            "version": FORMAT_VERSION,
            "text": self.text,
            "optimal": self.optimal,
            "pieces": [piece.to_dict() for piece in self.pieces],
        }

    def _repr_html_(self) -> str:
        from gistree.formats.explanation import summary_fragment

        return summary_fragment(self)
