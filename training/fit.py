"""The training loop: one document a step, drawn from several pools, with checkpoints to resume from."""

import random
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import torch

from gistree.network.pieces import windows
from training.augment import augmented
from training.losses import losses
from training.model import Model, load, save
from training.sheet import Sheet

_REPORT_EVERY = 100
_SAVE_EVERY = 200


@dataclass(frozen=True)
class Recipe:
    steps: int
    encoder_rate: float
    head_rate: float
    masked: float
    """The share of word pieces hidden from the encoder."""
    emphasis: Mapping[str, float] = field(default_factory=dict)
    """Factors for some of the losses."""


Pools = Sequence[tuple[float, Sequence[Sheet]]]
"""Sets of examples, each with its share of the steps."""


def fit(model: Model, pools: Pools, recipe: Recipe, checkpoint: Path) -> None:
    """Train `model`, or go on from `checkpoint` if it exists. The result is left there."""
    done, progress = 0, {}
    if checkpoint.exists():
        model, progress = load(checkpoint)
        done = progress["step"]
    optimizer = _optimizer(model, recipe)
    if "optimizer" in progress:
        optimizer.load_state_dict(progress["optimizer"])
    for seed in (random.seed, np.random.seed, torch.manual_seed):
        seed(done)
    model.train()
    seen: dict[str, list[float]] = defaultdict(list)
    started = time.monotonic()
    for step, sheet in zip(range(1, recipe.steps + 1), _draws(pools, recipe.steps), strict=False):
        if step <= done:
            continue
        share = min(step / min(0.06 * recipe.steps, 150), (1 - (step - 1) / recipe.steps) / 0.7, 1)
        for group in optimizer.param_groups:
            group["lr"] = share * group["peak"]
        sheet = augmented(sheet)
        words = sheet.words
        size = random.randint(model.window - 40, model.window + 40)
        with torch.autocast("cpu", torch.bfloat16):
            parts = losses(
                model, model(windows(words, model.encoder.encode, size), recipe.masked), sheet, words
            )
        total = torch.stack([recipe.emphasis.get(name, 1) * loss for name, loss in parts.items()]).sum()
        if total.requires_grad:
            total.backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 2.0, foreach=True)
            optimizer.step()
            optimizer.zero_grad()
        for name, loss in parts.items():
            seen[name].append(loss.item())
        if step % _REPORT_EVERY == 0:
            left = (time.monotonic() - started) / (step - done) * (recipe.steps - step) / 60
            means = " ".join(f"{name} {np.mean(seen[name]):.3f}" for name in sorted(seen))
            print(f"{checkpoint.stem} {step}/{recipe.steps}, {left:.0f} min left: {means}", flush=True)
            seen.clear()
        if step % _SAVE_EVERY == 0 or step == recipe.steps:
            save(checkpoint, model, step=step, optimizer=optimizer.state_dict())


def _optimizer(model: Model, recipe: Recipe) -> torch.optim.Optimizer:
    layers = model.encoder.layers
    # Lower layers move less: they hold what the small treebank cannot teach.
    groups = [
        {
            "params": list(layer.parameters()),
            "peak": recipe.encoder_rate * (0.5 + 0.5 * (index + 1) / len(layers)),
        }
        for index, layer in enumerate(layers)
    ]
    encoder = model.encoder
    groups.append(
        {"params": [encoder.positions, *encoder.norm.parameters()], "peak": recipe.encoder_rate / 2}
    )
    groups.append({"params": [encoder.shapes, encoder.layouts], "peak": recipe.head_rate / 2})
    heads = [value for name, value in model.named_parameters() if not name.startswith("encoder.")]
    groups.append({"params": heads, "peak": recipe.head_rate})
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.03, fused=True)


def _draws(pools: Pools, steps: int) -> Iterator[Sheet]:
    """The same order every time, so that a resumed run sees what it had not yet seen."""
    generator = random.Random(0)
    queues: list[list[Sheet]] = [[] for _ in pools]
    for index in generator.choices(range(len(pools)), [share for share, _ in pools], k=steps):
        sheets = pools[index][1]
        queues[index] = queues[index] or generator.sample(sheets, len(sheets))
        yield queues[index].pop()
