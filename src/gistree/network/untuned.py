"""Contextual word vectors from an ONNX encoder that the user brings."""

import os
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, pairwise
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from gistree.document import Span
from gistree.errors import InputError, OptionError
from gistree.network.pieces import Array, word_pieces
from gistree.network.tokenizer import Encode, encoder_of

_GRAPHS = ("onnx/model.onnx", "model.onnx")
_MOST_PIECES = 254


def contextual_vectors(
    encoder: str | os.PathLike[str], text: str, sentences: Sequence[Span], words: Sequence[Span]
) -> Array:
    """For each word, the mean of its pieces' last-layer states, with its sentence as the context."""
    encode, session = _load(os.fspath(encoder))
    opening, *_, closing = encode("a").ids
    written = [" " * text[start - 1 : start].isspace() + text[start:end] for start, end in words]
    pieces = word_pieces(written, encode)
    ids = list(chain.from_iterable(pieces))
    openers = set(np.searchsorted([word.start for word in words], [start for start, _ in sentences]).tolist())
    offsets = np.cumsum([0, *map(len, pieces)])
    cuts = [0]
    for index in range(1, len(words)):
        if index in openers or offsets[index + 1] - offsets[cuts[-1]] > _MOST_PIECES:
            cuts.append(index)
    sums = []
    for first, end in pairwise([*cuts, len(words)]):
        states = _states(session, [opening, *ids[offsets[first] : offsets[end]], closing], encoder)
        sums.append(np.add.reduceat(states[1:-1], offsets[first:end] - offsets[first]))
    means: Array = np.concatenate(sums) / np.diff(offsets)[:, None].astype(np.float32)
    return means


def _states(session: onnxruntime.InferenceSession, ids: list[int], encoder: str | os.PathLike[str]) -> Array:
    row = np.array([ids], np.int64)
    known = {"input_ids": row, "attention_mask": np.ones_like(row), "token_type_ids": np.zeros_like(row)}
    try:
        outputs = session.run(
            None, {argument.name: known[argument.name] for argument in session.get_inputs()}
        )
        states: Array = next(
            output[0] for output in outputs if output.ndim == 3 and output.shape[1] == len(ids)
        )
    except Exception as error:  # onnxruntime's errors have no other base class
        raise InputError(f"{encoder}: not an encoder from input_ids to a vector for each piece") from error
    return states


@lru_cache(maxsize=1)
def _load(name: str) -> tuple[Encode, onnxruntime.InferenceSession]:
    folder = Path(name) if Path(name).exists() else _download(name)
    graph = next((folder / graph for graph in _GRAPHS if (folder / graph).is_file()), None)
    if graph is None or not (folder / "tokenizer.json").is_file():
        raise InputError(f"{name}: an encoder is a folder with tokenizer.json, and {' or '.join(_GRAPHS)}")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    try:
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        session = onnxruntime.InferenceSession(str(graph), options, providers=["CPUExecutionProvider"])
    except Exception as error:  # neither library's errors have another base class
        raise InputError(f"{name}: cannot load the encoder: {error}") from None
    return encoder_of(tokenizer), session


def _download(name: str) -> Path:
    try:
        from huggingface_hub import snapshot_download
    except ImportError:
        raise OptionError(f"{name} is not a folder, and a download needs gistree's `hub` extra") from None
    try:
        return Path(snapshot_download(name, allow_patterns=["tokenizer.json", *_GRAPHS]))
    except Exception as error:  # the client raises those of its HTTP library too
        reason = str(error).partition("\n")[0]
        raise InputError(f"{name} is not a folder, and could not be downloaded: {reason}") from None
