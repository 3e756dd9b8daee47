import pytest
from annotated import document, shortest

ANA = "Ana/NNP/nsubj/resigned"
RUIZ_RAN = "{NS:elaboration-attribute who/WP/nsubj/ran ran/VBD/acl:relcl/Ana the/DT/det/mill mill/NN/obj/ran"
ASIDE = f"{ANA} , {RUIZ_RAN} , {{NN:same-unit resigned/VBD/root the/DT/det/post post/NN/obj/resigned ."
RESIGNED = f"{ANA} resigned/VBD/root the/DT/det/post post/NN/obj/resigned"
AFTER = "after/IN/mark/closed the/DT/det/bid bid/NN/nsubj/closed closed/VBD/advcl/resigned ."
FELL = "The/DT/det/tower tower/NN/nsubj/fell fell/VBD/root"


@pytest.mark.parametrize(
    ("annotation", "expected"),
    [
        (ASIDE, "Ana resigned the post."),
        (ASIDE.replace(" , ", " — "), "Ana resigned the post."),
        (f"{RESIGNED} {{NS:context-circumstance {AFTER}", "Ana resigned the post."),
        (
            f"{ANA} , 45/CD/appos/Ana , a/DT/det/vet vet/NN/appos/Ana , resigned/VBD/root .",
            "Ana resigned.",
        ),
        (
            f"{FELL} , {{NS:causal-result killing/VBG/advcl/fell two/CD/nummod/men men/NNS/obj/killing .",
            "The tower fell.",
        ),
        (
            f"{RESIGNED} , {{NN:joint-sequence and/CC/cc/left left/VBD/conj/resigned town/NN/obj/left .",
            "Ana resigned the post.",
        ),
        (
            "Prime/JJ/amod/Minister Minister/NNP/nmod:desc/Ana Ana/NNP/nsubj/left Ruiz/NNP/flat/Ana "
            "left/VBD/root .",
            "Ana Ruiz left.",
        ),
        (
            "Police/NNS/nsubj/said said/VBD/root on/IN/case/Monday Monday/NNP/obl/said that/IN/mark/fell "
            "it/PRP/nsubj/fell fell/VBD/ccomp/said .",
            "Police said that it fell.",
        ),
        (
            "Towers/NNS/nsubj/fall may/MD/aux/fall , however/RB/advmod/fall , fall/VB/root .",
            "Towers may fall.",
        ),
        (f"{FELL} ( see/VB/parataxis/fell Figure/NN/obj/see 2/CD/dep/Figure ) .", "The tower fell."),
        (
            "The/DT/det/tower tower/NN/nsubj/fell [ 1/CD/dep/tower ] , [ 2/CD/dep/tower ] , and/CC/cc/wall "
            "wall/NN/conj/tower fell/VBD/root .",
            "The tower, and wall fell.",
        ),
        (
            "The/DT/det/Board Water/NNP/compound/Board Board/NNP/nsubj/met ( WB/NNP/appos/Board ) "
            "met/VBD/root .",
            "The Water Board met.",
        ),
        (
            "In/IN/case/Oslo Oslo/NNP/obl/fell , {NS:elaboration-attribute where/WRB/advmod/lives "
            "Ana/NNP/nsubj/lives lives/VBZ/acl:relcl/Oslo , {NN:same-unit snow/NN/nsubj/fell fell/VBD/root .",
            "In Oslo, snow fell.",
        ),
        (
            "Ana/NNP/nsubj/left left/VBD/root the/DT/det/U.S. U.S./NNP/obj/left , {NS:elaboration-attribute "
            "where/WRB/advmod/snowed it/PRP/expl/snowed snowed/VBD/acl:relcl/U.S. .",
            "Ana left the U.S.",
        ),
        (
            "After/IN/case/storm the/DT/det/storm storm/NN/obl/shut , crews/NNS/nsubj/shut shut/VBD/root "
            "roads/NNS/obj/shut .",
            "Crews shut roads.",
        ),
    ],
)
def test_what_is_dispensable_goes_with_its_punctuation(annotation, expected):
    assert shortest(document(annotation)) == expected


@pytest.mark.parametrize(
    "annotation",
    [
        pytest.param(ASIDE.replace(" , ", " "), id="restrictive clause"),
        pytest.param(ASIDE.replace("relcl/Ana", "relcl/Ana~0.2"), id="doubtful arc"),
        pytest.param(
            ASIDE.replace("elaboration-attribute", "adversative-concession"), id="discourse objects"
        ),
        pytest.param(ASIDE.replace("NS:elaboration-attribute", "NS:Condition"), id="another inventory"),
        pytest.param(ASIDE.replace("{NS:elaboration-attribute", ""), id="no EDU"),
        pytest.param(ASIDE.replace("ran/VBD", "never/RB/advmod/ran ran/VBD"), id="negation inside"),
        pytest.param(f'" {ASIDE} "', id="quotation"),
        pytest.param(ASIDE.replace("resigned", "claimed"), id="who the source is"),
        pytest.param(
            f"{ANA} will/MD/aux/resigned resigned/VB/root it/PRP/obj/resigned "
            f"{{NS:context-circumstance {AFTER}",
            id="a forecast's condition",
        ),
        pytest.param(
            f"{RESIGNED} only/RB/advmod/resigned {{NS:context-circumstance {AFTER}", id="only after"
        ),
        pytest.param(
            f"{RESIGNED} , {{NN:joint-disjunction or/CC/cc/left left/VBD/conj/resigned town/NN/obj/left .",
            id="alternative",
        ),
        pytest.param(
            "It/PRP/nsubj/shrank shrank/VBD/root tumours/NNS/obj/shrank {NN:joint-list and/CC/cc/eased "
            "eased/VBD/conj/shrank pain/NN/obj/eased in/IN/case/mice mice/NNS/obl/eased .",
            id="shared scope",
        ),
        pytest.param(
            "Parking/NN/nsubj/free is/VBZ/cop/free free/JJ/root on/IN/case/Sunday Sunday/NNP/obl/free .",
            id="limit of time",
        ),
        pytest.param(
            "Members/NNS/nsubj/voted voted/VBD/root in/IN/case/Oslo Oslo/NNP/obl/voted {NS:purpose-goal "
            "to/TO/mark/sell sell/VB/advcl/voted it/PRP/obj/sell .",
            id="a complement that looks like a purpose",
        ),
        pytest.param(f"{FELL} ( in/IN/case/tests tests/NNS/obl/fell ) .", id="limit in brackets"),
        pytest.param(
            "Die/DT/det/Stadt Stadt/NNP/nsubj/ist , eine/DT/det/Burg Burg/NN/appos/Stadt , ist/VBZ/root "
            "nicht/RB/advmod/ist weit/JJ/xcomp/ist .",
            id="German",
        ),
    ],
)
def test_what_is_not_shown_to_be_safe_stays(annotation):
    doc = document(annotation)
    assert shortest(doc) == doc.text


@pytest.mark.parametrize(
    "following",
    [
        "{NS:elaboration-attribute who/WP/nsubj/lied never/RB/advmod/lied lied/VBD/acl:relcl/Bo .",
        "with/IN/case/debts no/DT/det/debts debts/NNS/nmod/Bo .",
    ],
)
def test_a_remark_stays_if_the_next_phrase_could_be_about_a_noun_in_it(following):
    def least(remark):
        return shortest(document(f"Ana/NNP/nsubj/met met/VBD/root Bo/NNP/obj/met , {remark} , {following}"))

    son = "a/DT/det/son son/NN/appos/Bo of/IN/case/Cy Cy/NNP/nmod/son"
    assert least(son).startswith("Ana met Bo, a son of Cy, w")
    assert least("a/DT/det/baker baker/NN/appos/Bo").startswith("Ana met Bo, w")


def test_each_kind_of_compression_can_be_turned_off():
    clause = document(ASIDE)
    assert shortest(clause, discourse=False) == clause.text
    assert shortest(clause, syntax=False) == "Ana resigned the post."
    phrase = document(f"{ANA} , a/DT/det/vet vet/NN/appos/Ana , resigned/VBD/root .")
    assert shortest(phrase, syntax=False) == phrase.text
    assert shortest(phrase, discourse=False) == "Ana resigned."


def test_without_meaning_constraints_cuts_are_those_of_the_published_method():
    doc = document(f"{FELL} in/IN/case/tests tests/NNS/obl/fell .")
    assert shortest(doc) == doc.text
    assert shortest(doc, meaning=False) == "The tower fell."
