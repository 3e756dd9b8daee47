"""The encoder with all its heads, and its checkpoints."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from gistree.network.labels import RELATIONS
from gistree.network.pieces import Array, Window
from training import heads
from training.encoder import Dropout, Encoder


class Model(nn.Module):
    def __init__(self, name: str, frozen: int, window: int, depth: int | None = None) -> None:
        super().__init__()
        self.name, self.window = name, window
        self.encoder = Encoder(name, depth)
        self.encoder.freeze(frozen)
        width = self.encoder.width
        self.dropout = Dropout(0.1)
        self.tagger = heads.Tagger(width)
        self.spans = heads.Spans(width)
        self.arcs = heads.Arcs(width)
        self.labels = heads.Labels(width)
        self.edus = heads.Edus(width)
        self.splits = heads.Nodes(1)
        self.relations = heads.Nodes(len(RELATIONS))
        self.attachments = heads.Attachments()
        self.mentions = heads.Mentions(width)
        self.antecedents = heads.Antecedents()
        self.salience = heads.Salience(width)

    def forward(self, windows: list[Window], masked: float) -> Tensor:
        """One state for each word, with a share of the pieces hidden."""
        together, lengths = joined(windows)
        pieces, shapes, layouts, firsts = tensors(*together)
        pieces = pieces.masked_fill(torch.rand(len(pieces)) < masked, self.encoder.mask)
        states = self.encoder(self.encoder.table[pieces], shapes, layouts, lengths)
        return self.dropout(heads.pick(states, firsts))


def joined(windows: list[Window]) -> tuple[Window, list[int]]:
    """The windows laid end to end, and their lengths."""
    # A filler window rounds the length up once, so that no layer has to.
    filler = np.zeros(-sum(len(window.pieces) for window in windows) % 64, np.int64)
    windows = [*windows, Window(filler, filler, filler, filler[:0])] if len(filler) else windows
    lengths = [len(window.pieces) for window in windows]
    offsets = np.cumsum([0, *lengths[:-1]])
    moved = (w._replace(firsts=w.firsts + offset) for w, offset in zip(windows, offsets, strict=True))
    return Window(*map(np.concatenate, zip(*moved, strict=True))), lengths


def tensors(*arrays: Array) -> list[Tensor]:
    return [torch.from_numpy(np.ascontiguousarray(array)) for array in arrays]


def save(path: Path, model: Model, **progress: Any) -> None:
    """Write a checkpoint so that an interruption leaves the last one whole."""
    partial = path.with_suffix(".partial")
    state = {
        "name": model.name,
        "frozen": model.encoder.frozen,
        "window": model.window,
        "depth": len(model.encoder.layers),
        "weights": model.state_dict(),
    }
    torch.save(state | progress, partial)
    partial.replace(path)


def load(path: Path) -> tuple[Model, dict[str, Any]]:
    checkpoint = torch.load(path, weights_only=True)
    model = Model(checkpoint["name"], checkpoint["frozen"], checkpoint["window"], checkpoint.get("depth"))
    model.load_state_dict(checkpoint.pop("weights"))
    return model, checkpoint
