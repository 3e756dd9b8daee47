"""The training loop: one document a step, drawn from several pools, with checkpoints to resume from."""

import multiprocessing
import random
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from multiprocessing.sharedctypes import Synchronized
from pathlib import Path
from typing import Any

import numpy as np
import torch

from gistree.network.pieces import windows
from training.augment import augmented
from training.losses import losses
from training.model import Model, load, save
from training.sheet import Sheet

_SAVE_EVERY = 150


@dataclass(frozen=True)
class Recipe:
    steps: int
    encoder_rate: float
    head_rate: float
    masked: float
    """The share of word pieces hidden from the encoder."""
    emphasis: Mapping[str, float] = field(default_factory=dict)
    """Factors for some of the losses."""
    workers: int = 1


Pools = Sequence[tuple[float, Sequence[Sheet]]]
"""Sets of examples, each with its share of the steps."""


def fit(model: Model, pools: Pools, recipe: Recipe, checkpoint: Path) -> None:
    """Train `model`, or go on from `checkpoint` if it exists. The result is left there."""
    progress: dict[str, Any] = {"step": 0}
    if checkpoint.exists():
        model, progress = load(checkpoint)
    torch.set_num_threads(1)
    model.train().share_memory()
    context = multiprocessing.get_context("fork")
    run = _Run(
        model, list(_draws(pools, recipe.steps)), recipe, progress, context.Value("i", progress["step"])
    )
    # Workers update the shared weights without locks (Hogwild), which uses cores better than threads do.
    others = [context.Process(target=run.work, args=(n, None), daemon=True) for n in range(1, recipe.workers)]
    for worker in others:
        worker.start()
    run.work(0, checkpoint)
    for worker in others:
        worker.join()
    save(checkpoint, model, step=recipe.steps)


@dataclass(frozen=True)
class _Run:
    model: Model
    sheets: Sequence[Sheet]
    recipe: Recipe
    progress: dict[str, Any]
    taken: "Synchronized[int]"
    """How many steps have been begun, by all the workers."""

    def work(self, number: int, checkpoint: Path | None) -> None:
        """Take steps until none is left. The worker with the checkpoint also saves and reports."""
        done, steps = self.progress["step"], self.recipe.steps
        optimizer = _optimizer(self.model, self.recipe)
        if "optimizer" in self.progress:
            optimizer.load_state_dict(self.progress["optimizer"])
        for seed in (random.seed, np.random.seed, torch.manual_seed):
            seed(done + number)
        seen: dict[str, list[float]] = defaultdict(list)
        started = time.monotonic()
        for count, step in enumerate(self._steps(), 1):
            share = min(step / min(0.06 * steps, 150), (1 - (step - 1) / steps) / 0.7, 1)
            for group in optimizer.param_groups:
                group["lr"] = share * group["peak"]
            for name, loss in self._learn(augmented(self.sheets[step - 1]), optimizer).items():
                seen[name].append(loss.item())
            if checkpoint and count % _SAVE_EVERY == 0:
                left = (time.monotonic() - started) / (step - done) * (steps - step) / 60
                means = " ".join(f"{name} {np.mean(seen[name]):.3f}" for name in sorted(seen))
                print(f"{checkpoint.stem} {step}/{steps}, {left:.0f} min left: {means}", flush=True)
                seen.clear()
                save(checkpoint, self.model, step=step, optimizer=optimizer.state_dict())

    def _steps(self) -> Iterator[int]:
        while True:
            with self.taken.get_lock():
                step = self.taken.value = self.taken.value + 1
            if step > self.recipe.steps:
                return
            yield step

    def _learn(self, sheet: Sheet, optimizer: torch.optim.Optimizer) -> dict[str, torch.Tensor]:
        model, words = self.model, sheet.words
        size = random.randint(model.window - 40, model.window + 40)
        with torch.autocast("cpu", torch.bfloat16):
            parts = losses(
                model, model(windows(words, model.encoder.encode, size), self.recipe.masked), sheet, words
            )
        total = torch.stack([self.recipe.emphasis.get(name, 1) * loss for name, loss in parts.items()]).sum()
        if total.requires_grad:
            total.backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 2.0, foreach=True)
            optimizer.step()
            optimizer.zero_grad()
        return parts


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
