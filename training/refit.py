"""Train one head further over the frozen int8 encoder, which is far cheaper than training both."""

import random
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain

import numpy as np
import torch
from torch import Tensor, nn

from gistree.analysis.salience import salience_inputs
from gistree.analysis.segments import find_sentences
from gistree.network.pieces import Array, Words
from gistree.network.runtime import Network
from gistree.network.tokens import token_offsets
from gistree.readers.text import read_text
from training.heads import Salience
from training.linking import Linked
from training.losses import link_loss, salience_loss, salience_targets, tree_loss
from training.model import Model, tensors
from training.sheet import Sheet

_DOCUMENTS_A_STEP = 4


def refit_tree(model: Model, network: Network, sheets: Sequence[Sheet], epochs: int) -> None:
    def loss(states: Tensor, sheet: Sheet) -> Tensor:
        return tree_loss(model, model.dropout(model.dropout(states)), sheet, sheet.words)

    examples = [
        partial(loss, torch.from_numpy(network.encode(s.words)[0]).bfloat16(), s) for s in sheets if s.tree
    ]
    model.train()
    _fit(
        "tree",
        nn.ModuleList([model.edus, model.splits, model.relations, model.attachments]),
        examples,
        [1] * len(examples),
        epochs,
    )


def refit_links(model: Model, network: Network, gold: Sequence[Sheet], linked: Sequence[Linked]) -> None:
    def loss(states: Tensor, logits: Tensor, example: Sheet | Linked) -> Tensor:
        sheet = example.drawn() if isinstance(example, Linked) else example
        return link_loss(model, model.dropout(states), logits, sheet, sheet.words)

    examples = []
    for example in chain[Sheet | Linked](gold, linked):
        sheet = example.sheet if isinstance(example, Linked) else example
        states, logits = tensors(*network.encode(sheet.words)[:2])
        examples.append(partial(loss, states.bfloat16(), logits[:, 2], example))
    model.train()
    heads = nn.ModuleList([model.mentions, model.antecedents])
    before = {name: value.clone() for name, value in heads.state_dict().items()}
    _fit("links", heads, examples, [1] * len(examples), 6)
    # The mean of the old and the new weights links better than either.
    heads.load_state_dict({name: (value + before[name]) / 2 for name, value in heads.state_dict().items()})


def refit_salience(
    head: Salience, network: Network, documents: Iterable[tuple[str, tuple[str, ...], float]]
) -> None:
    """Train on whole texts, each with its summaries and its uses an epoch. All are held in memory."""

    def loss(states: Tensor, inputs: Sequence[Array], targets: tuple[Array, ...]) -> Tensor:
        return salience_loss(head(states, *(part.long() for part in tensors(*inputs))), targets)

    examples = []
    uses = []
    for text, references, weight in documents:
        source = read_text(text)
        tokens = [at for block in source.blocks for at in token_offsets(source.text, block.start, block.end)]
        words = Words.of(source, *np.array(tokens).T)
        states, logits, *_ = network.encode(words)
        opens = find_sentences(words, logits[:, 0])
        inputs = [array.astype(np.int32) for array in next(salience_inputs(words, opens))]
        targets = salience_targets(words, opens, references)
        examples.append(partial(loss, torch.from_numpy(states).bfloat16(), inputs, targets))
        uses.append(weight)
        if len(examples) % 500 == 0:
            print(f"salience: {len(examples)} documents encoded", flush=True)
    _fit("salience", head.train(), examples, uses, 3)


def _fit(
    name: str, head: nn.Module, examples: Sequence[Callable[[], Tensor]], uses: Sequence[float], epochs: int
) -> None:
    random.seed(0)
    rounds = [
        [
            example
            for example, share in zip(examples, uses, strict=True)
            for _ in range(int(share + random.random()))
        ]
        for _ in range(epochs)
    ]
    optimizer = torch.optim.AdamW(head.parameters(), 1e-3, weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(
        optimizer, 1.0, 0.0, sum(map(len, rounds)) // _DOCUMENTS_A_STEP
    )
    for epoch, drawn in enumerate(rounds):
        total = 0.0
        for count, example in enumerate(random.sample(drawn, len(drawn)), 1):
            with torch.autocast("cpu", torch.bfloat16):
                loss = example()
            if loss.requires_grad:
                loss.backward()
            total += loss.item()
            if count % _DOCUMENTS_A_STEP == 0:
                optimizer.step()
                optimizer.zero_grad()
                schedule.step()
        print(f"{name}: epoch {epoch + 1}/{epochs}, loss {total / len(drawn):.4f}", flush=True)
