"""Trains the network that finds answers on SQuAD's first 24 articles: `python -m training.answers DATA`."""

import argparse
import random
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from gistree.analysis.answers import ANSWER_PIECES, answer_inputs
from gistree.api.parsing import parse
from gistree.network.embeddings import SHIPPED, load_embeddings
from gistree.network.pieces import Array, Window
from gistree.summary.scoring.query import PRIOR, READ_CLOSELY, Match, sentence_tokens
from gistree.summary.scoring.terms import terms_of
from training.encoder import Encoder, Linear, fill, read_pretrained
from training.export import write_graph
from training.heads import pick
from training.model import joined, tensors
from training.nibbles import pack_weights, round_weights
from training.query_weights import TUNING_ARTICLES, answers, squad

PRETRAINED = "cross-encoder/ms-marco-MiniLM-L6-v2"
_EPOCHS = 2
_QUESTIONS_A_STEP = 4
_RIVALS = 3
_NEURONS = 1152
"""Of each layer's 1,536. With that and four-bit weights, the shipped files stay under 35 MB."""


class Question(NamedTuple):
    """The sentence with the answer comes first, and then its likeliest rivals."""

    windows: list[Window]
    priors: Array
    """The log-linear model's score for each sentence."""
    answer: Array
    """The share of the answer that each token of the first sentence has."""


class Reader(nn.Module):
    """A passage ranker, moved onto the shipped word pieces, with a score for each word added to its own."""

    def __init__(self, table: Tensor) -> None:
        super().__init__()
        self.encoder, stored = Encoder(PRETRAINED), read_pretrained(PRETRAINED)
        encoder, width = self.encoder, self.encoder.width
        encoder.positions = nn.Parameter(encoder.positions[:ANSWER_PIECES].clone())
        segments = stored["embeddings.token_type_embeddings.weight"]
        encoder.layouts.data[1::2] = segments[1] - segments[0]
        self.move, self.pool = Linear(width, width), Linear(width, width)
        self.move.weight.data = torch.linalg.lstsq(table, encoder.table).solution.T.contiguous()
        self.move.bias.data.zero_()
        encoder.table = table
        fill(self.pool, stored, "pooler.dense")
        self.whole, self.word = Linear(width, 1), Linear(width, 1)
        fill(self.whole, stored, "classifier")
        # As pretrained, it is about three times too sure.
        self.whole.weight.data *= 0.35

    def forward(self, vectors: Tensor, shapes: Tensor, layouts: Tensor, firsts: Tensor) -> Tensor:
        """The scores of one window's words."""
        states = self.encoder(self.move(vectors), shapes, layouts)
        return self._scores(states[:1], pick(states, firsts))

    def read(self, windows: list[Window]) -> tuple[Tensor, ...]:
        """The same for several windows at once."""
        together, lengths = joined(windows)
        pieces, shapes, layouts, firsts = tensors(*together)
        states = self.encoder(self.move(self.encoder.table[pieces]).float(), shapes, layouts, lengths)
        counts = [len(window.firsts) for window in windows]
        (openings,) = tensors(np.cumsum([0, *lengths])[: len(windows)])
        return self._scores(states[openings], pick(states, firsts), counts).split(counts)

    def _scores(self, openings: Tensor, words: Tensor, counts: Sequence[int] = ()) -> Tensor:
        wholes = self.whole(self.pool(openings).tanh()).float()
        wholes = wholes.repeat_interleave(torch.tensor(counts), 0) if counts else wholes
        return (wholes + self.word(words).float())[:, 0]


def questions(articles: Iterable[dict[str, Any]]) -> Iterator[Question]:
    """The questions whose answer is in a sentence that would be read closely."""
    encode = load_embeddings(SHIPPED).encode
    for article in articles:
        doc = parse(article["text"])
        terms = terms_of(doc)
        for question, words in answers(doc, article["questions"]):
            match = Match(doc, question)
            priors, holders = match.priors(), set(terms.sentence[words].tolist())
            best = np.argsort(-priors)[:READ_CLOSELY].tolist()
            if (right := next((sentence for sentence in best if sentence in holders), None)) is not None:
                chosen = [right, *[sentence for sentence in best if sentence not in holders][:_RIVALS]]
                windows = [answer_inputs(match.tokens, sentence_tokens(doc, at), encode) for at in chosen]
                tokens = np.array(doc.tokens_in(doc.sentences[right]))
                answer = (tokens[:, None] == terms.tokens[words]).sum(1)
                yield Question(windows, priors[chosen].astype(np.float32), answer / answer.sum())


@torch.no_grad()
def prune(reader: Reader, windows: list[Window]) -> None:
    """Keep the neurons whose output varies most on these windows. The others' means go into the bias."""
    seen: dict[nn.Module, Tensor] = {}
    layers = list(reader.encoder.layers)
    hooks = [
        layer.down.register_forward_pre_hook(lambda down, given: seen.update({down: given[0]}))
        for layer in layers
    ]
    reader.eval().read(windows)
    for layer, hook in zip(layers, hooks, strict=True):
        hook.remove()
        up, down, outputs = layer.up, layer.down, seen[layer.down]
        order = (outputs.std(0) * down.weight.norm(dim=0)).argsort(descending=True)
        kept, dropped = order[:_NEURONS], order[_NEURONS:]
        down.bias += down.weight[:, dropped] @ outputs[:, dropped].mean(0)
        up.weight, up.bias, down.weight = (
            nn.Parameter(part.contiguous()) for part in (up.weight[kept], up.bias[kept], down.weight[:, kept])
        )


def fit(reader: Reader, examples: list[Question]) -> None:
    drawn = [example for _ in range(_EPOCHS) for example in random.sample(examples, len(examples))]
    steps = len(drawn) // _QUESTIONS_A_STEP
    new = {reader.encoder.shapes, reader.encoder.layouts, *reader.word.parameters()}
    groups = [
        {"params": [value for value in reader.parameters() if (value in new) == is_new], "lr": rate}
        for is_new, rate in ((False, 6e-5), (True, 5e-4))
    ]
    optimizer = torch.optim.AdamW(groups, weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / 50, 1 - step / steps)
    )
    reader.train()
    for step in range(steps):
        batch = drawn[step * _QUESTIONS_A_STEP : (step + 1) * _QUESTIONS_A_STEP]
        with torch.autocast("cpu", torch.bfloat16):
            scores = iter(reader.read([window for example in batch for window in example.windows]))
        losses = [_loss(example, [next(scores) for _ in example.windows]) for example in batch]
        torch.stack(losses).sum().backward()
        nn.utils.clip_grad_norm_(reader.parameters(), 5.0, foreach=True)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        if step % 200 == 0:
            print(f"answers {step}/{steps}", flush=True)


def _loss(example: Question, scores: list[Tensor]) -> Tensor:
    """The right sentence, with the priors and without them, and the right words in it."""
    priors, answer = tensors(example.priors, example.answer)
    sentences = torch.stack([words.logsumexp(0) for words in scores])
    choice = (sentences + PRIOR * priors).log_softmax(0)[0] + 0.5 * sentences.log_softmax(0)[0]
    return -choice - 0.7 * (scores[0].log_softmax(0) * answer).sum()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the corpus folder")
    parser.add_argument("-o", "--output", type=Path, default=SHIPPED / "answers.onnx")
    arguments = parser.parse_args()
    train(squad(arguments.data)[:TUNING_ARTICLES], arguments.output)


def train(articles: Iterable[dict[str, Any]], output: Path) -> None:
    random.seed(0)
    torch.manual_seed(0)
    embeddings = load_embeddings(SHIPPED)
    reader = Reader(*tensors(embeddings.lookup(np.arange(len(embeddings.table)))))
    examples = list(questions(articles))
    prune(reader, [window for example in examples[:: len(examples) // 100 + 1] for window in example.windows])
    round_weights(reader)
    fit(reader, examples)
    pack_weights(reader.eval())
    pieces, *others = tensors(*examples[0].windows[0])
    with torch.no_grad():
        write_graph(reader, (reader.encoder.table[pieces], *others), 1, output)
    print(f"Trained on {len(examples)} questions. Wrote {output}.")


if __name__ == "__main__":
    main()
