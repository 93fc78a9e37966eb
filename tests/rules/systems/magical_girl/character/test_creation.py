import pytest

from rules.common.approval import excesses_of
from rules.systems.magical_girl.character.npcs import PRESETS
from rules.systems.magical_girl.character.sheet import ATTRIBUTES, Ability, Trait

from ..school import School


def plan(*scores, **fields):
    return {"name": "Noor", "attributes": dict(zip(ATTRIBUTES, scores or (6, 6, 6, 6, 6, 5), strict=True))} | fields


def test_a_girl_built_from_35_points_waits_for_the_gms_eye(school):
    school.house(hp_human=12, mep=7)
    own = {"a": {"name": "Fencing", "score": 6}, "b": {"name": "Vain", "kind": "trait"}, "c": {}}

    school.do("Star", "build_girl", **plan(abilities=["first aid", "First aid", "Ward"], traits=["Shy"], write_ins=own))

    girl = school.character("Noor")
    assert [(each.name, each.score, each.penalty, each.mastered) for each in girl.sheet.abilities] == [
        ("First aid", 5, 1, True),
        ("Ward", 4, 0, True),
        ("Fencing", 6, 0, True),
    ]
    assert (girl.sheet.traits[-1], girl.approved, girl.sheet.summary) == (Trait(name="Vain"), False, "Magical girl")
    tracks = {key: track.current for key, track in school.table.tracks(girl).items()}
    assert tracks == {"hp_human": 12, "stamina": 12, "hp_magical": 20, "mep": 7, "emotion": 0}


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        (plan(6, 6, 6, 6, 6, 6), "take back 1"),
        (plan(5, 5, 5, 5, 5, 5), "add 5"),
        (plan(11, 4, 5, 5, 5, 5), "10 or less"),
        (plan(name=" "), "Name is needed"),
        (plan(name="N" * 61), "too long"),
        (plan(magical=False, abilities=["Ward"]), "Only a magical girl"),
        (plan(abilities=["Flying"]), "no longer on offer"),
        (plan(abilities=["Ward"], write_ins={"a": {"name": "ward"}}), "twice"),
        (plan(write_ins={"a": {"name": "Charisma"}}), "is an attribute"),
    ],
)
def test_the_builder_refuses(school, fields, words):
    assert words in school.refusal("Star", "build_girl", **fields)


def test_the_preview_counts_points_before_she_has_a_name(school):
    outline = school.preview("Star", "build_girl", **plan(4, 6, 6, 6, 6, 5, name=""))

    assert (outline.stamina, outline.problem) == (8, "Attributes must total 35: add 2.")


def test_dice_are_rolled_again_only_under_18(school):
    school.do("Star", "roll_attributes", dice=[3, 3, 3, 3, 3, 2])
    school.do("Star", "roll_attributes", dice=[3] * 6)

    assert "stand" in school.refusal("Star", "roll_attributes")


def test_dice_replace_the_points_for_one_character_of_that_seat(school):
    school.do("Star", "roll_attributes", dice=[10, 9, 8, 7, 2, 1])
    assert "Give each die" in school.refusal("Star", "build_girl", **plan())
    school.do("Juniper", "build_girl", **plan(name="Ines"))

    school.do("Star", "build_girl", **plan(1, 2, 7, 8, 9, 10))

    assert "total 35" in school.refusal("Star", "build_girl", **plan(1, 2, 7, 8, 9, 10, name="Twin"))


@pytest.mark.parametrize("preset", PRESETS)
def test_an_npc_from_a_preset(school, preset):
    school.do("GM", "add_npc", name="Foe", preset=preset)

    assert school.left(school.character("Foe")) == PRESETS[preset].sheet.hp_human


def test_a_preset_can_be_tweaked_but_must_exist(school):
    school.do("GM", "add_npc", **plan(9, 1, 1, 1, 1, 1, preset="imp", hp=2))

    assert (school.left(school.character("Noor")), school.stamina(school.character("Noor"))) == (2, (9, 9))
    assert "Choose a kind" in school.refusal("GM", "add_npc", name="Foe", preset="dragon")


def test_the_sample_has_legal_girls_a_hidden_foe_and_scenes_to_come():
    table = School(sample=True).table

    assert [sum(each.sheet.attributes.scores.values()) for each in table.party] == [35, 35, 35]
    assert [each.name for each in table.cast if each.hidden] == ["The Pane Widow"]
    assert len(table.scenes("prepared")) == 2


def test_all_that_a_veteran_has_over_a_new_girl_is_listed(school):
    abilities = [Ability(name="First aid", score=5, marks=2), Ability(name="Ward", kind="power", cost=0)]
    traits = [Trait(name="Shy", bonus=1), Trait(name="Lucky", bonus=3)]

    girl = school.girl(abilities=abilities, traits=traits, immunities=["Flu"])

    assert excesses_of(school.table, girl) == (
        "First aid 5, not 4",
        "MEP saved on Ward 1, not 0",
        "Shy bonus 1, not -1",
        "Lucky bonus 3, not 0",
        "marks 2, not 0",
        "immunities 1, not 0",
    )
