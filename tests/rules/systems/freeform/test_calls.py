import pytest

from rules.engine import Refusal
from rules.systems.freeform.calls import CalledRoll


@pytest.mark.parametrize(("face", "succeeded"), [(7, True), (6, False)])
def test_a_called_roll_is_made_against_the_gms_target(table, maren, face, succeeded):
    table.do("GM", "call_roll", character=maren, saved="force", target=12)

    made = table.do("Juniper", "answer_roll", prompt=table.prompt, modifier=2, dice=[face]).events[0]

    assert (made.name, made.total, made.succeeded) == ("Force", face + 5, succeeded)
    assert table.table.questions(CalledRoll) == []


def test_with_nobody_named_the_whole_party_is_asked(table):
    table.do("GM", "call_roll", saved="Dodge")

    assert [call.who.name for _, call in table.table.questions(CalledRoll)] == ["Maren", "Tobin", "Isaude"]


def test_a_call_is_not_another_players_to_answer(table, maren):
    table.do("GM", "call_roll", character=maren, saved="Force")

    with pytest.raises(Refusal, match="not yours"):
        table.do("Star", "answer_roll", prompt=table.prompt)


@pytest.mark.parametrize(("name", "words"), [("Tobin", "no roll called Boat hook"), ("Lamp crab", "yourself")])
def test_a_call_needs_a_players_character_who_has_the_roll(table, name, words):
    with pytest.raises(Refusal, match=words):
        table.do("GM", "call_roll", character=table.character(name), saved="Boat hook")


def test_an_empty_party_cannot_be_called_on(table):
    for character in table.table.party:
        table.do("GM", "retire_character", character=character)

    with pytest.raises(Refusal, match="Nobody"):
        table.do("GM", "call_roll", saved="Dodge")
