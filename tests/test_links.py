import pytest
from annotated import document, linked, shortest

from gistree.summary.realize import explain, realize
from gistree.summary.rules import make_plan
from gistree.summary.rules.planner import LONGEST_CHAIN

ANA = "Ana/NNP/nsubj/built Ruiz/NNP/flat/Ana built/VBD/root boats/NNS/obj/built ."
RAIN = "Rain/NN/nsubj/fell fell/VBD/root all/DT/det/week week/NN/obl:unmarked/fell ."
SHE = "She/PRP/nsubj/won won/VBD/root ."
ROOF = "roofs/NNS/nsubj/leaked leaked/VBD/root ."


def test_a_pronoun_that_is_all_but_certain_gives_way_to_the_name():
    doc = linked(document(f"{ANA}\n{SHE}"), "She", Ana=0.99)
    plan = make_plan(doc, [0, 1])
    text, pieces = realize(doc, plan, [1])
    assert text == "Ana Ruiz won."
    assert doc.text_of(pieces[0].replaces) == "She"
    assert doc.text[pieces[0].start : pieces[0].end] == "Ana Ruiz"
    assert plan.replacements[0].extra_words == 1
    assert realize(doc, plan, [0, 1])[0] == doc.text


def test_a_possessive_gets_its_ending():
    doc = document(f"{ANA}\nHer/PRP$/nmod:poss/yard yard/NN/nsubj/shut shut/VBD/root .")
    assert shortest(linked(doc, "Her", Ana=0.99), "shut") == "Ana Ruiz's yard shut."


@pytest.mark.parametrize(
    ("first", "expected"),
    [
        ("Bats/NNS/nsubj/mammals are/VBP/cop/mammals mammals/NNS/root .", "At dusk bats hunt."),
        ("Bats/NNS/nsubj/arrived arrived/VBD/root .", "Bats arrived. At dusk they hunt."),
    ],
)
def test_a_bare_noun_replaces_a_pronoun_only_if_it_means_the_whole_kind(first, expected):
    doc = document(f"{first}\nAt/IN/case/dusk dusk/NN/obl/hunt they/PRP/nsubj/hunt hunt/VBP/root .")
    assert shortest(linked(doc, "they", Bats=0.99), "hunt") == expected


def test_a_doubtful_pronoun_keeps_its_likely_antecedent_and_the_sentence_before():
    doc = linked(document(f"{ANA}\n{RAIN}\n{SHE}"), "She", Ana=0.7)
    assert shortest(doc, "won") == doc.text


def test_a_pronoun_is_not_replaced_past_a_rival():
    doc = linked(document(f"{ANA}\nEva/NNP/nsubj/rowed rowed/VBD/root .\n{SHE}"), "She", Ana=0.99)
    assert shortest(doc, "won").endswith("She won.")


def test_a_pronoun_in_a_quotation_is_not_replaced():
    doc = linked(document(f'{ANA}\n" {SHE} "'), "She", Ana=0.99)
    assert shortest(doc, "won") == doc.text


def test_an_empty_it_needs_nothing():
    doc = document(f"{ANA}\nIt/PRP/expl/snowed snowed/VBD/root .")
    assert shortest(doc, "snowed") == "It snowed."


@pytest.mark.parametrize(
    "second",
    [
        f"These/DT/det/roofs {ROOF}",
        f"Such/JJ/amod/roofs {ROOF}",
        f"The/DT/det/roofs other/JJ/amod/roofs {ROOF}",
        f"Otherwise/RB/advmod/leaked , {ROOF}",
        f"As/IN/case/result a/DT/det/result result/NN/obl/leaked , {ROOF}",
        "The/DT/det/latter latter/JJ/nsubj/leaked leaked/VBD/root .",
        "Both/DT/nsubj/leaked leaked/VBD/root .",
        "The/DT/det/mixture mixture/NN/nsubj/leaked leaked/VBD/root .",
    ],
)
def test_what_points_back_keeps_the_sentence_before(second):
    doc = document(f"{ANA}\n{second}")
    assert shortest(doc, "leaked") == doc.text
    assert not shortest(doc, "leaked", meaning=False).startswith("Ana")


def test_a_dispensable_connective_goes_when_its_context_does():
    doc = document(f"{ANA}\nMeanwhile/RB/advmod/leaked , {ROOF}")
    assert shortest(doc, "leaked") == "Roofs leaked."
    assert shortest(doc, "Meanwhile") == doc.text


def test_this_week_points_to_nothing():
    doc = document(f"{ANA}\nThis/DT/det/week week/NN/obl:unmarked/leaked {ROOF}")
    assert shortest(doc, "leaked") == "This week roofs leaked."


@pytest.mark.parametrize(
    "second",
    [
        "Police/NNS/nsubj/denied denied/VBD/root the/DT/det/story story/NN/obj/denied .",
        "That/DT/nsubj/hoax was/VBD/cop/hoax a/DT/det/hoax hoax/NN/root .",
        "But/CC/cc/floated none/NN/nsubj/floated floated/VBD/root .",
        "Canoes/NNS/nsubj:pass/excluded are/VBP/aux:pass/excluded excluded/VBN/root .",
    ],
)
def test_a_claim_keeps_what_takes_it_back(second):
    assert len(shortest(document(f"{ANA}\n{second}"), "built").split(". ")) == 2


def test_a_denial_reaches_past_an_unrelated_sentence():
    doc = document(
        f"{ANA}\n{RAIN}\nRuiz/NNP/nsubj/denied denied/VBD/root "
        "building/VBG/xcomp/denied boats/NNS/obj/building ."
    )
    assert shortest(doc, "built") == "Ana Ruiz built boats. Ruiz denied building boats."


def test_an_unrelated_next_sentence_is_not_needed():
    assert shortest(document(f"{ANA}\n{RAIN}"), "built") == "Ana Ruiz built boats."


def test_a_quotation_keeps_its_speaker_and_its_marks():
    said = 'Boats/NNS/nsubj/sink sink/VBP/ccomp/said , " Eva/NNP/nsubj/said said/VBD/root .'
    doc = document(f'" {RAIN}\n{ANA}\n{said}')
    assert shortest(doc, "fell") == '"Rain fell all week." "Boats sink," Eva said.'
    assert shortest(doc, "built") == '"Ana Ruiz built boats. Boats sink," Eva said.'


def test_conditions_in_a_list_stay_with_their_lead_in():
    doc = document(
        """Refunds/NNS/nsubj/apply apply/VBP/root if/IN/mark/apply :

        - goods/NNS/nsubj/unused are/VBP/cop/unused unused/JJ/root

        - tags/NNS/nsubj/remain remain/VBP/root"""
    )
    expected = "Refunds apply if: - goods are unused\n- tags remain"
    assert shortest(doc, "Refunds") == shortest(doc, "tags") == expected


def test_a_bare_surname_prefers_its_introduction():
    plan = make_plan(document(f"{ANA}\nRuiz/NNP/nsubj/won won/VBD/root ."), [0, 1])
    assert [(wish.unit, wish.options) for wish in plan.preferences] == [(1, (0,))]
    assert not plan.requirements


def test_a_long_chain_is_broken_off_and_its_end_does_not_stand_alone():
    plan = make_plan(document("\n".join([ANA, *[f"These/DT/det/roofs {ROOF}"] * 50])), [50])
    assert len(plan.units) <= 2 * LONGEST_CHAIN
    assert any(need.unit == 0 for need in plan.requirements)


def test_reasons_name_what_a_kept_part_is_to_another():
    doc = document(
        f"{ANA}\nThese/DT/nsubj/sink sink/VBP/root "
        "{NS:contingency-condition if/IN/mark/wet wet/JJ/advcl/sink ."
    )
    reasons = {(doc.text_of(span), role) for span, role, _ in explain(doc, make_plan(doc, [1]), [0, 1])}
    assert reasons == {("Ana Ruiz built boats.", "antecedent of"), ("if wet.", "condition of")}
