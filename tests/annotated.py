"""Builds small analysed documents, so that the rules are tested without the network.

A token is `word/TAG/relation/head`, where `head` is the head's word (its first use in the sentence, or
`word#2` for the second), and a root has no head. Punctuation stands alone. `{NS:relation` opens an EDU and
names the node that joins it to what comes before; the tree is left-branching. A final `~0.3` sets
confidence. A line is a sentence, and an empty line parts paragraphs.
"""

import re
from dataclasses import replace

from gistree.document import Document, Link, Mention, Node, Pronoun, Span, Token
from gistree.readers.text import read_text
from gistree.summary.plan import Rules
from gistree.summary.realize import realize
from gistree.summary.rules import make_plan

POS = {"NNP": "PROPN", "NN": "NOUN", "VB": "VERB", "MD": "AUX", "JJ": "ADJ", "RB": "ADV", "PRP": "PRON"}
POS |= {"W": "PRON", "DT": "DET", "IN": "ADP", "CC": "CCONJ", "CD": "NUM", "TO": "PART", "LS": "X"}


def document(annotation):
    text, tokens, sentences, starts, joins = "", [], [], [], []
    for line in annotation.strip().split("\n"):
        if not line.strip():
            text += "\n\n"
            continue
        rows, join, in_quotes = [], "NN:joint-other", text.count('"') % 2
        first = len(tokens)
        for item in line.split():
            if item.startswith("{"):
                join = item[1:]
                continue
            item, _, confidence = item.partition("~")
            word, tag, relation, head = [*item.split("/"), "", "", ""][:4]
            closes = word in ",.;:?)]" or (word == '"' and in_quotes)
            opened = text[-1:] in "([\n" or (text.endswith('"') and in_quotes)
            text += "" if closes or opened else " "
            in_quotes ^= word == '"'
            if join:
                starts.append(first + len(rows))
                joins.append(join.split(":"))
                join = None
            rows.append((word, tag, relation, head, len(text), float(confidence or 1)))
            text += word
        words = [row[0] for row in rows]
        root = next(index for index, row in enumerate(rows) if row[2] == "root")
        for word, tag, relation, head, start, confidence in rows:
            name, _, nth = head.partition("#")
            above = [i for i, other in enumerate(words) if other == name][int(nth or 1) - 1] if head else root
            pos = next((pos for prefix, pos in POS.items() if tag.startswith(prefix)), "PUNCT")
            pos = "AUX" if relation.startswith(("aux", "cop")) else pos
            above = -1 if relation == "root" else first + above
            tokens.append(Token(start, start + len(word), pos, tag, above, relation or "punct", confidence))
        sentences.append(Span(tokens[first].start, len(text)))
    edus = [
        Span(tokens[a].start, tokens[b - 1].end)
        for a, b in zip(starts, [*starts[1:], len(tokens)], strict=True)
    ]
    tree = [Node(0, split, split + 1, *joins[split]) for split in range(len(edus) - 1, 0, -1)]
    return Document(read_text(text), tuple(sentences), tuple(edus), tuple(tree), tuple(tokens))


def token_at(doc, word):
    return next(index for index, token in enumerate(doc.tokens) if doc.text_of(token) == word)


def linked(doc, pronoun, **candidates):
    """The document with one pronoun, whose candidates are given as `word=probability`."""
    heads = [*(token_at(doc, word) for word in candidates), token_at(doc, pronoun)]
    entities = [*range(len(candidates)), 0]
    mentions = tuple(
        Mention(*doc.tokens[h][:2], h, entity) for h, entity in zip(heads, entities, strict=True)
    )
    links = tuple(Link(*link) for link in enumerate(candidates.values()))
    spans = [Span(*mention[:2]) for mention in mentions]
    found = Pronoun(spans[-1], spans[0], links[0].probability, len(links), links, links[0])
    return replace(doc, mentions=mentions, pronouns=(found,))


def closure(plan, units):
    """These units with all that they require."""
    kept, pending = set(), list(units)
    while pending:
        if (unit := pending.pop()) not in kept:
            kept.add(unit)
            needs = (need for need in plan.requirements if need.unit == unit)
            pending += [need.options[0] for need in needs]
    return kept


def shortest(doc, phrase=None, **rules):
    """The least text that the rules allow with this phrase in it, or with the first sentence's root."""
    if phrase is None:
        wanted = [next(index for index, token in enumerate(doc.tokens) if token.head < 0)]
    else:
        wanted = doc.tokens_in(Span(*re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", doc.text, re.I).span()))
    start = doc.tokens[wanted[0]].start
    sentences = [index for index, span in enumerate(doc.sentences) if span.start <= start < span.end]
    plan = make_plan(doc, range(sentences[0], min(len(doc.sentences), sentences[0] + 2)), Rules(**rules))
    units = [
        i for i, unit in enumerate(plan.units) if any(unit.start <= token < unit.end for token in wanted)
    ]
    return realize(doc, plan, closure(plan, units))[0]
