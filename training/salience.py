"""Refit the salience head on whole documents, over the int8 encoder that ships."""

import random
from collections.abc import Iterable

import numpy as np
import torch

from gistree.analysis.salience import salience_inputs
from gistree.analysis.segments import find_sentences
from gistree.network.pieces import Words
from gistree.network.runtime import Network
from gistree.network.tokens import tokenize
from gistree.readers.text import read_text
from training.heads import Salience
from training.losses import salience_loss, salience_targets
from training.model import tensors

_EPOCHS = 3
_RATE = 1e-3
_DOCUMENTS_A_STEP = 4


def refit_salience(
    head: Salience, network: Network, documents: Iterable[tuple[str, tuple[str, ...]]]
) -> None:
    """Train `head` in place on (text, summaries) pairs. Each is encoded once and held in memory."""
    examples = []
    for text, references in documents:
        source = read_text(text)
        words = Words.of(source, [token for block in source.blocks for token in tokenize(text, *block[:2])])
        states, logits, *_ = network.encode(words)
        opens = find_sentences(words, logits[:, 0])
        inputs = [array.astype(np.int32) for array in salience_inputs(words, opens)]
        examples.append(
            (torch.from_numpy(states).bfloat16(), inputs, salience_targets(words, opens, references))
        )
        if len(examples) % 500 == 0:
            print(f"salience: {len(examples)} documents encoded", flush=True)
    random.seed(0)
    optimizer = torch.optim.AdamW(head.parameters(), _RATE, weight_decay=0.1, fused=True)
    steps = _EPOCHS * len(examples) // _DOCUMENTS_A_STEP
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1.0, 0.0, steps)
    head.train()
    for epoch in range(_EPOCHS):
        total = 0.0
        for count, (states, inputs, targets) in enumerate(random.sample(examples, len(examples)), 1):
            with torch.autocast("cpu", torch.bfloat16):
                loss = salience_loss(head(states, *(part.long() for part in tensors(*inputs))), targets)
            loss.backward()
            total += loss.item()
            if count % _DOCUMENTS_A_STEP == 0:
                optimizer.step()
                optimizer.zero_grad()
                schedule.step()
        print(f"salience: epoch {epoch + 1}/{_EPOCHS}, loss {total / len(examples):.4f}", flush=True)
