"""Reading bytes as if they were a file."""

import io

from gistree.readers import read_stream


def source_of(data, name="file", **options):
    return read_stream(io.BytesIO(data.encode() if isinstance(data, str) else data), name, **options)


def blocks_of(data, name="file", **options):
    source = source_of(data, name, **options)
    return [(block.kind, source.text[block.start : block.end]) for block in source.blocks]


def texts_of(data, name="file", **options):
    return [text for _, text in blocks_of(data, name, **options)]
