"""What the GM prepares stays hidden, and what they do in a scene's editor reaches that scene's group."""

import pytest

from rules.engine import Character, Refusal, Tool, systems
from rules.story.pages import Page
from tests.rules.sandbox import Sandbox


def add_tool(table, scene, **fields):
    kind = next(iter(table.table.system.tool_kinds))
    return table.do("GM", "add_tool", owner=scene, name="Rusty pistol", kind=kind, **fields)


def hearers(table, entry):
    return [seat for seat in ("Juniper", "Star") if table.heard(seat, entry)]


@pytest.mark.parametrize("game", sorted(systems()))
def test_a_prepared_tool_is_hidden_and_out_of_reach_until_revealed(game):
    table = Sandbox(game, sample=True)
    table.do("GM", "add_scene", title="The vault")
    scene, pony = table.table.scenes("prepared")[-1], table.view("Juniper").mine[0]
    add_tool(table, scene)
    table.do("GM", "go_live", scene=scene)
    (pistol,) = table.table.tools(scene)

    assert table.view("Juniper").tools(scene) == []
    assert pistol not in table.table.tools_at_hand(pony)
    with pytest.raises(Refusal, match="no such tool"):
        table.do("Juniper", "hand_over_tool", tool=pistol, to=pony)

    entry = table.do("GM", "hide_tool", tool=pistol, hidden=False)

    assert table.heard("Juniper", entry)[0].text == "Rusty pistol is revealed in the scene."
    assert table.view("Juniper").tools_at_hand(pony)[-1].name == "Rusty pistol"


def test_nothing_done_to_a_hidden_tool_is_told(table):
    entries = [add_tool(table, table.home, hidden=True)]
    pistol = table.newest(Tool)
    entries += [table.do("GM", "edit_tool", tool=pistol, quantity=3), table.do("GM", "remove_tool", tool=pistol)]

    assert [hearers(table, entry) for entry in entries] == [[], [], []]


@pytest.mark.parametrize("count", [1, 2])
def test_a_hidden_tool_that_is_handed_over_is_seen_by_its_taker(table, count):
    add_tool(table, table.home, hidden=True, quantity=2)

    table.do("GM", "hand_over_tool", tool=table.newest(Tool), to=table.ponies["Star"], count=count)

    assert table.view("Star").tools(table.ponies["Star"])[-1].name == "Rusty pistol"


def test_a_hidden_tool_goes_to_an_npc_unnoticed(table):
    table.do("GM", "add_npc", name="Miller")
    add_tool(table, table.home, hidden=True)

    entry = table.do("GM", "hand_over_tool", tool=table.newest(Tool), to=table.newest(Character))

    assert hearers(table, entry) == []


def test_only_a_scenes_tool_can_be_hidden(table):
    with pytest.raises(Refusal, match="part of a scene"):
        add_tool(table, None, hidden=True)
    add_tool(table, table.ponies["Star"])
    with pytest.raises(Refusal, match="part of a scene"):
        table.do("GM", "hide_tool", tool=table.newest(Tool), hidden=True)


def test_a_copy_of_a_scene_starts_with_its_tools_hidden(table):
    add_tool(table, table.home)

    table.do("GM", "duplicate_scene", scene=table.home)

    assert table.newest(Tool).hidden


def test_a_handout_is_shown_to_the_group_of_its_scene(table):
    away = table.split("Juniper")
    table.do("GM", "add_page", kind="handout", title="Letter", scene=away)

    shown = table.do("GM", "share_page", page=table.newest(Page), readers="here")
    added = table.do("GM", "add_page", kind="handout", title="Map", scene=away, readers="here")

    assert hearers(table, shown) == hearers(table, added) == ["Juniper"]
    assert table.newest(Page).shown_in == away
    assert table.view("GM").scene_id == table.home


def test_tools_and_npcs_of_the_other_groups_scene_are_told_to_that_group(table):
    away = table.split("Juniper")
    table.do("GM", "add_npc", name="Miller", scene=away, hidden=True)
    entries = [table.do("GM", "hide_character", character=table.newest(Character), hidden=False), add_tool(table, away)]
    pistol = table.newest(Tool)
    entries += [
        table.do("GM", "edit_tool", tool=pistol, quantity=3),
        table.do("GM", "hand_over_tool", tool=pistol, to=table.ponies["Juniper"], count=1),
        table.do("GM", "remove_tool", tool=pistol),
    ]

    assert [hearers(table, entry) for entry in entries] == [["Juniper"]] * 5
