import pytest

from rules.systems.magical_girl.character.sheet import Trait


@pytest.fixture
def girl(school):
    girl = school.girl(traits=[Trait(name="Shy", bonus=-1)])
    school.do("GM", "award_emotion", characters=[girl], points=60)
    return girl


def test_fifty_points_buy_a_trait_once_the_gm_agrees(school, girl):
    school.do("Juniper", "ask_for_trait", character=girl, name="Calm", reason="She faced the mirror")
    assert school.left(girl, "emotion") == 60

    school.do("GM", "allow_trait", prompt=school.prompt, bonus=2)

    assert (school.sheet(girl).traits[-1], school.left(girl, "emotion")) == (Trait(name="Calm", bonus=2), 10)
    assert "takes 50" in school.refusal("Juniper", "ask_for_trait", character=girl, name="Kind", reason="Again")


def test_fifty_points_shed_a_trait(school, girl):
    school.do("Juniper", "ask_for_trait", character=girl, name="shy", shed=True, reason="She sang on stage")

    school.do("GM", "allow_trait", prompt=school.prompt)

    assert (school.sheet(girl).traits, school.left(girl, "emotion")) == ((), 10)


def test_points_lost_while_the_request_waited_are_missed(school, girl):
    school.do("Juniper", "ask_for_trait", character=girl, name="Calm", reason="Tea")
    school.set(girl, "emotion", 49)

    assert "takes 50" in school.refusal("GM", "allow_trait", prompt=school.prompt)


@pytest.mark.parametrize(
    ("wish", "words"),
    [
        ({"name": "Calm", "reason": " "}, "Say what in the story"),
        ({"name": "Shy", "reason": "So"}, "already has"),
        ({"name": "Calm", "shed": True, "reason": "So"}, "does not have"),
    ],
)
def test_a_change_needs_a_reason_and_must_be_a_change(school, girl, wish, words):
    assert words in school.refusal("Juniper", "ask_for_trait", character=girl, **wish)
