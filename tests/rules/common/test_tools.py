import pytest

from rules.engine import Character, Refusal, Tool


@pytest.fixture
def vial(table):
    """A tool of an NPC whom the players can see."""

    def arrange(draft):
        owner = draft.add(Character, name="Pedlar", npc=True, scene=draft.scene_id)
        return draft.add(Tool, owner=owner.id, name="Poison", kind="item")

    return table.arrange(arrange)


def test_what_passes_between_npcs_stays_with_the_gm(table, vial):
    table.do("GM", "add_extra", name="Cook")

    entry = table.do("GM", "hand_over_tool", tool=vial, to=table.character("Cook"))

    assert (bool(table.heard("GM", entry)), table.heard("Star", entry)) == (True, [])


def test_what_an_npc_gives_a_player_is_told(table, vial, pony):
    (told,) = table.heard("Star", table.do("GM", "hand_over_tool", tool=vial, to=pony))

    assert told.text == f"Poison passes from Pedlar to {pony.name}."


def test_a_tool_handed_to_nobody_is_not_lost(table, pony):
    with pytest.raises(Refusal, match="no such character"):
        table.do("Juniper", "hand_over_tool", tool=table.table.tools(pony)[0], to=0)


def test_a_tool_cannot_be_left_without_a_type(table, pony):
    with pytest.raises(Refusal, match="Choose the tool's type"):
        table.do("Juniper", "edit_tool", tool=table.table.tools(pony)[0], kind="")
