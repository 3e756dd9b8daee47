"""Text as people bring it: without paragraphs, capitals or punctuation, or with lists and citations."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from gistree.analysis.features import bounds
from gistree.network.labels import DEPENDENCIES, POS, TAGS
from gistree.network.pieces import KINDS, Array
from training.corpora.example import OTHER
from training.sheet import Sheet

_PUNCTUATION = POS.index("PUNCT")
_Added = Sequence[tuple[str, str, str, str]]
"""Tokens to add: text (with its space before, if any), part of speech, tag and relation."""


def augmented(sheet: Sheet) -> Sheet:
    sheet = replace(sheet, rows=sheet.rows.copy())
    for chance, change in _CHANGES:
        if random.random() < chance and "syntax" in sheet.layers:
            sheet = change(sheet)
    return sheet


def _one_paragraph(sheet: Sheet) -> Sheet:
    sheet.rows["opens_block"][1:] = False
    sheet.rows["kind"] = KINDS.index("paragraph")
    return sheet


def _lower_case(sheet: Sheet) -> Sheet:
    sheet.rows["text"] = [text.lower() for text in sheet.rows["text"]]
    return sheet


def _capitals(sheet: Sheet) -> Sheet:
    for start, end in zip(*bounds(sheet.rows["opens_block"]), strict=True):
        if random.random() < 0.4:
            sheet.rows["text"][start:end] = [text.upper() for text in sheet.rows["text"][start:end]]
    return sheet


def _pretokenized(sheet: Sheet) -> Sheet:
    sheet.rows["spaced"] |= sheet.rows["text"] != "-"
    return _one_paragraph(_lower_case(sheet)) if random.random() < 0.5 else sheet


def _no_space_after_stops(sheet: Sheet) -> Sheet:
    rows = sheet.rows
    after_stop = np.roll(rows["text"] == ".", 1) & ~rows["opens_block"]
    rows["spaced"][after_stop & (np.random.rand(len(rows)) < 0.5)] = False
    return sheet


def _transcript(sheet: Sheet) -> Sheet:
    rows = sheet.rows
    kept = rows["pos"] != _PUNCTUATION
    kept[rows["head"]] = True
    for name in ("opens_edu", "opens_sentence"):
        starts, _ = bounds(rows[name])
        kept[starts[~np.logical_or.reduceat(kept, starts)]] = True
    order = np.flatnonzero(kept)
    result = sheet.taken(order)
    for name in ("opens_edu", "opens_sentence"):
        result.rows[name] = np.diff(rows[name].cumsum()[order], prepend=0) > 0
    result.rows["spaced"] |= np.diff(order, prepend=-2) > 1
    result.rows["opens_block"][0] = True
    return _one_paragraph(_lower_case(result) if random.random() < 0.75 else result)


def _final_abbreviations(sheet: Sheet) -> Sheet:
    """End some sentences in an abbreviation whose dot is also the stop, and put others mid-sentence."""
    rows = sheet.rows
    names = np.flatnonzero((rows["pos"][:-1] == POS.index("PROPN")) & ~rows["opens_sentence"][:-1])
    last = (rows["text"][names + 1] == ".") & np.append(rows["opens_sentence"], True)[names + 2]
    last &= ~np.isin(names + 1, rows["head"]) & ~rows["opens_edu"][names + 1]
    changed = np.random.rand(len(names)) < np.where(last, 0.7, 0.04)
    for index in names[changed]:
        rows["text"][index] = random.choice(
            ["U.S.", "U.K.", "D.C.", "U.N.", "Inc.", "Ltd.", "Co.", "Jr.", "p.m."]
        )
    return sheet.taken(np.setdiff1d(np.arange(len(rows)), names[changed & last] + 1))


def _lists(sheet: Sheet) -> Sheet:
    """Make a run of sentences the items of a list."""
    starts, ends = bounds(sheet.rows["opens_sentence"])
    first = random.randrange(len(starts))
    items = range(first, min(first + random.randint(2, 9), len(starts)))
    sheet.rows["opens_block"][starts[first : items.stop + 1]] = True
    sheet.rows["kind"][starts[first] : ends[items[-1]]] = KINDS.index("item")
    form = random.choice(["-", "•", "*", "{n}.", "{n}.", "{n})", "{a})", "({a})", "({n})", "4.{n}"])
    labels = ("PUNCT", "NFP", "punct") if len(form) == 1 else ("NUM", "LS", "discourse")
    markers = {
        item: [(" " + form.format(n=n + 1, a=chr(ord("a") + n)), *labels)] for n, item in enumerate(items)
    }
    return _added(sheet, markers, before=True)


def _footnotes(sheet: Sheet) -> Sheet:
    """Put marks such as [12] after some final stops."""
    _, ends = bounds(sheet.rows["opens_sentence"])
    marks = {
        sentence: [
            token
            for _ in range(random.choice([1, 1, 2]))
            for token in (
                ("[", "PUNCT", "-LRB-", "punct"),
                (str(random.randint(1, 60)), "NUM", "CD", "dep"),
                ("]", "PUNCT", "-RRB-", "punct"),
            )
        ]
        for sentence, end in enumerate(ends)
        if sheet.rows["text"][end - 1] == "." and random.random() < 0.3
    }
    return _added(sheet, marks, before=False)


def _datelines(sheet: Sheet) -> Sheet:
    """Open some paragraphs as a news agency does: "LONDON (AP) -- "."""
    rows = sheet.rows
    names = [text for text in rows["text"][rows["pos"] == POS.index("PROPN")] if text.istitle()] or ["Paris"]
    starts, _ = bounds(rows["opens_sentence"])
    lines = {}
    for sentence in np.flatnonzero(rows["opens_block"][starts]):
        if sentence == 0 or random.random() < 0.1:
            place = [
                random.choice([name, name.upper()]) for name in random.choices(names, k=random.randrange(3))
            ]
            dash = random.choice([[], [], ["--"], ["--"], ["-"], ["—"]])
            lines[sentence] = [
                *((" " + word, "PROPN", "NNP", "dep") for word in place),
                (" (", "PUNCT", "-LRB-", "punct"),
                (random.choice(["CNN", "CNN", "AP", "Reuters", "AFP", "UPI"]), "PROPN", "NNP", "dep"),
                (")", "PUNCT", "-RRB-", "punct"),
                *((" " + mark, "PUNCT", ":", "punct") for mark in dash),
            ]
            rows["spaced"][starts[sentence]] = bool(dash) or random.random() < 0.3
    return _added(sheet, lines, before=True)


def _added(sheet: Sheet, additions: dict[int, _Added], *, before: bool) -> Sheet:
    """Add tokens at the start or end of some sentences, attached to their roots."""
    starts, ends = bounds(sheet.rows["opens_sentence"])
    anchors: Array = starts if before else ends - 1
    copies = np.ones(len(sheet.rows), np.int64)
    for sentence, tokens in additions.items():
        copies[anchors[sentence]] += len(tokens)
    places = copies.cumsum() - copies
    # Where each original row ends up, once its copies have been made into the new tokens.
    moved = places + (copies - 1) * before
    roots = moved[sheet.rows["head"] == np.arange(len(copies))]
    rows = np.repeat(sheet.rows, copies)
    rows["head"] = moved[rows["head"]]
    for sentence, tokens in additions.items():
        place = places[anchors[sentence]]
        for row, (text, pos, tag, relation) in zip(rows[place + (not before) :], tokens, strict=False):
            row["text"], row["pos"], row["tag"] = text.strip(), POS.index(pos), TAGS.index(tag)
            row["head"], row["relation"] = roots[sentence], DEPENDENCIES.index(relation)
            row["mention"], row["entity"], row["spaced"], row["doubt"] = False, OTHER, text[0] == " ", 0
        for name in ("opens_block", "opens_sentence", "opens_edu"):
            rows[name][place + 1 : place + 1 + len(tokens)] = False
    return replace(sheet, rows=rows)


def _code_and_links(sheet: Sheet) -> Sheet:
    """Write some names as identifiers or web addresses."""
    rows = sheet.rows
    names = np.flatnonzero(np.isin(rows["pos"], [POS.index("PROPN"), POS.index("NOUN")]) & rows["mention"])
    forms = [
        "`{0}`",
        "{0}()",
        "{0}_{1}",
        "{0}.{1}",
        "--{0}",
        "https://{0}.example.org/{1}",
        "{0}@example.org",
    ]
    for index in names[np.random.rand(len(names)) < 0.08]:
        rows["text"][index] = random.choice(forms).format(
            *(rows["text"][i].lower() for i in (index, random.choice(names)))
        )
    return sheet


_CHANGES: list[tuple[float, Callable[[Sheet], Sheet]]] = [
    (0.05, _code_and_links),
    (0.10, _final_abbreviations),
    (0.05, _footnotes),
    (0.08, _datelines),
    (0.10, _lists),
    (0.04, _no_space_after_stops),
    (0.03, _capitals),
    (0.03, _lower_case),
    (0.04, _pretokenized),
    (0.06, _one_paragraph),
    (0.05, _transcript),
]
