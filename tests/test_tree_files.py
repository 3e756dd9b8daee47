import json
import random
from contextlib import suppress
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from tree_builders import document_of, documents, is_binary_tree, texts_of

from gistree.api.parsing import format_tree, parse, read_tree
from gistree.document import Node
from gistree.errors import InputError
from gistree.formats.html import tree_fragment
from gistree.formats.outline import write_outline
from gistree.formats.registry import READERS, WRITERS

SAMPLE = document_of(
    ["If it rains,", "we stay in", "and read.\n\n", "Tea helps."],
    (0, 3, 4, "NS", "evaluation"),
    (0, 1, 3, "SN", "condition"),
    (1, 2, 3, "NN", "joint"),
)


def rs3(*elements, header=""):
    """A file from rows of "id parent relation", where an id below 10 is a segment."""
    body = ""
    for element in elements:
        name, *link = element.split()
        attributes = f'id="{name}"' + (f' parent="{link[0]}" relname="{link[1]}"' if link else "")
        body += f"<segment {attributes}>e{name}</segment>" if int(name) < 10 else f"<group {attributes}/>"
    relations = f'<rel name="list" type="multinuc"/><rel name="cause" type="rst"/>{header}'
    return f"<rst><header><relations>{relations}</relations></header><body>{body}</body></rst>"


@pytest.fixture
def read(tmp_path):
    def read(content, suffix=".rs3", **options):
        path = tmp_path / f"tree{suffix}"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_tree(path, **options)

    return read


@settings(max_examples=200, derandomize=True, deadline=None)
@given(documents())
def test_writing_and_reading_back_changes_nothing(document):
    for format in ("rs3", "dis", "rsd", "json"):
        assert READERS[f".{format}"](format_tree(document, format)) == document, format


def test_rs3_keeps_paragraphs(read):
    assert read(format_tree(SAMPLE, "rs3")) == SAMPLE
    assert [SAMPLE.text_of(s) for s in SAMPLE.sentences] == [
        "If it rains, we stay in and read.",
        "Tea helps.",
    ]


def test_json_keeps_the_whole_analysis(read):
    document = parse("Mara bought a kettle.\n\nShe says that it leaks.")
    assert document.tokens and document.pronouns
    assert read(format_tree(document, "json"), ".json") == document


@pytest.mark.parametrize(
    ("elements", "tree"),
    [
        ([], []),
        (["1"], []),
        (["1", "2", "3"], [(0, 1, 3), (1, 2, 3)]),
        (["1 10 list", "2 10 LIST", "3 10 list", "10"], [(0, 1, 3, "NN", "list"), (1, 2, 3, "NN", "LIST")]),
        (["1 2 cause", "2 10 Span", "3 2 Cause", "10"], [(0, 1, 3, "SN", "cause"), (1, 2, 3, "NS", "Cause")]),
        (["1", "2 1 cause", "3 1 new"], [(0, 2, 3, "NS", "new"), (0, 1, 2, "NS", "cause")]),
        (["1 10 list", "2 10 cause", "3 10 list", "10"], [(0, 2, 3, "NN", "list"), (0, 1, 2, "NS", "cause")]),
        (["1", "2 10 span", "3 2 cause", "10", "10", "11"], [(0, 1, 3), (1, 2, 3, "NS", "cause")]),
    ],
)
def test_rs3_shapes(read, elements, tree):
    assert read(rs3(*elements)).tree == tuple(Node(*node) for node in tree)


def test_a_relation_of_both_kinds_is_a_satellite_beside_other_nuclei(read):
    both = '<rel name="restatement" type="rst"/><rel name="restatement" type="multinuc"/>'
    document = read(rs3("1 10 list", "2 10 list", "3 10 restatement", "10", header=both))
    assert document.tree[0] == Node(0, 2, 3, "NS", "restatement")


def test_a_blank_segment_is_dropped(read):
    document = read(rs3("1", "2 1 cause", "3 1 new").replace("e2", " "))
    assert (texts_of(document), document.tree) == (["e1", "e3"], (Node(0, 1, 2, "NS", "new"),))


@pytest.mark.parametrize(
    ("encoding", "word"),
    [("ISO-8859-1", "Größe"), ("windows-1251", "дом"), ("GB2312", "中文"), ("UTF-16", "ü"), ("UTF-32", "ü")],
)
def test_declared_encodings(read, encoding, word):
    content = f'<?xml version="1.0" encoding="{encoding}"?>\r\n' + rs3("1").replace("e1", word)
    assert read(content.encode(encoding)).text == word


def test_an_undeclared_encoding_is_named_as_the_cause(read):
    content = rs3("1").replace("e1", "Größe").encode("cp1252")
    with pytest.raises(InputError, match="encoding"):
        read(content)
    assert read(content, encoding="cp1252").text == "Größe"


def test_entities_are_never_expanded(read, tmp_path):
    (tmp_path / "other.txt").write_text("other")
    for definition in (f'SYSTEM "{(tmp_path / "other.txt").as_uri()}"', '"inner"'):
        with pytest.raises(InputError, match="entity"):
            read(f"<!DOCTYPE rst [<!ENTITY x {definition}>]>" + rs3("1").replace("e1", "&x;"))


def test_dis_as_the_rst_discourse_treebank_writes_it(read):
    document = read(
        "( Root (span 1 3)\r\n"
        " ( Nucleus (leaf 1) (rel2par List) (text _!One (or_!two).<P>_!) )//TT_ERR\r\n"
        " ( Nucleus (leaf 2) (rel2par List) (text _!Three_!) )\r\n"
        " ( Satellite (leaf 3) (rel2par example-e) (text _!(four)._!) )\r\n)",
        ".dis",
    )
    assert document.text == "One (or_!two).\n\nThree (four)."
    assert document.tree == (Node(0, 2, 3, "NS", "example-e"), Node(0, 1, 2, "NN", "List"))


def test_rsd_without_an_order_of_attachment_branches_right(read):
    rows = [(1, 2, "cause_r"), (2, 0, "ROOT"), (3, 2, "list_m"), (4, 2, "list_m")]
    document = read("".join(f"{n}\te\t_\t_\t_\t_\t{head}\t{name}\n" for n, head, name in rows), ".rsd")
    assert [node[:4] for node in document.tree] == [(0, 1, 4, "SN"), (1, 2, 4, "NN"), (2, 3, 4, "NN")]


def _json(**changes):
    return json.dumps(SAMPLE.to_dict() | changes)


@pytest.mark.parametrize(
    ("suffix", "content", "cause"),
    [
        (".rs3", "<rst><body>", "not well-formed"),
        (".rs3", "<html/>", "not an RST file"),
        (".rs3", '<?xml version="1.0" encoding="none"?><rst/>', "unknown encoding"),
        (".rs3", rs3("1 2 cause", "2 1 cause"), "cycle"),
        (".rs3", rs3("1 7 cause"), "does not exist"),
        (".rs3", '<rst><group id=""/></rst>', "no id"),
        (".rs3", rs3("1", "1"), "two elements"),
        (".rs3", rs3("1", "2", "3 1 cause"), "cross"),
        (".dis", "( Root (span 1 2)", "brackets"),
        (".dis", "( Root (span 1 2) )", "no text"),
        (".dis", "\n\nprose", "line 3"),
        (".rsd", "1\tword", "columns"),
        (".rsd", "1\te\t0\t_\t_\t_\t1\tx_r", "cycle"),
        (".rsd", "1\te\t0\t_\t_\t_\t5\tx_r", "does not exist"),
        (".json", "{", "not valid JSON"),
        (".json", '{"version": 1, "pieces": []}', "no EDUs"),
        (".json", _json(version=2), "version 2"),
        (".json", _json(edus=[[0, 999]]), "wrong shape"),
        (".json", _json(sentences=[]), "not nested"),
        (".json", _json(tree=[]), "no node"),
        (".txt", "", "not a tree file"),
    ],
)
def test_a_bad_file_gets_its_cause(read, suffix, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content, suffix)


@pytest.mark.parametrize("format", ["rs3", "dis", "rsd", "json"])
def test_a_damaged_file_is_refused_or_gives_a_tree_that_can_be_written(format):
    rng = random.Random(0)
    text = format_tree(SAMPLE, format)
    for _ in range(1500):
        start, other = rng.randrange(len(text)), rng.randrange(len(text))
        patch = rng.choice([text[other : other + rng.randrange(40)], rng.choice('0123()\t\n_!"'), ""])
        with suppress(InputError):
            document = READERS[f".{format}"](text[:start] + patch + text[start + rng.choice([0, 1, 1, 9]) :])
            assert is_binary_tree(document)
            for write in WRITERS.values():
                write(document)


def test_depth_is_no_limit():
    document = document_of(["word"] * 2000)
    for format, write in WRITERS.items():
        text = write(document)
        assert len(text) < 1000 * len(document.edus)
        if f".{format}" in READERS:
            assert READERS[f".{format}"](text).tree == document.tree


def test_conllu_marks_the_first_word_of_each_edu():
    rows = [line.split("\t") for line in format_tree(SAMPLE, "conllu").splitlines() if line[:1].isdigit()]
    assert {len(row) for row in rows} == {10}
    assert [(row[1], row[9]) for row in rows if "Seg=" in row[9]] == [
        ("If", "Discourse=condition:1->2:1|Seg=B-seg"),
        ("we", "Discourse=ROOT:2:0|Seg=B-seg"),
        ("and", "Discourse=joint_m:3->2:0|Seg=B-seg"),
        ("Tea", "Discourse=evaluation:4->2:2|Seg=B-seg"),
    ]


def test_conllu_has_one_root_in_each_sentence():
    text = format_tree(parse("Mara bought a kettle. It leaks."), "conllu")
    for sentence in text.strip().split("\n\n"):
        heads = [int(line.split("\t")[6]) for line in sentence.splitlines() if line[0] != "#"]
        assert heads.count(0) == 1 and max(heads) <= len(heads)


def test_outline():
    assert format_tree(SAMPLE) == (
        "[1–4]\n"
        "├ N [1–3]\n"
        "│ ├ S condition [1] If it rains,\n"
        "│ └ N [2–3]\n"
        "│   ├ N joint [2] we stay in\n"
        "│   └ N joint [3] and read.\n"
        "└ S evaluation [4] Tea helps.\n"
    )


def test_outline_wraps_without_losing_a_word():
    outline = write_outline(document_of(["many words " * 20, "x" * 100]), 40)
    assert max(map(len, outline.splitlines())) <= 40
    assert (outline.count("many"), outline.count("x")) == (20, 100)


def test_text_stays_text_in_drawings():
    document = document_of(["<script>a()</script>", "\x1b[2J & \x00"], (0, 1, 2, "NS", "<b>"))
    shown = [element.text for element in ElementTree.fromstring(format_tree(document, "svg")).iter()]
    assert {"<script>a()</script>", "<b>"} <= set(shown)
    for page in (format_tree(document, "html"), tree_fragment(document)):
        assert "<svg" in page and "<script" not in page and "<b>" not in page
    assert "\x1b" not in format_tree(document)
    ElementTree.fromstring(format_tree(document, "rs3"))
