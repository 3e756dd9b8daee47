"""A document with the layers of annotation that its corpus provides."""

from dataclasses import dataclass
from typing import Literal, get_args

from gistree.document import Document

Layer = Literal["sentences", "syntax", "discourse", "mentions"]
ALL_LAYERS: frozenset[Layer] = frozenset(get_args(Layer))

UNKNOWN = -2
"""The entity of a token that the corpus says nothing about."""
OTHER = -1
"""The entity of a token that is known to belong to none of the annotated entities."""


@dataclass(frozen=True)
class Example:
    name: str
    document: Document
    layers: frozenset[Layer]
    entities: tuple[int, ...] = ()
    """For each token, the entity that a mention headed there would refer to."""
    references: tuple[str, ...] = ()
    """Summaries of the document."""
