import asyncio

import pytest

pytest.importorskip("langchain_core")

from langchain_core.documents import BaseDocumentCompressor, Document

from gistree.langchain import GistreeCompressor

QUERY = "How much will the sea wall cost?"
DOCUMENTS = [
    Document("The library opens at nine. Children can borrow ten books.", metadata={"source": "a"}, id="1"),
    Document("", metadata={"source": "blank"}),
    Document(
        "The board met on Monday. The sea wall will cost four million.", metadata={"source": "b"}, id="2"
    ),
]


@pytest.mark.parametrize("words", [8, 15, 100])
def test_one_budget_is_shared_and_metadata_is_kept(words):
    compressor = GistreeCompressor(words=words)
    kept = compressor.compress_documents(DOCUMENTS, QUERY)
    assert isinstance(compressor, BaseDocumentCompressor)
    assert sum(len(document.page_content.split()) for document in kept) <= words
    assert (kept[-1].id, kept[-1].metadata) == ("2", {"source": "b"})
    assert "four million" in kept[-1].page_content
    assert all(document.page_content for document in kept)
    assert DOCUMENTS[2].page_content.startswith("The board met")


def test_a_token_budget_and_the_async_interface():
    kept = asyncio.run(GistreeCompressor(tokens=45, tokenizer=len).acompress_documents(DOCUMENTS, QUERY))
    assert [document.page_content for document in kept] == ["The sea wall will cost four million."]


def test_no_documents():
    assert GistreeCompressor(words=10).compress_documents([], QUERY) == []


def test_bad_options_fail_when_it_is_built():
    with pytest.raises(ValueError, match="one budget"):
        GistreeCompressor(words=10, ratio=0.5)
