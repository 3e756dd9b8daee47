import shutil
from dataclasses import replace

import pytest
from lxml import html

from gistree.document import Block, Document, Source, Span
from gistree.formats.explanation import write_marks, write_page
from gistree.formats.explanation.marks import Mark, sentence_marks, summary_sentences
from gistree.summary.result import Piece, Reason, Summary

SCRIPT = "</span><script>document.title = 'ran'</script> $title is \"text\"."
SENTENCES = [
    "Kim inspected the wall.",
    SCRIPT,
    *(f"Filler number {n} is here to make the source scroll." for n in range(60)),
    "Her crew, hired in May, will start if the tide allows.",
    "“Stone is dear,” said Lee.",
]
TEXT = "\n\n".join(SENTENCES)


def at(phrase):
    return Span(TEXT.index(phrase), TEXT.index(phrase) + len(phrase))


SPANS = tuple(map(at, SENTENCES))
DOCUMENT = Document(Source(TEXT, tuple(Block(*span, "paragraph") for span in SPANS)), SPANS, SPANS, ())
SHORT = Summary(
    "Kim's crew will start if the tide allows. “Stone is dear,” said Lee.",
    (
        Piece(*at("Kim"), at("Her")),
        Piece(*at("crew")),
        Piece(*at("will start if the tide allows.")),
        Piece(*SPANS[-1]),
    ),
    True,
    DOCUMENT,
    (Reason(at("if the tide allows"), "condition of", at("will start")),),
)
LONG = Summary(
    f"{SENTENCES[0]} {SCRIPT} {SENTENCES[-2]}",
    (Piece(SPANS[0].start, SPANS[1].end), Piece(*SPANS[-2])),
    True,
    DOCUMENT,
    (Reason(at("Kim"), "antecedent of", SPANS[1]),),
)


def test_marks_cover_each_sentence_that_is_used():
    assert sentence_marks(SHORT) == {
        62: (
            Mark("Her", "replaced", (), "Kim"),
            Mark(" crew", "kept"),
            Mark(", hired in May, ", "cut"),
            Mark("will start ", "kept"),
            Mark("if the tide allows", "kept", ("condition of “will start”",)),
            Mark(".", "kept"),
        ),
        63: (Mark(SENTENCES[63], "kept"),),
    }


def test_summary_sentences_lead_to_their_sources():
    assert summary_sentences(SHORT) == [
        ("Kim's crew will start if the tide allows. ", 62),
        (SENTENCES[63], 63),
    ]
    assert [number for _, number in summary_sentences(LONG)] == [0, 1, 62]


def test_terminal_marks():
    assert write_marks(SHORT).splitlines()[2:] == [
        "[-Her-]{+Kim+} crew[-, hired in May,-] will start if the tide allows.",
        "    “if the tide allows” stays as the condition of “will start”",
        "",
        "“Stone is dear,” said Lee.",
    ]
    assert "\x1b[31m[-Her-]" in write_marks(SHORT, colour=True)


def test_a_document_cannot_send_codes_to_the_terminal():
    document = replace(DOCUMENT, source=replace(DOCUMENT.source, text=TEXT.replace("Lee", "\x1b[m")))
    assert "\x1b" not in write_marks(replace(SHORT, document=document))


def test_the_notebook_fragment_keeps_text_as_text():
    fragment = html.fromstring(LONG._repr_html_())
    assert fragment.findall(".//script") == []
    assert fragment.find("p").text == LONG.text


def test_without_its_script_the_page_shows_the_chosen_summary_and_the_whole_source():
    page = html.fromstring(write_page([SHORT, LONG], shown=1))
    for hidden in page.xpath("//*[@hidden]"):
        hidden.drop_tree()
    assert page.xpath("string(//*[@id='summary']/p)") == LONG.text
    assert page.xpath("string(//article)").split() == TEXT.split()
    assert page.xpath("//*[@src] | //link") == []


def test_an_empty_summary_has_a_page():
    empty = Summary("", (), True, Document(Source("", ()), (), (), ()))
    assert "0 of 0 words" in write_page([empty])


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    program = shutil.which("chromium") or pytest.skip("needs Chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program)


def opened(browser, **options):
    page = browser.new_page(**options)
    page.set_content(write_page([SHORT, LONG], title="<b>Wall</b>"))
    return page


def in_view(page, selector):
    box = page.locator(selector).bounding_box()
    size = page.viewport_size
    return 0 <= box["y"] <= size["height"] - box["height"] and 0 <= box["x"] <= size["width"] - box["width"]


def test_the_page_by_mouse(browser):
    page = opened(browser)
    assert not in_view(page, "#s63")
    page.click("#summary a:visible")
    assert in_view(page, "#s63")
    page.hover("#s63 mark[tabindex]:visible")
    assert page.inner_text("#why") == "Stays as the condition of “will start”"
    assert in_view(page, "#why")


def test_the_page_by_keyboard(browser):
    page = opened(browser)
    for key in ("Tab", "Tab", "Enter", "Tab"):
        page.keyboard.press(key)
    assert page.inner_text("#why").startswith("Replaces “Her”")
    for key in ("Escape", "Shift+Tab", "ArrowRight"):
        page.keyboard.press(key)
    assert page.is_hidden("#why")
    assert page.inner_text("#summary p") == LONG.text
    assert page.locator("#source article del:visible").count() == 0
    assert page.title() == "<b>Wall</b>"


def test_the_page_on_a_dark_phone(browser):
    page = opened(browser, viewport={"width": 340, "height": 640}, color_scheme="dark", has_touch=True)
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(21, 24, 27)"
    page.tap("#summary a:visible")
    page.tap("#s63 mark[tabindex]:visible")
    assert in_view(page, "#s63")
    assert in_view(page, "#why")
