"""A BERT or RoBERTa encoder over packed windows, so that no time goes on padding."""

import json
import random
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

from gistree.network.pieces import LAYOUTS, SHAPES
from gistree.network.tokenizer import encoder_of

_POSITIONS = 420
_NOISE = 1 << 22


@cache
def _noise(rate: float, dtype: torch.dtype) -> Tensor:
    return (torch.rand(2 * _NOISE).ge(rate) / (1 - rate)).to(dtype)


class Dropout(nn.Module):
    """Dropout from a random slice of one stored mask: drawing a new mask is slow on a CPU."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.rate = rate

    def forward(self, values: Tensor) -> Tensor:
        if not (self.training and torch.is_grad_enabled()):
            return values
        if values.numel() > _NOISE:
            return functional.dropout(values, self.rate)
        start = random.randrange(_NOISE)
        return values * _noise(self.rate, values.dtype)[start : start + values.numel()].view(values.shape)


def _rounded_up(rows: Tensor, multiple: int) -> Tensor:
    """Pad to one of a few sizes: in bfloat16, torch compiles a new kernel for every size it meets."""
    missing = -len(rows) % multiple
    return functional.pad(rows, (0, 0, 0, missing)) if missing else rows


def apply_linear(values: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
    if not torch.is_autocast_enabled("cpu"):
        return functional.linear(values, weight, bias)
    rows = values.flatten(0, -2)
    output = functional.linear(_rounded_up(rows, 64 if len(rows) <= 2048 else 512), weight, bias)
    return (output if len(output) == len(rows) else output[: len(rows)]).unflatten(0, values.shape[:-1])


class Linear(nn.Linear):
    def forward(self, input: Tensor) -> Tensor:
        return apply_linear(input, self.weight, self.bias)


def _attend(packed: Tensor, heads: int) -> Tensor:
    padded = _rounded_up(packed, 16)
    query, key, value = padded.view(len(padded), 3, heads, -1).permute(1, 2, 0, 3).contiguous()
    mask = torch.zeros(len(padded), dtype=packed.dtype)
    mask[len(packed) :] = -torch.inf
    weights = ((query * query.shape[-1] ** -0.5) @ key.transpose(1, 2) + mask).softmax(-1)
    return (weights @ value).transpose(0, 1).flatten(1)[: len(packed)]


class _FusedAttention(torch.autograd.Function):
    """Self-attention over one window, exported as onnxruntime's single fused operator."""

    @staticmethod
    def forward(_: Any, query: Tensor, key: Tensor, value: Tensor, heads: int) -> Tensor:
        return _attend(torch.cat([query[0], key[0], value[0]], -1), heads)[None]

    @staticmethod
    def symbolic(graph: Any, query: Any, key: Any, value: Any, heads: int) -> Any:
        attended = graph.op("com.microsoft::MultiHeadAttention", query, key, value, num_heads_i=heads)
        return attended.setType(query.type())


class Layer(nn.Module):
    def __init__(self, config: dict[str, Any]) -> None:
        super().__init__()
        width, epsilon = config["hidden_size"], config["layer_norm_eps"]
        self.width, self.heads = width, config["num_attention_heads"]
        self.packed = Linear(width, 3 * width)
        self.mix = Linear(width, width)
        self.first_norm = nn.LayerNorm(width, epsilon)
        self.up = Linear(width, config["intermediate_size"])
        self.down = Linear(config["intermediate_size"], width)
        self.second_norm = nn.LayerNorm(width, epsilon)
        self.dropout = Dropout(0.1)

    def forward(self, states: Tensor, lengths: Sequence[int] | None) -> Tensor:
        if lengths is None:
            attended = _FusedAttention.apply(*self.packed(states).split(self.width, -1), self.heads)
        else:
            attended = torch.cat([_attend(part, self.heads) for part in self.packed(states).split(lengths)])
        states = self.first_norm(states + self.dropout(self.mix(attended)))
        return self.second_norm(states + self.dropout(self.down(functional.gelu(self.up(states)))))


class Encoder(nn.Module):
    """A pretrained encoder with frozen word pieces, and learned embeddings of letter case and layout."""

    def __init__(self, name: str, depth: int | None = None) -> None:
        """`depth` keeps only that many of the lowest layers."""
        super().__init__()
        config = json.loads(Path(hf_hub_download(name, "config.json")).read_text(encoding="utf-8"))
        self.tokenizer_file = hf_hub_download(name, "tokenizer.json")
        self.encode = encoder_of(Tokenizer.from_file(self.tokenizer_file))
        self.width = config["hidden_size"]
        kind = config["model_type"]
        stored = read_pretrained(name)
        self.table = stored["embeddings.word_embeddings.weight"]
        self.mask = self.encode("<mask>" if kind == "roberta" else "[MASK]").ids[1]
        positions = stored["embeddings.position_embeddings.weight"][2 if kind == "roberta" else 0 :]
        self.positions = nn.Parameter(
            positions[:_POSITIONS] + stored["embeddings.token_type_embeddings.weight"][0]
        )
        self.shapes = nn.Parameter(torch.zeros(SHAPES, self.width))
        self.layouts = nn.Parameter(torch.zeros(LAYOUTS, self.width))
        self.norm = nn.LayerNorm(self.width, config["layer_norm_eps"])
        self.layers = nn.ModuleList(Layer(config) for _ in range(depth or config["num_hidden_layers"]))
        self.frozen = 0
        fill(self.norm, stored, "embeddings.LayerNorm")
        for index, layer in enumerate(self.layers):
            prefix = f"encoder.layer.{index}."
            fill(
                layer.packed,
                stored,
                *(f"{prefix}attention.self.{part}" for part in ("query", "key", "value")),
            )
            fill(layer.mix, stored, prefix + "attention.output.dense")
            fill(layer.first_norm, stored, prefix + "attention.output.LayerNorm")
            fill(layer.up, stored, prefix + "intermediate.dense")
            fill(layer.down, stored, prefix + "output.dense")
            fill(layer.second_norm, stored, prefix + "output.LayerNorm")

    def freeze(self, layers: int) -> None:
        """Leave the lowest layers as they were pretrained. Case and layout then enter above them."""
        self.frozen = layers
        if layers:
            for module in (self.norm, *self.layers[:layers]):
                module.requires_grad_(False)
            self.positions.requires_grad_(False)

    def forward(
        self, vectors: Tensor, shapes: Tensor, layouts: Tensor, lengths: Sequence[int] | None = None
    ) -> Tensor:
        """The states of windows of these lengths laid end to end or, for export, of one window."""
        extras = functional.embedding(shapes, self.shapes) + functional.embedding(layouts, self.layouts)
        if lengths is None:
            vectors = (vectors + self.positions[: vectors.shape[0]])[None]
        else:
            vectors = vectors + self.positions[torch.cat([torch.arange(length) for length in lengths])]
        states = self.norm(vectors if self.frozen else vectors + extras)
        if torch.is_autocast_enabled("cpu"):
            states = states.bfloat16()
        for index, layer in enumerate(self.layers):
            if index and index == self.frozen:
                states = states + 5 * extras.to(states.dtype)
            states = layer(states, lengths)
        return states[0] if lengths is None else states


def read_pretrained(name: str) -> dict[str, Tensor]:
    stored = load_file(hf_hub_download(name, "model.safetensors"))
    return {key.removeprefix("bert.").removeprefix("roberta."): value for key, value in stored.items()}


def fill(module: nn.Module, stored: dict[str, Tensor], *names: str) -> None:
    """Load a layer from the stored ones with these names, stacked."""
    module.load_state_dict(
        {part: torch.cat([stored[f"{name}.{part}"] for name in names]) for part in ("weight", "bias")}
    )
