import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from reading import blocks_of, source_of, texts_of

from benchmarks.office import column, pdf, put, show
from gistree.errors import InputError
from gistree.readers import limits

BODY = [
    "The harbour board met on Monday to discuss the state of the old sea wall,",
    "which was damaged in the winter storms and has been closed ever since.",
]
PICTURE = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n"


def test_headings_paragraphs_and_items():
    items = ["", "Two options remain:", "• Repair the wall.", "• Build a new one."]
    page = put(72, 725, show("Sea wall", 16, "bold")) + column(BODY + items)
    assert blocks_of(pdf(page)) == [
        ("heading", "Sea wall"),
        ("paragraph", " ".join(BODY)),
        ("paragraph", "Two options remain:"),
        ("item", "• Repair the wall."),
        ("item", "• Build a new one."),
    ]


def test_an_indent_starts_a_paragraph():
    page = column(BODY) + column(["Engineers expect the repairs to take a year."], x=90, y=673.6)
    assert texts_of(pdf(page)) == [" ".join(BODY), "Engineers expect the repairs to take a year."]


def test_double_spacing_does_not_part_lines():
    assert texts_of(pdf(column([BODY[0], "", BODY[1]]))) == [" ".join(BODY)]


@pytest.mark.parametrize(
    ("first", "second", "joined"),
    [
        ("the infor-", "mation that we hold.", "the information that"),
        ("a long-", "term plan, as long-term plans go.", "a long-term plan,"),
        ("the Anglo-", "French treaty.", "Anglo-French"),
        ("a non-", "binding vote.", "non-binding"),
        ("both short-", "and long-term debt.", "short- and"),
        ("a sea-", "level rise, as the sea is not level.", "sea-level"),
        ("pages 10-", "12 of the report.", "10-12"),
    ],
)
def test_hyphens_at_line_ends(first, second, joined):
    assert joined in source_of(pdf(column([f"The board spent the whole morning on {first}", second]))).text


def test_a_sentence_crosses_running_heads_and_a_footnote():
    def furniture(number):
        return put(72, 750, show("Harbour Board Minutes")) + put(300, 50, show(f"Page {number} of 2"))

    note = put(72, 90, show("1 See the engineer's report.", 8))
    stamp = put(30, 300, show("DRAFT COPY"), turn="0 1 -1 0")
    first = furniture(1) + column([*BODY, "", BODY[0]]) + note + stamp
    source = source_of(pdf(first, column([BODY[1], "", "Work starts in May."]) + furniture(2)))
    assert source.text == "\n\n".join([" ".join(BODY)] * 2 + ["Work starts in May."])
    assert source.page(source.text.rindex("sea wall")) == 1
    assert source.page(source.text.rindex("which was")) == 2


def test_like_sentences_at_the_top_of_each_page_are_not_running_heads():
    pages = [column([f"Pier {n} needs new piles.", "", *BODY], y=720) for n in (1, 2, 3)]
    assert source_of(pdf(*pages)).text.count("needs new piles") == 3


def test_blank_pages_are_counted():
    source = source_of(pdf("", column(BODY), "", column(["Work starts in May."])))
    assert [source.page(block.start) for block in source.blocks] == [2, 4]


@pytest.mark.parametrize("row_by_row", [False, True])
def test_two_columns(row_by_row):
    left = ["The board met on Monday to discuss", "the state of the old wall, which was"]
    right = ["damaged in the storms and has been", "closed to the public ever since then."]
    lines = [put(x, 700 - 13 * i, show(side[i])) for x, side in ((72, left), (320, right)) for i in (0, 1)]
    order = (0, 2, 1, 3) if row_by_row else range(4)
    assert texts_of(pdf("".join(lines[i] for i in order))) == [" ".join(left + right)]


def test_tables_code_captions_and_contents_are_left_out():
    rows = [("Year", "Cost", "Length"), ("2019", "40", "12"), ("(estimated)",), ("2020", "55", "19")]
    table = "".join(
        put(72 + 120 * j, 640 - 14 * i, show(cell))
        for i, row in enumerate(rows)
        for j, cell in enumerate(row)
    )
    rest = column(["Table 1: Costs by year."], y=590) + column(
        ["x = cost(2019)", "print(x)"], y=560, font="mono"
    )
    assert texts_of(pdf(column(BODY) + table + rest + column(["Costs .......... 4"], y=500))) == [
        " ".join(BODY)
    ]


def test_a_long_cell_does_not_end_a_table():
    rows = [
        ("Year", "Cost", "Note"),
        ("2020", "55", "The second survey of the wall and of the marsh behind it"),
    ]
    cells = (
        put(72 + 45 * j, 640 - 14 * i, show(cell)) for i, row in enumerate(rows) for j, cell in enumerate(row)
    )
    assert texts_of(pdf(column(BODY) + "".join(cells))) == [" ".join(BODY)]


def test_a_typewritten_document_is_not_code():
    assert texts_of(pdf(column(BODY, font="mono"))) == [" ".join(BODY)]


def test_an_exponent_stays_raised_and_a_note_mark_goes():
    line = (
        show("The wall holds back about 10") + show("6", 7, rise=4) + show(" tonnes of water at high tide.")
    )
    text = source_of(pdf(put(72, 700, line, show("2", 7, rise=4)))).text
    assert text == "The wall holds back about 10⁶ tonnes of water at high tide."


def test_a_page_on_its_side():
    page = "".join(put(100 + 13 * i, 72, show(line), turn="0 1 -1 0") for i, line in enumerate(BODY))
    assert texts_of(pdf(page)) == [" ".join(BODY)]


def test_references_are_left_out():
    page = column(BODY) + put(72, 640, show("References", 14)) + column(["Ames, R. (1998). Walls."], y=620)
    assert texts_of(pdf(page)) == [" ".join(BODY), "References"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pdf(PICTURE), "no text layer"),
        (pdf(column(BODY), PICTURE, PICTURE), "no text layer on 2 of its 3 pages"),
        (
            pdf(
                column(BODY), trailer=f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>"
            ),
            "encrypted",
        ),
        (pdf(column(BODY))[:60], "corrupt"),
        (b"Just some text.", "not a PDF"),
        (pdf(*[""] * (limits.PDF_PAGES + 1)), "limit is 5,000 pages"),
    ],
    ids=["scan", "cover", "password", "truncated", "text", "long"],
)
def test_the_cause_is_named(data, cause):
    with pytest.raises(InputError, match=cause):
        source_of(data, "report.pdf")


def scan(shades):
    """A page that is one image, given as its rows of grey levels."""
    pixels = bytes(shade for row in shades for shade in row).hex()
    size = f"/W {len(shades[0])} /H {len(shades)}"
    return f"q 612 0 0 792 0 0 cm BI {size} /BPC 8 /CS /G /F /AHx ID {pixels}> EI Q\n"


def test_one_scanned_page_of_print_is_named_and_a_photograph_is_not():
    rng = random.Random(0)
    printed = [
        [rng.choice((20, 240)) if 10 < x < 110 and 20 < y < 90 and y % 3 == 0 else 240 for x in range(120)]
        for y in range(160)
    ]
    photograph = [[rng.randrange(60) + x + y // 3 for x in range(120)] for y in range(160)]
    with pytest.raises(InputError, match="page 2 is scanned"):
        source_of(pdf(column(BODY), scan(printed), column(BODY)))
    assert texts_of(pdf(scan(photograph), column(BODY))) == [" ".join(BODY)]


def test_threads_may_read_at_once():
    data = pdf(*[column(BODY)] * 3)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(source_of, [data] * 16)) == {source_of(data)}


@pytest.mark.parametrize("seed", range(40))
def test_any_layout_gives_well_formed_blocks(seed):
    rng = random.Random(seed)
    words = [
        "wall",
        "Sea",
        "re-",
        "1.",
        "•",
        "12",
        "ended.",
        "-",
        "(a)",
        " ",
        "Table 1:",
        "\xad",
        "*",
        "\x02",
    ]

    def line():
        shown = (
            show(" ".join(rng.choices(words, k=rng.randint(1, 6))), rng.choice([0, 7, 11, 11, 16]), rise=rise)
            for rise in rng.choices([0, 0, 4], k=2)
        )
        return put(rng.choice([72, 90, 320]), rng.randrange(20, 780, 13), *shown)

    source = source_of(pdf(*("".join(line() for _ in range(25)) for _ in range(3))))
    assert "\n\n".join(source.text[block.start : block.end] for block in source.blocks) == source.text
    assert list(source.pages) == sorted(source.pages)
    assert all(source.page(block.start) in (1, 2, 3) for block in source.blocks)
