"""A view of one sentence that makes its syntax easy to ask about."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from operator import itemgetter

from gistree.document import Block, Document, Span
from gistree.summary.rules.lexicon import BINDING_CONNECTIVES, DISPENSABLE_CONNECTIVES, OBJECTIONS, SEPARATORS
from gistree.summary.rules.quotations import Quotation, Quotations

SUBJECTS = ("nsubj", "nsubj:pass", "nsubj:outer", "csubj", "csubj:pass", "expl")
AUXILIARIES = ("aux", "aux:pass", "cop")
NOUNS = ("NOUN", "PROPN")
_MODIFIERS = ("det", "amod", "advmod", "case", "compound")
_FINITE = ("VBD", "VBP", "VBZ", "MD")
_OPENINGS = BINDING_CONNECTIVES | DISPENSABLE_CONNECTIVES | OBJECTIONS
_LONGEST_OPENING = max(map(len, _OPENINGS))
_NEXT_PART = re.compile(r"(?: \(\w{1,4}\)|(?:: |[A-Z][A-Za-z]+ )\d[\w–-]*\.)$")
_COMPLETIONS = ("of", "to", "with", "for", "as", "in", "where")
_STEM = 5


class Sentence:
    """Tokens are numbered from 0 within the sentence. Add `offset` for an index into `Document.tokens`.

    A `span` narrows it to one main clause, and `preceding` is then the sentence's clause before that one.
    """

    def __init__(
        self,
        doc: Document,
        index: int,
        quotations: Quotations,
        span: Span | None = None,
        preceding: "Sentence | None" = None,
    ) -> None:
        self.index, self.preceding = index, preceding
        self.span = span or doc.sentences[index]
        self.range = doc.tokens_in(self.span)
        self.offset = self.range.start
        self.tokens = doc.tokens[self.range.start : self.range.stop]
        self.text = doc.text_of(self.span)
        self.length = len(self.text.split())
        """In words."""
        text = doc.text
        self.forms = [text[token.start : token.end] for token in self.tokens]
        self.words = list(map(str.lower, self.forms))
        if "’" in self.text:
            self.words = [word.replace("’", "'") for word in self.words]
        self.block_index = max(0, bisect_right(doc.blocks, self.span.start, key=itemgetter(0)) - 1)
        self.block = doc.blocks[self.block_index] if doc.blocks else Block(*self.span, "paragraph")
        self._quotations = quotations
        start, stop = self.range.start, self.range.stop
        self.heads = [token.head - start if start <= token.head < stop else -1 for token in self.tokens]
        """Each token's head, or -1 for a root."""
        roots = (at for at, head in enumerate(self.heads) if head < 0 and self.tokens[at].relation != "punct")
        self.root = next(roots, 0)

    def __len__(self) -> int:
        return len(self.tokens)

    @cached_property
    def quotations(self) -> list[Quotation]:
        return self._quotations.within(*self.span)

    @cached_property
    def children(self) -> list[list[int]]:
        """Each token's dependents, without punctuation, whose attachment means little."""
        children: list[list[int]] = [[] for _ in self.tokens]
        for token, head in enumerate(self.heads):
            if head >= 0 and self.tokens[token].relation != "punct":
                children[head].append(token)
        return children

    def word(self, token: int) -> str:
        """A token in lower case, or "" outside the sentence."""
        return self.words[token] if 0 <= token < len(self.words) else ""

    def dependents(self, head: int, *relations: str) -> list[int]:
        """The dependents of `head` that have one of these relations."""
        return [child for child in self.children[head] if self.tokens[child].relation in relations]

    def ancestors(self, token: int) -> Iterator[int]:
        """The token, its head, and so on up to the root."""
        for _ in self.tokens:
            yield token
            token = self.heads[token]
            if token < 0:
                return

    @cached_property
    def extents(self) -> list[tuple[int, int]]:
        """For each token, the half-open range from the first word of its subtree to the last."""
        order = [token for token, head in enumerate(self.heads) if head < 0]
        for token in order:
            order.extend(self.children[token])
        extents = [(token, token + 1) for token in range(len(self))]
        for token in reversed(order):
            if (head := self.heads[token]) >= 0:
                (start, end), (low, high) = extents[head], extents[token]
                extents[head] = (start if start < low else low, end if end > high else high)
        return extents

    @cached_property
    def quoted(self) -> list[bool]:
        """Whether each token is part of a quotation."""
        quoted = [False] * len(self)
        token = 0
        for quotation in self.quotations:
            while token < len(self) and self.tokens[token].start < quotation.end:
                quoted[token] = self.tokens[token].start >= quotation.start
                token += 1
        return quoted

    @cached_property
    def first_word(self) -> int:
        """The first token after any list marker or opening punctuation."""
        for token, word in enumerate(self.words):
            is_marker = token < 2 and len(word) <= 3 and self.word(token + 1) == ")"
            numbered = token == 0 and word.rstrip(".").isdigit() and "." in (word[-1], self.word(1))
            if self.tokens[token].tag != "LS" and not is_marker and not numbered and word[:1].isalnum():
                return token
        return 0

    @cached_property
    def opening(self) -> tuple[str, ...]:
        """The connective that the sentence opens with, if any."""
        start = self.first_word
        for length in range(_LONGEST_OPENING, 0, -1):
            phrase = tuple(self.words[start : start + length])
            if phrase in _OPENINGS and (len(phrase) > 1 or self._links_clauses(start)):
                # "As a result of the strike" and "in addition to rent" say themselves what they mean.
                completed = (
                    phrase[0] in ("as", "in", "by", "except") and self.word(start + length) in _COMPLETIONS
                )
                return () if completed else phrase
        return ()

    def _links_clauses(self, token: int) -> bool:
        """Tells "Still, ..." from "Still water", and "So they left" from "So many left"."""
        if self.word(token + 1) in (",", ":", ".", "!"):
            return True
        if self.words[token] in ("because", "which", "although", "though"):
            return self.heads[token] in (-1, self.root)
        relation, head = self.tokens[token].relation, self.heads[token]
        if relation == "cc" or self.words[token] in ("but", "and", "or", "otherwise"):
            return True
        return relation in ("advmod", "discourse", "mark") and (head < 0 or self.is_clause(head))

    @cached_property
    def breaks_off(self) -> bool:
        """Whether it ends in the number, letter or title that starts the next part of a legal text."""
        announces = ":" in self.words and ("following" in self.words or "follows" in self.words)
        return announces and (self.words[-1].isalnum() or bool(_NEXT_PART.search(self.text[-30:])))

    @cached_property
    def is_verbless(self) -> bool:
        """Whether it has neither a tensed verb nor a command, like a heading or many list items."""
        verbs = (token for token, analysed in enumerate(self.tokens) if analysed.tag in (*_FINITE, "VB"))
        return all(self.word(verb - 1) == "to" and verb != self.root for verb in verbs)

    @cached_property
    def has_figure(self) -> bool:
        return any(token.pos == "NUM" for token in self.tokens)

    def finite_verb(self, head: int) -> int | None:
        """The verb or auxiliary that carries the tense of the clause that `head` heads."""
        verbs = (*self.dependents(head, *AUXILIARIES), head)
        return next((verb for verb in verbs if self.tokens[verb].tag in _FINITE), None)

    def is_clause(self, head: int) -> bool:
        """Whether `head` has a subject and a tense, or is a command."""
        if self.dependents(head, *SUBJECTS):
            return self.finite_verb(head) is not None
        return self.tokens[head].tag == "VB" and head == self.root

    def is_set_off(self, head: int) -> bool:
        """Whether a comma, a dash or a semicolon comes before the phrase that `head` heads."""
        return self.word(self.extents[head][0] - 1) in SEPARATORS

    def is_noun(self, token: int) -> bool:
        return token >= 0 and self.tokens[token].pos in NOUNS

    def opens_with(self, head: int, phrases: frozenset[tuple[str, ...]]) -> bool:
        """Whether the phrase that `head` heads starts with one of these, of up to four words."""
        start = self.extents[head][0]
        return any(tuple(self.words[start : start + length]) in phrases for length in range(1, 5))

    def is_source(self, head: int) -> bool:
        """Whether `head` heads a phrase such as "according to police"."""
        return self.words[self.extents[head][0]] == "according"

    def clause_words(self, head: int) -> list[int]:
        """A head with the clauses that it joins or reports, their dependents, and the modifiers of those."""
        clauses = [head]
        for clause in clauses:
            clauses += self.dependents(clause, "conj", "parataxis", "ccomp", "xcomp")
        found = set(clauses)
        for clause in clauses:
            for child in self.children[clause]:
                if self.tokens[child].relation not in ("advcl", "acl:relcl"):
                    found.update((child, *self.dependents(child, *_MODIFIERS)))
        return sorted(found)

    @cached_property
    def main_words(self) -> list[int]:
        """The words that carry what the sentence mainly says."""
        return self.clause_words(self.root)

    @cached_property
    def stems(self) -> frozenset[str]:
        """The beginnings of its content words, to tell whether two sentences speak of the same thing."""
        return frozenset(
            self.stem(at)
            for at, token in enumerate(self.tokens)
            if token.pos in ("NOUN", "PROPN", "VERB", "ADJ", "NUM") and self.words[at] not in ("said", "says")
        )

    def stem(self, token: int) -> str:
        return self.words[token].removesuffix("s")[:_STEM]
