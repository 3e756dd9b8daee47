"""The rules on the shipped network's analysis."""

from pathlib import Path

import pytest
from annotated import closure, shortest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.meaning import misleads, read_cases
from gistree.api.parsing import parse
from gistree.api.summarizing import summarize
from gistree.errors import BudgetError
from gistree.summary.plan import Rules
from gistree.summary.realize import realize, write_sentence
from gistree.summary.result import Piece
from gistree.summary.rules import make_plan

CASES = Path(__file__).parent / "cases"
MEANING = [case for path in sorted(CASES.glob("meaning*.jsonl")) for case in read_cases(path)]
# Nothing in their words shows that what follows undoes the claim: that takes inference.
NO_CUE = {"dev-140", *(f"later-0{number}" for number in (12, 15, 44, 48, 61, 73, 75))}
KNOWN_MISS = pytest.mark.xfail(reason="a verdict with no cue")
PARTS = [
    *("Ana Ruiz", "the mayor", "resigned", "she", "its", "But", "said", "on Monday", "who left", "this"),
    *("after the vote", "and", "(see Fig. 2)", "(CNN)", "[3]", "U.S.", "\n\n- ", "\n\n", "\0", "駅"),
    *("the mayor sold the old mill", "; the town bought a new pier", ", and the board met in Oslo", "during"),
    *',.;:—"“”()? ',
]


@pytest.mark.parametrize(
    "case", [pytest.param(c, id=c["id"], marks=[KNOWN_MISS] * (c["id"] in NO_CUE)) for c in MEANING]
)
def test_the_least_summary_with_a_claim_does_not_mislead(case):
    """Requirements only add, so every summary with the claim holds this one, with a query or without."""
    doc = parse(case["text"])
    for details in (False, True):
        text = shortest(doc, case["if_contains"], details=details)
        assert case["if_contains"].lower() in text.lower()
        assert not misleads(case, text), text


@pytest.mark.parametrize("case", read_cases(CASES / "odd_inputs.jsonl"), ids=lambda case: case["kind"])
def test_odd_input_fits_its_budget_or_names_one_that_works(case):
    try:
        budget, summary = case["words"], summarize(case["text"], words=case["words"])
    except BudgetError as error:
        budget, summary = error.minimum, summarize(case["text"], words=error.minimum)
    assert len(summary.text.split()) <= budget
    assert bool(summary.text) == bool(case["text"].strip())


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.sampled_from(PARTS), st.sampled_from(["", " ", " "])), max_size=40), st.data())
def test_any_allowed_choice_is_its_pieces_and_no_longer_than_planned(parts, data):
    doc = parse("".join(part + gap for part, gap in parts))
    plan = make_plan(
        doc,
        range(len(doc.sentences)),
        Rules(meaning=data.draw(st.booleans()), details=data.draw(st.booleans())),
    )
    kept = closure(plan, [unit for unit in range(len(plan.units)) if data.draw(st.booleans())])
    text, pieces = realize(doc, plan, kept)
    names = [swap for swap in plan.replacements if swap.unit in kept and kept.isdisjoint(swap.unless)]
    assert len(text.split()) <= sum(plan.units[u].words for u in kept) + sum(s.extra_words for s in names)
    if not names:
        source = "".join(doc.text[piece.start : piece.end] for piece in pieces)
        assert list(filter(str.isalnum, text.lower())) == list(filter(str.isalnum, source.lower()))


@pytest.mark.parametrize("gap", [" ", "\n\n"])
def test_a_lead_in_does_not_pass_its_first_inline_item_off_as_the_list(gap):
    text = (
        f"The eligible costs are the following: (1) Tuition fees.{gap}(2) Travel to college.{gap}(3) Books."
    )
    assert "Books" in shortest(parse(text), "eligible costs")


@pytest.mark.parametrize(
    ("sentence", "phrase", "expected"),
    [
        ("As a result of the strike, deliveries are slow.", "slow", None),
        ("In addition to rent, tenants pay for water.", "water", None),
        ("Not later than 30 days after signing, the tenant shall pay.", "tenant", None),
        ("Except as provided in clause 4, the tenant shall pay.", "tenant", None),
        ("Tools that write logs must rotate logs.", "rotate", None),
        (
            "The main crops are barley, which is grown inland, and oats.",
            "crops",
            "The main crops are barley and oats.",
        ),
        ("Ana Ruiz later wrote a memoir.", "memoir", "Ana Ruiz wrote a memoir."),
        ("The tram, by contrast, is cheap.", "cheap", "The tram is cheap."),
        ("The river (also known as the Arle) floods in spring.", "floods", "The river floods in spring."),
        ("The shell is made of chitin, a tough sugar.", "shell", "The shell is made of chitin."),
    ],
)
def test_a_sentence_that_explains_itself_needs_no_other(sentence, phrase, expected):
    doc = parse(f"The harbour board sold the old pier. {sentence}")
    assert shortest(doc, phrase) == (expected or sentence)


def test_a_colon_before_a_missing_listing_and_a_dateline_stay_out():
    text = (
        "OSLO (Reuters) - The harbour board sold the old pier on Monday. The board set the pier's price by "
        "this formula:\n\nThe buyer plans to open a fish market on the old pier next year. Trade was slow."
    )
    for words in range(12, 38, 4):
        summary = summarize(text, words=words).text
        assert "formula" not in summary
        assert "Reuters" not in summary


def test_no_comma_is_left_before_that():
    doc = parse("The board adopted policies, including a hiring freeze, that saved the hospital money.")
    sentence, text = doc.sentences[0], doc.text
    for resumes in (", that", "that"):
        ends = text.index(", including") + (resumes == "that")
        pieces = [Piece(0, ends, None), Piece(text.index(resumes), len(text), None)]
        assert (
            write_sentence(doc, sentence, pieces)
            == "The board adopted policies that saved the hospital money."
        )


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("People said that the flood reached the church.", "The church has a tall spire."),
        ("The minister says that the road will reopen.", "Buses run every hour."),
        ("The mill opened in 1850.", "Grain came by barge. Ana Ruiz invented the first steel sail."),
        ("Police arrested a farmer.", "The trial starts in May."),
        ("The kettle holds two litres.", '"Dealer" means any shop in the county.'),
        ("The club doubled its fees.", "The pool is heated. Members can replace this card by post."),
    ],
)
def test_a_plain_statement_does_not_keep_what_follows(first, second):
    assert shortest(parse(f"{first} {second}"), first.split()[1]) == first
