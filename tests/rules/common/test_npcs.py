import pytest

from rules.engine import Refusal, systems
from tests.rules.sandbox import Sandbox


@pytest.fixture(params=["tails_of_equestria", "fallout_equestria"])
def game(request):
    return Sandbox(request.param)


def names(table):
    return [each.name for each in table.table.cast]


def test_a_second_pack_goes_on_counting(game):
    game.do("GM", "add_npc", name="Wolf", count=2)
    game.do("GM", "add_npc", name="wolf", count=2)

    assert names(game) == ["Wolf 1", "Wolf 2", "wolf 3", "wolf 4"]


def test_a_number_in_plain_sight_does_not_count_those_in_hiding(game):
    game.do("GM", "add_npc", name="Wolf", count=2, hidden=True)
    game.do("GM", "add_npc", name="Wolf", count=2)

    assert [each.name for each in game.view("Star").cast] == ["Wolf 1", "Wolf 2"]


def test_one_in_hiding_takes_no_name_that_is_in_use(game):
    game.do("GM", "add_npc", name="Wolf")
    game.do("GM", "add_npc", name="Wolf", hidden=True)

    assert names(game) == ["Wolf", "Wolf 2"]


def test_the_longest_name_leaves_room_for_a_number(game):
    game.do("GM", "add_npc", name="W" * 60, count=2)

    assert [name[-3:] for name in names(game)] == ["W 1", "W 2"]


def test_an_npc_who_stays_in_the_scene_is_still_waited_for(table):
    miller = table.character("Barley the miller")
    table.do("GM", "call_check", characters=[miller])

    table.do("GM", "move_npc", character=miller, scene=table.table.scene_id)

    assert table.prompt.characters == (miller.id,)


@pytest.mark.parametrize(("command", "fields"), [("move_npc", {}), ("hide_character", {"hidden": True})])
def test_a_players_character_is_neither_hidden_nor_moved_alone(table, pony, command, fields):
    with pytest.raises(Refusal, match="Only an NPC"):
        table.do("GM", command, character=pony, **fields)


def test_hiding_the_hidden_tells_nothing(table):
    assert table.do("GM", "hide_character", character=table.character("Storm serpent"), hidden=True).events == []


def test_an_npc_who_is_sent_away_is_no_longer_waited_for(table):
    miller = table.character("Barley the miller")
    table.do("GM", "call_check", characters=[miller])

    table.do("GM", "move_npc", character=miller, scene=table.table.scenes("prepared")[0])

    assert table.table.prompts == []


@pytest.mark.parametrize("key", systems())
def test_every_game_counts_numbers_and_names_its_npcs_alike(key):
    table = Sandbox(key, sample=True)
    preset, kind = next(iter(table.table.system.npc_presets(table.table).items()))

    table.do("GM", "add_npc", name="Grub", preset=preset)
    table.do("GM", "add_npc", name="Grub", count=2)
    table.do("GM", "add_npc", preset=preset)

    assert [bool(table.character(name).sheet) for name in ("Grub", "Grub 2", "Grub 3")] == [True, False, False]
    assert table.character(kind.label).npc
    with pytest.raises(Refusal, match="Give the NPC a name"):
        table.do("GM", "add_npc")
    with pytest.raises(Refusal, match=f"Choose a kind of NPC: {kind.label}"):
        table.do("GM", "add_npc", name="Grub", preset="teapot")
