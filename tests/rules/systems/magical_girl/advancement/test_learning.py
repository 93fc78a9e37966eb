import pytest

from rules.systems.magical_girl.advancement.learning import learnable
from rules.systems.magical_girl.character.sheet import Ability


def study(school, girl, allowed=None, **wish):
    school.do("Juniper", "ask_to_learn", character=girl, teacher="Her aunt", **wish)
    school.do("GM", "allow_lesson", prompt=school.prompt, **allowed or {})


@pytest.mark.parametrize(("face", "level"), [(4, 3), (7, 1)])
def test_a_new_power_comes_at_the_margin_and_at_least_one(school, face, level):
    girl = school.girl(intelligence=7)
    study(school, girl, name="Ward")

    school.answer(face)

    assert school.ability(girl, "Ward").score == level


@pytest.mark.parametrize(("name", "penalty"), [("First aid", 1), ("Dodging", 0)])
def test_mastering_a_skill_takes_one_off_any_penalty(school, name, penalty):
    girl = school.girl()
    study(school, girl, name=name)

    school.answer(5)

    assert (school.ability(girl, name).mastered, school.ability(girl, name).penalty) == (True, penalty)
    assert name not in [each.name for each in learnable(school.table, school.table.character(girl))]
    assert "already mastered" in school.refusal("Juniper", "ask_to_learn", character=girl, name=name, teacher="Me")


def test_the_gm_sets_the_numbers_of_a_new_idea(school):
    girl = school.girl()
    study(school, girl, {"score": 7, "penalty": 3, "modifier": 2}, own_idea="Fencing")

    school.answer(7)

    assert school.ability(girl, "Fencing") == Ability(name="Fencing", score=7, penalty=2, mastered=True)


def test_after_a_failure_she_must_ask_again(school):
    girl = school.girl()
    study(school, girl, name="Ward")

    school.answer(6)

    assert (school.sheet(girl).abilities, school.table.prompts) == ((), [])


def test_one_request_and_one_roll_at_a_time(school):
    wish = {"character": school.girl(), "name": "Ward", "teacher": "Her aunt"}
    school.do("Juniper", "ask_to_learn", **wish)
    school.do("Juniper", "ask_to_learn", **wish | {"teacher": "A cat"})
    assert [prompt.question.teacher for prompt in school.table.prompts] == ["A cat"]

    school.do("GM", "allow_lesson", prompt=school.prompt)

    assert "yet to roll" in school.refusal("Juniper", "ask_to_learn", **wish)


def test_a_lesson_does_not_replace_a_power_gained_meanwhile(school):
    girl = school.girl()
    study(school, girl, name="Ward")
    school.do("GM", "edit_ability", character=girl, name="Ward", kind="power", score=9)

    assert "already mastered" in school.refusal("Juniper", "answer_check", prompt=school.prompt, dice=[5])


def test_a_retired_girls_request_leaves_the_gms_screen(school):
    girl = school.girl()
    school.do("Juniper", "ask_to_learn", character=girl, name="Ward", teacher="A cat")

    school.do("Juniper", "retire_character", character=girl)

    assert school.table.prompts == []


def test_only_her_player_can_withdraw_a_request_and_a_retcon_brings_it_back(school):
    school.do("Juniper", "ask_to_learn", character=school.girl(), name="Ward", teacher="A cat")
    prompt = school.prompt
    assert "not yours to withdraw" in school.refusal("Star", "withdraw_request", prompt=prompt)

    entry = school.do("Juniper", "withdraw_request", prompt=prompt)
    assert entry.events[0].text.endswith("withdraws the request to learn Ward.")
    assert school.table.prompts == []

    school.do("GM", "retcon", entry=entry)
    assert school.table.prompts == [prompt]


def test_the_gm_can_decline(school):
    school.do("Juniper", "ask_to_learn", character=school.girl(), name="Ward", teacher="A cat")

    entry = school.do("GM", "decline_request", prompt=school.prompt, reason="Cats cannot.")

    assert school.table.prompts == []
    assert "Cats cannot." in entry.events[0].text


@pytest.mark.parametrize(
    ("wish", "words"),
    [({"name": "Ward"}, "Only a magical girl"), ({}, "Choose what"), ({"own_idea": "fitness"}, "attribute")],
)
def test_what_cannot_be_learned(school, wish, words):
    assert words in school.refusal(
        "Juniper", "ask_to_learn", character=school.girl(magical=False), teacher="Me", **wish
    )
