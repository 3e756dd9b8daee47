"""For each mention, a probability for each earlier mention that could be its antecedent."""

from collections.abc import Callable

import numpy as np

from gistree.analysis.features import STRETCH, bucket, numbered, softmax, stacked, stem
from gistree.network.pieces import Array, Words
from gistree.network.runtime import Network

NEAREST = 40
"""How many mentions back to look. The last mention in the same words is tried too, however far."""

_ROWS = 320
_PRONOUN_CLASSES = (
    "he him his himself",
    "she her hers herself",
    "it its itself",
    "they them their theirs themselves",
    "i me my mine myself",
    "we us our ours ourselves",
    "you your yours yourself yourselves",
)
PRONOUN_CLASS = {word: index + 1 for index, forms in enumerate(_PRONOUN_CLASSES) for word in forms.split()}
THIRD_PERSON = frozenset(word for word, index in PRONOUN_CLASS.items() if index <= 4)


def antecedent_inputs(
    words: Words, opens_sentence: Array, heads: Array
) -> tuple[Array, Array, Callable[[Array], Array]]:
    """The last word of each mention's name, its candidates (-1 for none), and the pairs' features."""
    texts = [words.texts[head].lower() for head in heads.tolist()]
    lasts = np.array([_name_end(words, head) for head in heads.tolist()], np.int64)
    classes = np.array([PRONOUN_CLASS.get(text, 0) for text in texts])
    first_keys = numbered(map(_key, texts))
    last_keys = numbered(_key(words.texts[last].lower()) for last in lasts.tolist())

    own = np.arange(len(heads))[:, None]
    order = np.argsort(last_keys, kind="stable")
    twins = np.full(len(heads), -1)
    twins[order[1:]] = np.where(last_keys[order[1:]] == last_keys[order[:-1]], order[:-1], -1)
    far = np.where(own[:, 0] - twins > NEAREST, twins, -1)
    candidates = np.maximum(np.column_stack((own - np.arange(1, NEAREST + 1), far)), -1)

    sentences, blocks = opens_sentence.cumsum()[heads], words.opens_block.cumsum()[heads]
    repeats = np.empty_like(order)
    repeats[order] = np.arange(len(order)) - np.searchsorted(last_keys[order], last_keys[order])
    seen = 4 * bucket(np.minimum(repeats, 30))

    def features_of(rows: Array) -> Array:
        own, others = rows[:, None], candidates[rows]
        return stacked(
            bucket(own - others),
            bucket(heads[own] - heads[others]),
            bucket(sentences[own] - sentences[others]) + 21 * (blocks[own] != blocks[others]),
            (first_keys[own] == first_keys[others])
            + 2 * (last_keys[own] == last_keys[others])
            + seen[others],
            8 * classes[own] + classes[others],
        )

    return lasts, candidates, features_of


def _key(word: str) -> int | str:
    return PRONOUN_CLASS.get(word) or stem(word)


def _name_end(words: Words, head: int) -> int:
    """A name's head is its first word, but it is the surname that recurs."""
    last = head
    if words.texts[head].istitle() and words.texts[head].lower() not in PRONOUN_CLASS:
        while last < min(head + 3, len(words) - 1) and words.texts[last + 1].istitle():
            if words.opens_block[last + 1] or words.texts[last + 1] == "I":
                break
            last += 1
    return last


def rank_antecedents(
    network: Network, states: Array, words: Words, opens_sentence: Array, heads: Array
) -> tuple[Array, Array]:
    """Each mention's candidates, and their probabilities. What a row lacks of 1 is for no antecedent."""
    lasts, candidates, features_of = antecedent_inputs(words, opens_sentence, heads)
    parts = np.array_split(np.arange(len(heads)), -(-len(words) // STRETCH))
    outputs = (network.run("mentions", states, heads[rows], lasts[rows]) for rows in parts if len(rows))
    vectors = list(map(np.concatenate, zip(*outputs, strict=True)))
    chances = [
        softmax(network.run("antecedents", *vectors, rows, candidates[rows], features_of(rows))[0])[:, 1:]
        for rows in np.array_split(np.arange(len(heads)), -(-len(heads) // _ROWS))
    ]
    return candidates, np.concatenate(chances)
