"""gistree as a LangChain document compressor. It needs the `langchain` extra."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from langchain_core.callbacks import Callbacks
from langchain_core.documents import BaseDocumentCompressor, Document
from pydantic import ConfigDict, model_validator

from gistree.api.sharing import summarize_together
from gistree.api.summarizing import make_request
from gistree.summary.selection import Request


class GistreeCompressor(BaseDocumentCompressor):
    """Shorten retrieved documents to one shared budget, favouring what answers the query.

    The fields are the options of `gistree.summarize`.
    """

    model_config = ConfigDict(extra="forbid")

    words: int | None = None
    ratio: float | None = None
    sentences: int | None = None
    tokens: int | None = None
    tokenizer: Any = None
    keep: str | list[str] | None = None
    model: str | Path | None = None

    def compress_documents(
        self, documents: Sequence[Document], query: str, callbacks: Callbacks = None
    ) -> Sequence[Document]:
        """The documents that earn a share of the budget, in order, each with its own id and metadata."""
        summaries = summarize_together(
            [document.page_content for document in documents], self._request(query)
        )
        return [
            document.model_copy(update={"page_content": summary.text, "metadata": dict(document.metadata)})
            for document, summary in zip(documents, summaries, strict=True)
            if summary and summary.text
        ]

    @model_validator(mode="after")
    def _check_options(self) -> Self:
        self._request(None)
        return self

    def _request(self, query: str | None) -> Request:
        return make_request(**dict(self), query=query)
