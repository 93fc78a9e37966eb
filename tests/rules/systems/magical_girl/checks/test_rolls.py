import icepool
import pytest

from rules.engine import Modifier, Refusal
from rules.systems.magical_girl.character.sheet import Ability, Trait
from rules.systems.magical_girl.checks.dice import Trial

BOLT = Ability(name="Bolt", kind="power", score=6, cost=4)


@pytest.mark.parametrize(("face", "succeeded"), [(5, True), (6, True), (7, False)])
def test_a_check_succeeds_at_or_under_its_target(school, face, succeeded):
    check = school.check(school.girl(charisma=6), "Charisma", face)

    assert (check.target, check.succeeded) == (6, succeeded)


def test_the_target_lists_every_part_once(school):
    girl = school.girl(abilities=[Ability(name="Judo", score=6, penalty=2)], traits=[Trait(name="Brave", bonus=1)])
    school.do("GM", "add_tool", owner=girl, name="Belt", kind="gear", properties={"bonus": 2})
    belt = school.table.tools(girl)[0]

    check = school.check(girl, " judo ", 3, modifier=-1, traits=["Brave", "brave"], tools=[belt, belt])

    assert [(part.label, part.value) for part in check.parts] == [
        ("Judo", 6),
        ("Skill penalty", -2),
        ("Situation", -1),
        ("Brave", 1),
        ("Belt", 2),
    ]
    assert (check.target, belt.properties.summary) == (6, "+2")


@pytest.mark.parametrize("extremes", [False, True])
def test_one_and_ten_are_special_only_by_house_rule(school, extremes):
    school.house(natural_extremes=extremes)
    girl = school.girl()

    assert school.check(girl, "Fitness", 1, modifier=-9).succeeded == extremes
    assert school.check(girl, "Fitness", 10, modifier=9).succeeded != extremes


@pytest.mark.parametrize("extremes", [False, True])
@pytest.mark.parametrize("target", range(-1, 13))
def test_odds_agree_with_icepool(target, extremes):
    trial = Trial(parts=(Modifier(label="Score", value=target),), one_succeeds=extremes, ten_fails=extremes)

    assert trial.chance == icepool.d10.probability("<=", min(9, max(1, target)) if extremes else target)


def test_the_preview_is_the_check_that_is_rolled(school):
    girl = school.girl()

    preview = school.preview("Juniper", "check", character=girl, claim={"using": "Cooking", "effort": True})

    assert preview.trial.parts == school.check(girl, "Cooking", 1, 1, effort=True).parts


def test_a_power_costs_mep_until_there_is_too_little(school):
    girl = school.girl(abilities=[BOLT])
    school.check(girl, "Bolt", 10)
    school.check(girl, "Bolt", 1)

    assert school.left(girl, "mep") == 2
    assert "4 MEP" in school.refusal("Juniper", "check", character=girl, claim={"using": "Bolt"})


@pytest.mark.parametrize(
    ("claim", "words"),
    [
        ({}, "Choose an attribute"),
        ({"using": "Ward"}, "no skill or power called Ward"),
        ({"using": "Fitness", "traits": ["Brave"]}, "no such trait"),
        ({"using": "Fitness", "tools": [1]}, "no such gear"),
    ],
)
def test_only_what_she_has_can_be_claimed(school, claim, words):
    assert words in school.refusal("Juniper", "check", character=school.girl(), claim=claim)


def test_nobody_rolls_for_a_friend(school):
    girl = school.girl()
    school.do("GM", "call_check", characters=[girl, girl], using="Fitness")

    assert len(school.table.prompts) == 1
    assert "not yours" in school.refusal("Star", "answer_check", prompt=school.prompt)
    assert "not yours" in school.refusal("Star", "check", character=girl, claim={"using": "Fitness"})


def test_a_called_check_uses_what_the_gm_named(school):
    school.do("GM", "call_check", characters=[school.girl(charisma=9)], using="Perception", modifier=-2)

    assert school.answer(3, using="Charisma").events[0].target == 3
    assert school.table.prompts == []


def test_one_who_lacks_the_called_skill_chooses_another(school):
    school.do("GM", "call_check", characters=[school.girl(dexterity=8)], using="Juggling")

    assert school.answer(3, using="Dexterity").events[0].target == 8


def test_a_secret_modifier_stays_with_the_gm(school):
    school.do("GM", "call_check", characters=[school.girl()], using="Fitness", modifier=-3, secret=True)
    assert school.preview("Juniper", "answer_check", prompt=school.prompt).trial.target == 5

    entry = school.answer(3)

    (mine,), (gms,) = school.heard("Juniper", entry), school.heard("GM", entry)
    assert (mine.succeeded, mine.target, mine.parts, gms.target) == (False, None, (), 2)


def test_an_npc_earns_no_marks_and_shows_no_numbers(school):
    rival = school.girl(npc=True, abilities=[BOLT])

    entry = school.do("GM", "check", character=rival, claim={"using": "Bolt", "effort": True}, dice=[1, 2])

    (seen,) = school.heard("Juniper", entry)
    assert (seen.using, seen.target, seen.effort, seen.mep) == ("", None, None, 0)
    assert school.ability(rival, "Bolt").marks == 0


def test_a_character_without_a_sheet_cannot_be_called_on(school):
    school.do("GM", "add_npc", name="Cat")

    assert "no sheet" in school.refusal("GM", "call_check", characters=[school.character("Cat")])
    assert school.badges(school.character("Cat")) == []


def test_only_a_check_has_odds(school):
    school.do("Juniper", "ask_to_learn", character=school.girl(), name="Ward", teacher="A cat")

    with pytest.raises(Refusal, match="waiting for something else"):
        school.preview("Juniper", "answer_check", prompt=school.prompt)


def test_a_call_that_names_nobody_asks_the_party_and_says_what_for(school):
    assert "Choose who rolls" in school.refusal("GM", "call_check")
    girls = [school.girl("Noor"), school.girl("Inès")]
    school.girl("Imp", npc=True)

    (told,) = school.do("GM", "call_check", using="Perception", doing="Notice the frost").events

    assert [prompt.characters for prompt in school.table.prompts] == [(each.id,) for each in girls]
    assert told.text == "The GM calls on Noor and Inès to roll Perception: Notice the frost."
