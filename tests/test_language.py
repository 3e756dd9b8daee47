import pytest

from gistree.summary.rules import is_english


@pytest.mark.parametrize(
    "text",
    [
        "The ferry leaves at noon, and it returns before dark.",
        "Introduction",
        "Ana de la Vega met Jan van der Berg in Los Angeles at the start of May.",
        "The café serves crème brûlée.",
        "okay so this morning we are going to repot the lemon tree",
    ],
)
def test_english(text):
    assert is_english(text)


@pytest.mark.parametrize(
    "text",
    [
        "Die Fähre legt um zwölf ab und kommt vor der Dunkelheit zurück.",
        "Le bac part à midi et revient avant la nuit.",
        "El barco sale a mediodía y vuelve antes de la noche.",
        "Lautta lähtee keskipäivällä ja palaa ennen pimeää.",
        "Паром отходит в полдень.",
        "フェリーは正午に出発する。",
        "Kivuko kinaondoka saa sita mchana na kurudi kabla ya giza kuingia kila siku ya juma. " * 2,
    ],
)
def test_other_languages(text):
    assert not is_english(text)
