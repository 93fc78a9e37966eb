import pytest

from rules.engine import Refusal
from rules.systems.freeform.calls import CalledRoll


@pytest.mark.parametrize(("face", "succeeded"), [(7, True), (6, False)])
def test_a_called_roll_is_made_against_the_gms_target(table, maren, face, succeeded):
    table.do("GM", "call_check", characters=[maren], saved="force", target=12)

    made = table.do("Juniper", "answer_check", prompt=table.prompt, modifier=2, dice=[face]).events[0]

    assert (made.name, made.total, made.succeeded) == ("Force", face + 5, succeeded)
    assert table.table.questions(CalledRoll) == []


def test_a_call_is_not_another_players_to_answer(table, maren):
    table.do("GM", "call_check", characters=[maren], saved="Force")

    with pytest.raises(Refusal, match="not yours"):
        table.do("Star", "answer_check", prompt=table.prompt)


@pytest.mark.parametrize(("name", "words"), [("Tobin", "no roll called Boat hook"), ("Lamp crab", "yourself")])
def test_a_call_needs_a_players_character_who_has_the_roll(table, name, words):
    with pytest.raises(Refusal, match=words):
        table.do("GM", "call_check", characters=[table.character(name)], saved="Boat hook")
