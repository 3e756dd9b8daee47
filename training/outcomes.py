"""Whether each pronoun was resolved rightly, by a corpus's own coreference."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gistree.analysis import analyse
from gistree.analysis.antecedents import PRONOUN_CLASS
from gistree.analysis.calibration import link_features
from gistree.document import Document, Mention, Pronoun, Span
from gistree.network.runtime import Network
from gistree.readers.text import read_text
from training.corpora.coreference import Snippet, read_litbank, read_snippets
from training.corpora.example import Example
from training.corpora.treebanks import read_gum


class Outcome(NamedTuple):
    word: str
    anaphoric: bool
    """Whether the corpus gives it an earlier mention."""
    probability: float
    antecedent_right: bool
    name_probability: float
    name_right: bool
    features: dict[str, list[float]]


def corpus_outcomes(data: Path, split: str, network: Network | None) -> dict[str, list[Outcome]]:
    """The outcomes on GUM and on GAP, each parsed from plain text."""
    gum = ((example, analyse(example.document.source, network=network)) for example in read_gum(data, split))
    gap = (
        (snippet, analyse(read_text(snippet.text), network=network)) for snippet in read_snippets(data, split)
    )
    return {
        "GUM": [outcome for pair in gum for outcome in gum_outcomes(*pair)],
        "GAP": [outcome for pair in gap for outcome in gap_outcomes(*pair)],
    }


def litbank_outcomes(data: Path, network: Network | None) -> list[Outcome]:
    """The outcomes on the held-out novels, for "he" and "she": LitBank leaves most other things unmarked."""
    return [
        outcome
        for example in read_litbank(data, "test")
        for outcome in gum_outcomes(example, analyse(example.document.source, network=network))
        if PRONOUN_CLASS.get(outcome.word) in (1, 2)
    ]


def gum_outcomes(example: Example, parsed: Document) -> Iterator[Outcome]:
    """A link is right if its two heads are heads of one entity."""
    starts = [token.start for token in example.document.tokens]
    entities = {start: entity for start, entity in zip(starts, example.entities, strict=True) if entity >= 0}
    first = {entity: start for start, entity in reversed(entities.items())}
    by_span = {(mention.start, mention.end): mention for mention in parsed.mentions}

    def entity_of(mention: Mention) -> int | None:
        return entities.get(parsed.tokens[mention.head].start)

    for pronoun in parsed.pronouns:
        own = parsed.mentions[pronoun.mention]
        entity = entity_of(own)
        known = entity is not None
        yield _outcome(
            parsed,
            pronoun,
            entity is not None and first[entity] < parsed.tokens[own.head].start,
            known and pronoun.antecedent is not None and entity_of(by_span[pronoun.antecedent]) == entity,
            known and pronoun.name is not None and entity_of(parsed.mentions[pronoun.name.mention]) == entity,
        )


def gap_outcomes(snippet: Snippet, parsed: Document) -> Iterator[Outcome]:
    """A phrase is right if it has a word of the right name and none of the other.

    Where GAP says that neither name is meant, any other phrase counts as right, as in GAP's own scoring.
    GAP cannot judge a link to another pronoun, so such an antecedent counts as no link.
    """

    def words(span: Span | Mention | None) -> set[str]:
        return set(re.findall(r"\w+", parsed.text_of(span))) if span else set()

    right, wrong = words(snippet.right), set().union(*map(words, snippet.wrong))

    def is_right(found: set[str]) -> bool:
        return bool(found & (right - wrong or right or found)) and not found & (wrong - right)

    for pronoun in parsed.pronouns:
        if pronoun.span.start == snippet.pronoun:
            antecedent = words(pronoun.antecedent)
            name = words(parsed.mentions[pronoun.name.mention] if pronoun.name else None)
            outcome = _outcome(parsed, pronoun, True, is_right(antecedent), is_right(name))
            judged = not {word.lower() for word in antecedent} <= PRONOUN_CLASS.keys()
            yield outcome if judged else outcome._replace(probability=0.0)


def _outcome(parsed: Document, pronoun: Pronoun, anaphoric: bool, antecedent: bool, name: bool) -> Outcome:
    word = parsed.text_of(parsed.tokens[parsed.mentions[pronoun.mention].head]).lower()
    return Outcome(
        word,
        anaphoric,
        pronoun.probability,
        antecedent,
        pronoun.name.probability if pronoun.name else 0,
        name,
        link_features(parsed, pronoun),
    )
