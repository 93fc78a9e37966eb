import pytest

from rules.engine import Refusal
from rules.systems.tecc.character.creation import even_share
from tests.rules.systems.tecc.playing import Board


def build(table, seat="Juniper", **fields):
    table.do(seat, "build_character", **{"name": "Quill"} | fields)
    return table.character("Quill")


def test_a_new_character_rolls_only_once_approved(table):
    pony = build(table, attributes=table.keyed(Strength=8), skills=table.keyed(Lore=2, Athletics=0))
    with pytest.raises(Refusal, match="once the GM has approved"):
        table.roll(pony, "Lore", 9)

    table.do("GM", "review_sheet", character=pony, approve=True)

    assert table.roll(pony, "Lore", 9).level == 2
    assert (pony.sheet.attributes["Charisma"], pony.sheet.skills) == (1, {"Lore": 2})


def test_a_group_can_do_without_approval(table):
    table.house(sheets_need_approval=False)

    assert (build(table).approved, table.table.prompts) == (True, [])


@pytest.mark.parametrize(
    ("attributes", "skills", "why"),
    [
        ({"Strength": 11}, {}, "Strength must be from 1 to 10"),
        ({"Strength": 0}, {}, "Strength must be from 1 to 10"),
        ({"Strength": 10, "Charisma": 10, "Perception": 4}, {}, "1 attribute point too many"),
        ({}, {"Lore": 6}, "Lore can have at most 5"),
        ({}, {"Lore": 5, "Sneaking": 5, "Brawling": 4}, "2 skill points too many"),
    ],
)
def test_the_builder_keeps_to_budgets_and_caps(table, attributes, skills, why):
    with pytest.raises(Refusal, match=why):
        build(table, attributes=table.keyed(**attributes), skills=table.keyed(**skills))


def test_the_builder_counts_points_before_there_is_a_name(table):
    plan = table.preview("Juniper", "build_character", skills=table.keyed(Lore=5))

    assert (plan.attribute_points_left, plan.skill_points_left, even_share(table.table)) == (20, 7, 6)


def test_a_character_needs_a_name(table):
    with pytest.raises(Refusal, match="Name is needed"):
        build(table, name=" ")


def test_an_npc_comes_from_a_preset(table):
    table.do("GM", "add_npc", name="Guard", preset="capable", species="Yak", skills=[table.key("Brawling")] * 2)

    sheet = table.character("Guard").sheet
    assert (set(sheet.attributes.values()), sheet.skills, sheet.summary) == ({6}, {"Brawling": 3}, "Yak")


def test_the_sample_characters_spend_the_budgets_exactly():
    table = Board(sample=True)

    plans = [table.preview("GM", "revise_sheet", character=each) for each in table.table.party]

    assert [(sum(plan.sheet.attributes.values()), sum(plan.sheet.skills.values())) for plan in plans] == [(24, 12)] * 3


def test_every_check_in_the_samples_notes_can_be_posted():
    table = Board(sample=True)

    for scene in (table.table.scene, *table.table.scenes("prepared")):
        table.do("GM", "say", text=scene.notes.replace("`[Roll", "[Roll").replace(".]`", ".]"))

    assert len(table.table.prompts) == 4
