"""A room from (100, 100) to (500, 500), with the party inside."""

import pytest

from rules.maps.sight.wall_lines import wall_lines
from tests.rules.maps.board import Board

ROOM = "M100 100 100 500 500 500 500 100 100 100"


def lines(board, seat="Juniper"):
    return wall_lines(board.table.view(seat), board.id, "wall", 0, 0)


@pytest.fixture(params=["sight", "fog"])
def board(table, request):
    board = Board(table, covered=request.param == "fog")
    board.do("GM", "box_room", corner=(100, 100), opposite=(500, 500))
    board.do("GM", "set_sight", on=request.param == "sight")
    assert lines(board) == ""
    board.pony(at=(275, 275))
    board.do("GM", "reveal_room", x=275, y=275)
    return board


def test_a_player_is_sent_the_walls_that_the_party_has_found(board):
    assert lines(board) == ROOM


def test_a_secret_door_and_the_room_behind_it_leave_no_trace(board):
    board.do("GM", "box_room", corner=(500, 200), opposite=(800, 400))
    board.do("GM", "set_stretch", start=(500, 250), end=(500, 300), kind="secret")
    assert lines(board) == ROOM
    assert "M800 200 800 400" in lines(board, "GM")
