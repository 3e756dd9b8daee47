import csv
import json
import re

import pytest

from gistree.cli import main
from gistree.document import Block, Document, Mention, Node, Source, Span, Token
from gistree.evaluation.baselines import extract, first_words, lexrank, tree_knapsack
from gistree.evaluation.dangling import pronoun_counts
from gistree.evaluation.ratings import score_sheet, write_sheet
from gistree.summary.result import Piece, Summary


def document(text, entities=None, tree=()):
    """Each sentence is one EDU, and the words in `entities` are mentions."""
    found = list(re.finditer(r"\w+", text))
    tokens = tuple(Token(*match.span(), "NOUN", "NN", -1, "root") for match in found)
    sentences = tuple(Span(*match.span()) for match in re.finditer(r"\w[^.]*\.", text))
    entities = entities or {}
    mentions = tuple(Mention(*m.span(), i, entities[m[0]]) for i, m in enumerate(found) if m[0] in entities)
    return Document(
        Source(text, (Block(0, len(text), "paragraph"),)), sentences, sentences, tree, tokens, mentions
    )


def test_pronouns_are_judged_by_the_entity():
    doc = document("Ann sang. Bo left. She bowed. It rained.", {"Ann": 0, "Bo": 1, "She": 0, "It": 2})
    ann, bo, she, it = doc.sentences

    def replaced_by(name):
        return Summary("", (Piece(*name, Span(19, 22)), Piece(23, 29)), False, doc)

    assert pronoun_counts(extract(doc, [ann, she, it]), doc) == (0, 0, 0)
    assert pronoun_counts(extract(doc, [bo, she]), doc) == (1, 0, 0)
    assert pronoun_counts(replaced_by((0, 3)), doc) == (0, 1, 0)
    assert pronoun_counts(replaced_by((10, 12)), doc) == (0, 1, 1)


def test_baselines():
    tree = (Node(0, 1, 4, "NS"), Node(1, 2, 4, "NN"), Node(2, 3, 4, "NS"))
    doc = document("Rain fell. Cats chase birds. Cats eat fish. Fish swim.", tree=tree)
    assert first_words(doc, 3).text == "Rain fell. Cats"
    assert lexrank(doc, 3).text == "Cats eat fish."
    assert tree_knapsack(doc, 6).text == "Rain fell. Cats chase birds."


def test_a_sheet_is_blind_and_scores_by_its_key(tmp_path):
    sheet = tmp_path / "sheet.csv"
    write_sheet(sheet, {"alpha": ["=1+1", "Good one."], "beta": ["Bad one", "Bad two"]})
    header, *rows = csv.reader(sheet.open(encoding="utf-8-sig").read().splitlines())
    assert not re.search("alpha|beta", str(rows))
    assert "'=1+1" in [row[1] for row in rows]
    filled = [
        [item, text, *(("2", "1") if "Bad" in text else ("5", ""))] for item, text, _, _ in reversed(rows)
    ]
    sheet.write_text("\n".join(map(";".join, [header, *filled])))
    scores = score_sheet(sheet)
    assert [(mean.value, count) for mean, count in scores["alpha"].values()] == [(5, 2), (0, 0)]
    assert [(mean.value, count) for mean, count in scores["beta"].values()] == [(2, 2), (1, 2)]


@pytest.mark.filterwarnings("error")
def test_the_command_scores_a_corpus_and_spares_a_sheet(tmp_path, capsys):
    corpus, sheet = tmp_path / "corpus.jsonl", tmp_path / "sheet.csv"
    opening = "The mill closed its doors on Friday."
    corpus.write_text(
        json.dumps({"text": f"{opening} Forty workers lost their jobs there.", "summary": opening})
    )
    command = ["evaluate", "summaries", str(corpus)]
    assert main([*command, "--format", "json", "--sheet", str(sheet)]) == 0
    systems = json.loads(capsys.readouterr().out)["systems"]
    assert list(systems) == ["first words", "LexRank", "gistree"]
    assert systems["first words"]["rouge2"] == {"value": 100, "low": 100, "high": 100}
    assert main([*command, "--words", "20"]) == 0
    assert "ROUGE-L" in capsys.readouterr().out

    assert main([*command, "--sheet", str(sheet)]) == 1
    assert main(["evaluate", "summaries", "--ratings", str(sheet)]) == 1
    sheet.write_text(sheet.read_text("utf-8").replace(",,\n", ",4,0\n"), "utf-8")
    assert main(["evaluate", "summaries", "--ratings", str(sheet)]) == 0
    assert "4.00" in capsys.readouterr().out
