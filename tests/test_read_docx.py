import random

import pytest
from reading import blocks_of, source_of, texts_of

from benchmarks.office import WORD_NAMESPACE, docx, paragraph, run, zipped
from gistree.errors import InputError
from gistree.readers import limits


def style(key, name, content=""):
    return f'<w:style w:styleId="{key}"><w:name w:val="{name}"/>{content}</w:style>'


def table(*rows):
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


@pytest.mark.parametrize("namespace", [WORD_NAMESPACE, "http://purl.oclc.org/ooxml/wordprocessingml/main"])
def test_kinds_come_from_styles_numbering_or_typing(namespace):
    data = docx(
        paragraph("Plan 3", style="Verzeichnis1"),
        paragraph("Plan", style="Own"),
        paragraph("We will mend the wall."),
        paragraph("Buy stone", properties='<w:numPr><w:numId w:val="2"/></w:numPr>'),
        paragraph(run("Costs", "<w:b/>")),
        paragraph("a) Stone is dear."),
        styles=style("berschrift1", "heading 1")
        + style("Own", "Mine", '<w:basedOn w:val="berschrift1"/>')
        + style("Verzeichnis1", "toc 1"),
        namespace=namespace,
    )
    assert blocks_of(data) == [
        ("heading", "Plan"),
        ("paragraph", "We will mend the wall."),
        ("item", "Buy stone"),
        ("heading", "Costs"),
        ("item", "a) Stone is dear."),
    ]


def test_tracked_changes_are_accepted():
    data = docx(
        paragraph(
            "The wall is ",
            "<w:del><w:r><w:delText>safe</w:delText><w:br/></w:r></w:del>",
            f"<w:ins>{run('unsafe ')}</w:ins><w:moveFrom>{run('It fell.')}</w:moveFrom>",
            properties="<w:rPr><w:del/></w:rPr>",
        ),
        paragraph("in storms.", run(" Secret.", "<w:vanish/>"), run(" Old.", "<w:strike/>")),
        paragraph(run("It stands.", '<w:strike w:val="0"/>'), properties="<w:rPr><w:vanish/></w:rPr>"),
    )
    assert texts_of(data) == ["The wall is unsafe in storms.", "It stands."]


def test_fields_links_and_special_characters():
    data = docx(
        paragraph(
            "<w:r><w:instrText>REF x</w:instrText></w:r>",
            f"<w:hyperlink>{run('The re')}</w:hyperlink><w:r><w:noBreakHyphen/></w:r>",
            "sur\xadvey",
            "<w:r><w:tab/></w:r>",
            "found 40 m",
            run("2", '<w:vertAlign w:val="superscript"/>'),
            " of cracks.",
        )
    )
    assert texts_of(data) == ["The re-survey found 40 m² of cracks."]


def test_a_table_of_data_goes_and_a_boxed_note_stays():
    data = docx(table(["Year", "Cost"], ["2019", "40"]), table(["Do not walk on the wall."]))
    assert texts_of(data) == ["Do not walk on the wall."]


def test_a_text_box_is_read_once_and_outside_its_anchor():
    box = f"<w:txbxContent>{paragraph('Keep clear.')}</w:txbxContent>"
    anchor = f"<w:r><w:Choice>{box}</w:Choice><w:Fallback>{box}</w:Fallback></w:r>"
    assert texts_of(docx(paragraph("The wall ", anchor, "is old."))) == ["The wall is old.", "Keep clear."]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (docx(paragraph("Text."))[:80], "corrupt"),
        (docx("<w:p>"), "corrupt"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), "encrypted Word file or an old .doc"),
        (zipped({"xl/workbook.xml": "<workbook/>"}), "not a Word file"),
        (zipped({"word/document.xml": '<!DOCTYPE d [<!ENTITY e "x">]><d>&e;</d>'}), "DTD"),
        (docx("<w:sdt>" * 300, "</w:sdt>" * 300), "levels of nesting"),
        (docx(table(["Year", "Cost"])), "no prose"),
    ],
    ids=["truncated", "xml", "doc", "sheet", "entity", "deep", "table"],
)
def test_the_cause_is_named(data, cause):
    with pytest.raises(InputError, match=cause):
        source_of(data, "report.docx")


def test_the_unpacked_size_is_limited(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 10_000)
    with pytest.raises(InputError, match="10,000 bytes of unpacked XML"):
        source_of(docx(paragraph("wall " * 3000)))


def test_damage_gives_the_same_text_or_an_input_error():
    data = docx(paragraph("The wall is old."))
    rng = random.Random(0)
    for _ in range(500):
        damaged = bytearray(data)
        damaged[rng.randrange(len(data))] = rng.randrange(256)
        try:
            assert texts_of(bytes(damaged), "a.docx") == ["The wall is old."]
        except InputError as error:
            assert str(error).startswith("a.docx: ")
