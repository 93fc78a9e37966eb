import pytest

from rules.engine import Conflict, Refusal
from rules.systems.tecc.character.sheet import Trait


def revise(table, pony, seat="Juniper", **fields):
    return table.do(seat, "revise_sheet", character=pony, **fields)


def test_a_players_change_is_logged_and_goes_back_to_the_gm(table):
    pony = table.pony(skills={"Lore": 2})

    entry = revise(table, pony, species="Kirin", skills=table.keyed(Lore=0, Sneaking=2))

    assert entry.events[0].text == "Juniper changes Pony’s sheet: species Kirin, Lore 2 → 0 and Sneaking 0 → 2."
    assert not table.table.character(pony).approved


def test_saving_nothing_new_keeps_the_approval(table):
    assert revise(table, table.pony()).changes == ()


def test_a_sheet_that_was_sent_back_can_be_sent_again(table):
    pony = table.pony()
    table.do("GM", "review_sheet", character=pony, approve=False)

    revise(table, pony)

    assert table.prompt.question.character.id == pony.id


def test_earned_points_and_an_own_cap_let_a_character_grow(table):
    pony = table.pony(strength=9)
    with pytest.raises(Refusal, match="from 1 to 10"):
        revise(table, pony, attributes=table.keyed(Strength=12))
    revise(table, pony, "GM", own_attribute_cap=12, earned_attribute_points=3)

    revise(table, pony, attributes=table.keyed(Strength=12))

    assert table.sheet(pony).attributes["Strength"] == 12


def test_players_award_themselves_nothing(table):
    with pytest.raises(Refusal, match="Only the GM awards"):
        revise(table, table.pony(), earned_skill_points=5)


def test_what_the_gm_set_past_the_limits_does_not_block_other_changes(table):
    pony = table.pony()
    revise(table, pony, "GM", attributes=table.keyed(Strength=20), skills=table.keyed(Lore=15))

    revise(table, pony, attributes=table.keyed(Charisma=4, Perception=6))

    assert table.sheet(pony).attributes == {"Strength": 20, "Intelligence": 5, "Perception": 6, "Charisma": 4}


def test_two_edits_of_one_score_conflict(table):
    pony = table.pony()
    revise(table, pony, "GM", attributes=table.keyed(Strength=7))

    with pytest.raises(Conflict):
        revise(table, pony, attributes=table.keyed(Strength=6), was={f"attributes.{table.key('Strength')}": "5"})


def test_a_modifier_is_added_for_approval_and_removed(table):
    pony = table.pony()

    table.do("Juniper", "add_trait", character=pony, name="Keen", value=1, on=table.key("Perception"))
    assert ([trait.name for trait in table.sheet(pony).traits], table.table.character(pony).approved) == (
        ["Keen"],
        False,
    )
    table.do("Juniper", "remove_trait", character=pony, name="Keen")

    assert table.sheet(pony).traits == ()


@pytest.mark.parametrize(
    ("command", "fields", "why"),
    [
        ("add_trait", {"name": "New", "value": 0}, "changes nothing"),
        ("add_trait", {"name": "gift  1", "value": 1}, "already has"),
        ("add_trait", {"name": "New", "value": 1}, "at most 20"),
        ("remove_trait", {"name": "New"}, "has no modifier"),
    ],
)
def test_modifiers_that_make_no_sense_are_refused(table, command, fields, why):
    pony = table.pony(traits=tuple(Trait(name=f"Gift {number}", value=1) for number in range(20)))

    with pytest.raises(Refusal, match=why):
        table.do("Juniper", command, character=pony, **fields)
