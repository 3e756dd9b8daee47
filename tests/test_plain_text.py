import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gistree.network.tokens import tokenize
from gistree.readers.text import read_text

FIRST = (
    "The ferry to Orrin Island will run twice a day from May, when the new pier opens. Tickets rise to "
    "12. Dr. Vance, who chairs the Harbour Board, said that fares had been frozen since 1998. Islanders "
    "travel free."
)
SECOND = "Freight is booked separately, at the office on Quay Street, and must arrive an hour before sailing."


def blocks(text):
    return [(" ".join(text[start:end].split()), kind) for start, end, kind in read_text(text).blocks]


def tokens(text):
    return [text[start:end] for start, end in tokenize(text, 0, len(text))]


@pytest.mark.parametrize("width", range(36, 101))
def test_hard_wraps_are_not_breaks(width):
    text = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in (FIRST, SECOND))
    assert blocks(text) == [(FIRST, "paragraph"), (SECOND, "paragraph")]


@pytest.mark.parametrize("separator", ["\n", "\n\n", "\r\n", "\r\n\r\n", "\r", "\n \t\n\n", "\u2029"])
@pytest.mark.parametrize("start", ["", "\ufeff"])
def test_any_line_ending_gives_the_same_blocks(start, separator):
    text = start + separator.join(["New Timetable", FIRST, SECOND]) + separator
    assert blocks(text) == [("New Timetable", "heading"), (FIRST, "paragraph"), (SECOND, "paragraph")]


def test_a_heading_directly_above_wrapped_text():
    assert blocks("Fares\n" + textwrap.fill(FIRST, 60)) == [("Fares", "heading"), (FIRST, "paragraph")]


def test_underlined_heading():
    assert blocks(f"Fares\n=====\n{SECOND}") == [("Fares", "heading"), (SECOND, "paragraph")]


@pytest.mark.parametrize("markers", ["1. 2. 3.", "a) b) c)", "- - -", "• • •", "(i) (ii) (iii)", "A. B. C."])
def test_list_items(markers):
    bodies = ["Bring the form that we sent you", "Show a passport or a driving licence", "Pay the fee"]
    items = [f"{marker} {body}" for marker, body in zip(markers.split(), bodies, strict=True)]
    assert blocks("\n".join(["You must:", *items])) == [("You must:", "paragraph")] + [
        (i, "item") for i in items
    ]


def test_a_wrapped_item_stays_whole():
    text = "\n".join(textwrap.fill(f"{n}. {SECOND}", 50, subsequent_indent="   ") for n in (1, 2))
    assert blocks(text) == [(f"1. {SECOND}", "item"), (f"2. {SECOND}", "item")]


def test_an_initial_is_not_a_list_marker():
    assert blocks("R. K. Ostrander drew the atlas.") == [("R. K. Ostrander drew the atlas.", "paragraph")]


@pytest.mark.parametrize(
    "expected",
    [
        "I| ca|n't| and| she|’s| gon|na| go|.",
        "The| U.S.| fee|,| e.g.| $|3.50|,| rose| 1,200|%|.",
        "See| https://example.org/a.html?b=2|.| Ask| help.desk@example.org|.",
        "A| non-profit|,| well|-|known| in| the| '80s|...",
        "Dr.| J.| O'Neill| left| the| U.K|.",
        "cafe\u0301| crème",
    ],
)
def test_tokens(expected):
    assert tokens(expected.replace("|", "")) == [token.strip() for token in expected.split("|")]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text() | st.text("aB1.'- \n\r,)@/"))
def test_tokens_lose_no_letter(text):
    spans = [span for block in read_text(text).blocks for span in tokenize(text, block.start, block.end)]
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    assert all(start < end for start, end in spans)
    kept = "".join(text[start:end] for start, end in spans)
    assert list(filter(str.isalnum, kept)) == list(filter(str.isalnum, text))
