"""The cuts that only a query allows, on the shipped network's analysis."""

import pytest
from annotated import shortest

import gistree

OPENING = "The harbour board met in the town hall."
SOLD, BUILT = "The council sold the old pier", "a Danish firm built a new ferry terminal"


def least(sentence, phrase, details=True):
    return shortest(gistree.parse(f"{OPENING} {sentence}"), phrase, details=details)


@pytest.mark.parametrize("joint", ["; ", ", and ", ", but ", ", while "])
def test_a_later_main_clause_stands_alone_without_its_joint(joint):
    sentence = f"{SOLD}{joint}{BUILT}."
    assert least(sentence, "Danish") == "A Danish firm built a new ferry terminal."
    assert least(sentence, "Danish", details=False) == sentence


@pytest.mark.parametrize(
    ("sentence", "phrase"),
    [
        (f"{SOLD}, but {BUILT}.", "council"),
        (f"{SOLD}; the sale was later cancelled by a court.", "council"),
        (f"In the trial areas, the council raised the parking fees, and {BUILT}.", "Danish"),
        (f"Critics claim that the council sold the old pier, and {BUILT}.", "Danish"),
        (f"{SOLD}; this angered the local fishing fleet.", "fleet"),
        (f"{SOLD}; otherwise the bank would have seized the harbour.", "bank"),
        ("The tenant must repair the roof, and the landlord pays for the tiles.", "landlord"),
        ("The storm flattened all the crops, sparing the vines on the south slope.", "storm"),
        ("The ticket costs 40 euros, including a meal and a drink.", "ticket"),
        ("In 1990 the firm employed 400 people.", "firm"),
        ("In 1900 the survey said that the county had nine parishes.", "survey"),
        ("Around 1800 Ana Ruiz and, separately, Tom Hale in 1801 built a steam pump.", "pump"),
        ("In 1816, the Royal College of Saltmere was established.", "College"),
        ("During the last ice age, the river flowed west to the ocean.", "river"),
    ],
)
def test_what_bears_on_a_clause_stays_with_it(sentence, phrase):
    assert sentence in least(sentence, phrase)


@pytest.mark.parametrize(
    ("sentence", "phrase", "expected"),
    [
        (
            "The mill is the oldest building in the valley, standing beside a stone bridge over the river.",
            "mill",
            "The mill is the oldest building in the valley.",
        ),
        ("In 1884 the railway company built a station.", "station", "The railway company built a station."),
        (
            "The island exports a wide range of farm products: wool, mutton, barley and cheese.",
            "island",
            "The island exports a wide range of farm products.",
        ),
        (
            "Because of its deep water, the bay is a busy anchorage.",
            "anchorage",
            "The bay is a busy anchorage.",
        ),
        (
            "The valley grows many crops (barley, oats, flax and beans) on terraces.",
            "valley",
            "The valley grows many crops on terraces.",
        ),
        (
            "The town will pay Norvik Marine (which built the pier) for the repairs.",
            "repairs",
            "The town will pay Norvik Marine for the repairs.",
        ),
    ],
)
def test_a_detail_goes_only_for_a_query(sentence, phrase, expected):
    assert least(sentence, phrase) == expected
    assert sentence in least(sentence, phrase, details=False)


def test_a_query_gets_the_clause_that_answers_it():
    doc = gistree.parse(f"{OPENING} {SOLD} to a hotel chain; {BUILT} on the north shore.")
    summary = gistree.summarize(doc, words=13, query="Who built the terminal?")
    assert summary.text == "A Danish firm built a new ferry terminal on the north shore."
    assert gistree.summarize(doc, words=13, query="Who bought the pier?").text == f"{SOLD} to a hotel chain."
    assert gistree.summarize(doc, words=99, query="Who bought the pier?").text == doc.text
    assert SOLD in gistree.summarize(doc, sentences=1, query="Who built the terminal?").text


def test_a_phrase_to_keep_holds_on_to_its_conjunction():
    text = f"{OPENING} {SOLD}, and {BUILT}."
    with pytest.raises(gistree.BudgetError) as caught:
        gistree.summarize(text, words=10, query="terminal", keep=["and a Danish firm"])
    summary = gistree.summarize(
        text, words=caught.value.minimum, query="terminal", keep=["and a Danish firm"]
    )
    assert "and a Danish firm" in summary.text


@pytest.mark.parametrize("query", ["why", "?x", "a " * 500, "駅 \0", "\ud800 pier"])
def test_any_query_reads_a_sentence_of_any_length(query):
    text = f"{OPENING} {', '.join(['unfathomable quay'] * 120)} and a pier stood there. ... {SOLD}."
    assert 0 < len(gistree.summarize(text, words=12, query=query).text.split()) <= 12
