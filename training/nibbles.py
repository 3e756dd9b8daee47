"""Linear layers that train and export with four-bit weights."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.encoder import Linear, apply_linear

_BLOCK = 128
"""Weights that share a scale."""
_ZERO = 8


def _quantized(weight: Tensor) -> tuple[Tensor, Tensor]:
    """Levels from -8 to 7 and their scales. The weight furthest from zero in a block becomes -8."""
    blocks = weight.detach().view(len(weight), -1, _BLOCK)
    low, high = blocks.aminmax(dim=-1, keepdim=True)
    scales = torch.where(high > -low, high, low) / -_ZERO
    return (blocks / scales).round_().clamp_(max=_ZERO - 1), scales


class _PackedProduct(torch.autograd.Function):
    """Exported as onnxruntime's operator for packed weights, computing in int8."""

    @staticmethod
    def forward(_: Any, values: Tensor, packed: Tensor, scales: Tensor, inputs: int, outputs: int) -> Tensor:
        levels = torch.stack((packed % 16, packed // 16), -1).flatten(-2).float() - _ZERO
        return functional.linear(values, (levels * scales.view(outputs, -1, 1)).flatten(1))

    @staticmethod
    def symbolic(graph: Any, values: Any, packed: Any, scales: Any, inputs: int, outputs: int) -> Any:
        settings = {"bits_i": 4, "block_size_i": _BLOCK, "accuracy_level_i": 4}
        product = graph.op(
            "com.microsoft::MatMulNBits", values, packed, scales, K_i=inputs, N_i=outputs, **settings
        )
        return product.setType(values.type().with_sizes([*values.type().varyingSizes()[:-1], outputs]))


class _Rounding(nn.Module):
    """Trains as if its weights were rounded, and passes the gradient straight through the rounding."""

    def __init__(self, linear: Linear) -> None:
        super().__init__()
        self.weight, self.bias = linear.weight, linear.bias

    def forward(self, values: Tensor) -> Tensor:
        levels, scales = _quantized(self.weight)
        rounded = self.weight + ((levels * scales).flatten(1) - self.weight.detach())
        return apply_linear(values, rounded, self.bias)


class _Packed(nn.Module):
    def __init__(self, layer: _Rounding) -> None:
        super().__init__()
        levels, scales = _quantized(layer.weight)
        levels = (levels + _ZERO).to(torch.uint8)
        self.packed = nn.Buffer(levels[..., ::2] + 16 * levels[..., 1::2])
        self.scales, self.bias = nn.Buffer(scales.flatten()), layer.bias
        self.outputs, self.inputs = layer.weight.shape

    def forward(self, values: Tensor) -> Tensor:
        return _PackedProduct.apply(values, self.packed, self.scales, self.inputs, self.outputs) + self.bias


def round_weights(model: nn.Module) -> None:
    """Make every linear layer of `model` with several outputs train with rounded weights."""
    _replace(model, Linear, _Rounding)


def pack_weights(model: nn.Module) -> None:
    """Pack the rounded weights for export. They can then no longer be trained."""
    _replace(model, _Rounding, _Packed)


def _replace(model: nn.Module, old: type[nn.Module], new: type[nn.Module]) -> None:
    for module in list(model.modules()):
        for name, child in module.named_children():
            if isinstance(child, old) and len(child.weight) > 1:
                setattr(module, name, new(child))
