import pytest

from rules.engine import Refusal
from rules.maps import blast_of, caught_in_blast, clear_blast, distance
from rules.maps.measuring import distance_in_words


def caught(reader):
    return [(each.character.name, each.feet, each.band) for each in caught_in_blast(reader)]


def test_distance_is_the_same_on_a_snapshot_and_a_view(table, board):
    pony, ghoul = board.pony(at=(25, 25)), board.npc("Ghoul", (175, 225))

    assert distance(table.table, pony, ghoul) == distance(table.view("Juniper"), pony.id, ghoul.id) == 25


def test_there_is_no_distance_without_a_token_or_a_map_in_play(table, board):
    pony, ghoul = board.pony(at=(25, 25)), board.npc("Ghoul", (175, 225))
    assert distance(table.table, pony, board.pony("Star")) is None

    board.do("GM", "show_map", shown=False)
    assert distance(table.table, pony, ghoul) is None


def test_a_view_measures_to_no_hidden_or_fogged_token(table, board):
    pony, friend = board.pony(at=(25, 25)), board.pony("Star", at=(325, 325))
    lurker = board.npc("Lurker", (75, 25), hidden=True)
    board.fog((300, 300), (400, 400))
    board.do("Juniper", "mark_blast", x=25, y=25, radius=100)

    assert [distance(table.view("Juniper"), pony, each) for each in (friend, lurker)] == [None, None]
    assert caught(table.view("Juniper")) == [(pony.name, 0, 0)]
    assert len(caught(table.view("GM"))) == 3


def test_a_blast_lists_those_in_it_by_distance_and_band(table, board):
    for name, x in [("Edge", 225), ("Outside", 275), ("Near", 125), ("Between", 175)]:
        board.npc(name, (x, 25))

    board.do("Juniper", "mark_blast", x=25, y=25, radius=20, band=10)

    assert caught(table.table) == [("Near", 10, 0), ("Between", 15, 1), ("Edge", 20, 1)]


def test_placing_a_blast_again_moves_it_and_a_game_can_clear_it(table, board):
    board.do("Juniper", "mark_blast", x=25, y=25, radius=20)
    board.do("Star", "mark_blast", x=500, y=25, radius=25, band=10)
    assert (blast_of(table.table).x, blast_of(table.table).rings) == (500, [10, 20, 25])

    table.arrange(clear_blast)
    assert blast_of(table.table) is None


def test_a_blast_with_too_many_bands_to_draw_is_refused(board):
    with pytest.raises(Refusal, match="at most 50 bands"):
        board.do("Juniper", "mark_blast", x=25, y=25, radius=100_000, band=1)


def test_a_blast_that_is_unmarked_catches_nobody(board, table):
    board.pony(at=(10, 10))
    board.do("Juniper", "mark_blast", x=10, y=10, radius=10)

    board.do("Juniper", "unmark_blast")

    assert caught_in_blast(table.table) == []


def test_a_map_in_metres_is_measured_and_blasted_in_metres(table, board):
    board.do("GM", "set_grid", shape="square", across=40, scale=1, unit="m")
    pony, near, far = board.pony(at=(125, 125)), board.npc("Near", (225, 125)), board.npc("Far", (325, 125))

    board.do("GM", "mark_blast", x=125, y=125, radius=3, band=1, unit="m")

    assert distance_in_words(table.view("Juniper"), pony.id, near.id) == "2 m"
    assert distance(table.table, pony, near) == 7
    assert [board.map.grid.in_words(ring) for ring in blast_of(table.table).rings] == ["1 m", "2 m", "3 m"]
    assert [(each.character, each.band) for each in caught_in_blast(table.table)] == [(pony, 0), (near, 1)]
    assert distance_in_words(table.table, pony.id, far.id) == "4 m"
