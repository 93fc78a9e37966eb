import pytest

from rules.engine import Character, Refusal
from tests.rules.sandbox import Sandbox


def test_a_retired_character_cannot_return_under_a_name_that_is_taken(table, pony):
    table.do("Juniper", "retire_character", character=pony)
    table.do("Star", "edit_character", character=table.view("Star").mine[0], name=pony.name)

    with pytest.raises(Refusal, match="already has a character called"):
        table.do("GM", "retire_character", character=pony, retired=False)


def test_an_npc_with_the_main_party_is_not_named_to_another_group(table, pony):
    shadow = table.arrange(lambda draft: draft.add(Character, name="Shadow", npc=True, hidden=True))
    table.do("GM", "split_party", characters=[pony], meanwhile=True)

    assert table.heard("Juniper", table.do("GM", "hide_character", character=shadow, hidden=False)) == []


@pytest.mark.parametrize("fields", [{"npc": True}, {"hidden": True}, {"player": 1}])
def test_a_player_builds_only_their_own_character(fields):
    with pytest.raises(Refusal, match="Only the GM"):
        Sandbox("freeform").do("Juniper", "build_character", name="Spy", **fields)


def test_a_seat_plays_at_most_ten_characters():
    table = Sandbox("freeform")
    for number in range(10):
        table.do("Juniper", "build_character", name=f"Twin {number}")

    with pytest.raises(Refusal, match="at most 10"):
        table.do("Juniper", "build_character", name="One more")


def test_a_spectator_is_given_no_character(table, pony):
    with pytest.raises(Refusal, match="not a player"):
        table.do("GM", "assign_character", character=pony, player=table.seat("Onlooker"))


def test_an_npc_is_given_to_no_player(table):
    with pytest.raises(Refusal, match="GM's to play"):
        table.do("GM", "assign_character", character=table.character("Storm serpent"), player=table.seat("Star"))


def test_only_the_gm_brings_a_character_back(table, pony):
    table.do("Juniper", "retire_character", character=pony)

    with pytest.raises(Refusal, match="Only the GM"):
        table.do("Juniper", "retire_character", character=pony, retired=False)


def test_retiring_twice_is_told_once(table, pony):
    table.do("Juniper", "retire_character", character=pony)

    assert table.do("GM", "retire_character", character=pony).events == []


def test_a_retired_npc_returns_to_the_scene_that_it_left(table):
    serpent = table.character("Storm serpent")
    table.do("GM", "retire_character", character=serpent)

    table.do("GM", "retire_character", character=serpent, retired=False)

    assert table.character("Storm serpent") == serpent
