import pytest

from rules.common.lists import named
from rules.engine import Conflict
from rules.systems.magical_girl.character.library import callable_abilities, offered_abilities
from rules.systems.magical_girl.character.sheet import Ability, Trait


def test_a_skill_added_to_the_library_is_anyones_to_try(school):
    girl = school.girl()

    school.do("GM", "write_listing", shelf="library_ability", name="Skating", content={"score": 6, "penalty": 1})

    assert school.check(girl, "Skating", 1).target == 5
    assert "Skating" in callable_abilities(school.table)


def test_a_skill_can_be_only_for_those_who_master_it(school):
    school.girl()

    school.do("GM", "write_listing", shelf="library_ability", name="Surgery", content={"untrained": False})

    assert named(offered_abilities(school.table), "Surgery")
    assert "Surgery" not in callable_abilities(school.table)


def test_an_edit_keeps_the_marks_and_the_place(school):
    girl = school.girl(abilities=[Ability(name="Judo", marks=2, mastered=True), Ability(name="Chess")])

    school.do("GM", "edit_ability", character=girl, entry="judo", name="Aikido", score=7)

    assert school.sheet(girl).abilities[0] == Ability(name="Aikido", score=7, marks=2, mastered=True)


def test_a_trait_can_be_removed(school):
    girl = school.girl(traits=[Trait(name="Shy")])

    school.do("GM", "edit_trait", character=girl, entry="Shy", remove=True)

    assert school.sheet(girl).traits == ()


def test_an_edit_of_a_score_that_has_since_changed_shows_both(school):
    girl = school.girl(abilities=[Ability(name="Maths")])
    school.do("GM", "edit_ability", character=girl, entry="Maths", score=5)

    with pytest.raises(Conflict):
        school.do("GM", "edit_ability", character=girl, entry="Maths", score=8, was={"score": "4"})


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"name": "maths"}, "already one called"),
        ({"entry": "Music", "name": "Maths"}, "already one called"),
        ({"entry": "Latin", "score": 1}, "no longer there"),
        ({"score": 1}, "Name is needed"),
    ],
)
def test_the_editor_refuses(school, fields, words):
    girl = school.girl(abilities=[Ability(name="Maths"), Ability(name="Music")])

    assert words in school.refusal("GM", "edit_ability", character=girl, **fields)


def test_a_player_edits_a_sheet_only_between_its_being_sent_back_and_sent_again(school):
    girl = school.girl()
    fencing = {"character": girl, "name": "Fencing", "score": 5}
    assert "sent back" in school.refusal("Juniper", "edit_ability", **fencing)

    school.do("GM", "review_sheet", character=girl, approve=False)
    assert "not yours" in school.refusal("Star", "edit_ability", **fencing)
    school.do("Juniper", "edit_ability", **fencing)
    school.do("Juniper", "resubmit_sheet", character=girl)

    assert school.ability(girl, "Fencing").score == 5
    assert school.prompt.question.character.id == girl.id
    assert "sent back" in school.refusal("Juniper", "edit_trait", character=girl, name="Lucky", bonus=9)


def test_a_sheet_that_was_sent_back_opens_no_powers_to_an_ordinary_girl(school):
    girl = school.girl(magical=False)
    school.do("GM", "review_sheet", character=girl, approve=False)

    assert "Only a magical girl" in school.refusal("Juniper", "edit_ability", character=girl, name="Hex", kind="power")
