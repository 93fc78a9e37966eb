"""Being out of sight follows the map in play, and is separate from the GM's Hide."""

import pytest

from rules.engine import Refusal, systems
from rules.testing import Arrange
from tests.rules.maps.board import IMAGE, Board
from tests.rules.sandbox import Sandbox


def is_known(table, npc):
    return npc.id in {each.id for each in table.view("Juniper").roster}


@pytest.fixture
def ghoul(board):
    board.fog((200, 200), (400, 400))
    return board.npc("Ghoul", (300, 300))


@pytest.mark.parametrize(
    ("command", "fields"), [("show_map", {"shown": False}), ("remove_map", {}), ("fill_fog", {"covered": False})]
)
@pytest.mark.parametrize("hidden", [False, True])
def test_without_the_fog_only_the_gms_hide_counts(table, board, ghoul, command, fields, hidden):
    if hidden:
        table.do("GM", "hide_character", character=ghoul, hidden=True)
    assert not is_known(table, ghoul)

    board.do("GM", command, **fields)

    assert is_known(table, ghoul) is not hidden


def test_bringing_the_map_out_again_conceals_again(table, board, ghoul):
    board.do("GM", "show_map", shown=False)
    board.do("GM", "show_map", shown=True)

    assert not is_known(table, ghoul)


@pytest.mark.parametrize("covered", [False, True])
def test_a_new_image_decides_by_its_own_fog(table, board, ghoul, covered):
    table.do("GM", "set_map", scene=board.scene, image=IMAGE.model_dump(), covered=covered)

    assert is_known(table, ghoul) is not covered


def test_an_npc_taken_off_the_map_is_not_under_its_fog(table, board, ghoul):
    board.do("GM", "remove_token", character=ghoul)

    assert is_known(table, ghoul)


def test_a_companion_leaves_the_fog_behind_with_the_scene(table, ghoul):
    table.do("GM", "move_npc", character=ghoul)
    table.do("GM", "add_scene", title="The road")
    assert not is_known(table, ghoul)

    table.do("GM", "go_live", scene=table.table.scenes("prepared")[-1])

    assert is_known(table, ghoul)


def test_fog_on_a_prepared_map_does_not_hide_a_companion_here(table, ghoul):
    table.do("GM", "add_scene", title="The road")
    road = Board(table, scene=table.table.scenes("prepared")[-1].id, covered=True)
    guide = road.npc("Guide", (100, 100))

    table.do("GM", "move_npc", character=guide)

    assert is_known(table, guide)


def test_fog_writes_nothing_to_a_character_so_it_blocks_no_retcon(table, board):
    ghoul = board.npc("Ghoul", (300, 300), hidden=True)
    reveal = table.do("GM", "hide_character", character=ghoul, hidden=False)

    assert {change.entity for change in board.do("GM", "fill_fog", covered=True).changes} == {"fog"}
    table.do("GM", "retcon", entry=reveal)
    board.do("GM", "fill_fog", covered=False)

    assert not is_known(table, ghoul)


def test_lifting_the_gms_hide_leaves_an_npc_to_the_fog(table, board):
    board.fog((200, 200), (400, 400))
    lurker = board.npc("Lurker", (300, 300), hidden=True)

    entry = table.do("GM", "hide_character", character=lurker, hidden=False)
    assert (is_known(table, lurker), table.heard("Juniper", entry)) == (False, [])

    board.do("GM", "fill_fog", covered=False)
    assert is_known(table, lurker)


@pytest.mark.parametrize("game", sorted(systems()))
def test_in_every_game_an_npc_under_fog_cannot_be_named_or_heard_of(game):
    table = Sandbox(game, sample=True)
    board = Board(table, covered=True)
    ghoul = board.npc("Ghoul", (300, 300))

    entry = table.run(None, Arrange(write=lambda draft: draft.note("It stirs.", ghoul)))

    assert table.heard("Juniper", entry) == []
    assert [each.hidden for each in table.view("GM").roster if each.id == ghoul.id] == [True]
    with pytest.raises(Refusal, match="no such character"):
        board.do("Juniper", "move_token", character=ghoul, x=1, y=1)
