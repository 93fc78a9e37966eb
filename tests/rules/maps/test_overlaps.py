import pytest

from rules.engine import Refusal
from rules.maps.sight.obstacles import segments_of
from tests.rules.maps.board import Board


@pytest.fixture
def board(table):
    return Board(table)


def drawn(board):
    return {(*each.ends, each.kind) for each in segments_of(board.table.table, board.id)}


def test_a_room_shares_a_wall_and_its_door_with_the_next(board):
    board.do("GM", "box_room", corner=(100, 100), opposite=(300, 300))
    board.do("GM", "set_stretch", start=(300, 200), end=(300, 150), kind="locked")
    before = drawn(board)
    assert {each for each in before if each[0] == 300} == {
        (300, 100, 300, 150, "wall"),
        (300, 150, 300, 200, "locked"),
        (300, 200, 300, 300, "wall"),
    }
    board.do("GM", "box_room", corner=(500, 400), opposite=(300, 50))
    assert drawn(board) >= before
    assert {each[:4] for each in drawn(board) - before if each[2] == 300} == {(300, 50, 300, 100), (300, 300, 300, 400)}
    board.do("GM", "undo_wall_edit")
    assert drawn(board) == before


def test_a_gap_goes_through_doubled_walls_but_spares_one_that_crosses(board):
    board.do("GM", "edit_walls", add=[(0, 0, 300, 100), (31, 11, 600, 201), (150, 0, 150, 300)])
    board.do("GM", "set_stretch", start=(120, 40), end=(180, 60))
    kept = {(0, 0, 120, 40), (31, 11, 120, 40), (180, 60, 300, 100), (180, 60, 600, 201), (150, 0, 150, 300)}
    assert {each[:4] for each in drawn(board)} == kept


def test_a_wide_door_replaces_all_that_it_spans(board):
    board.do("GM", "edit_walls", add=[(0, 50, 100, 50), (100, 50, 120, 50, "window"), (120, 50, 200, 50)])
    board.do("GM", "set_stretch", start=(50, 50), end=(200, 50), kind="shut")
    assert drawn(board) == {(0, 50, 50, 50, "wall"), (50, 50, 200, 50, "shut")}


def test_a_flat_room_and_a_door_with_no_width_are_refused(board):
    with pytest.raises(Refusal, match="a width and a height"):
        board.do("GM", "box_room", corner=(100, 100), opposite=(100, 300))
    with pytest.raises(Refusal, match="two different places"):
        board.do("GM", "set_stretch", start=(50, 50), end=(50, 50), kind="shut")
