import pytest

from rules.engine import Refusal
from rules.maps.measuring import token_of
from rules.maps.tokens import Move


def test_a_path_runs_from_the_token_through_the_centre_of_each_waypoints_cell(table, board):
    pony = board.pony(at=(110, 110))
    move = Move(character=pony.id, via=[(310, 120), (-40, 410)], x=510, y=410)

    path = move.path(board.map, token_of(table.table, board.id, pony))

    assert path == [(125, 125), (325, 125), (25, 425), (525, 425)]


def test_tokens_move_together_or_not_at_all(board):
    pony, guard = board.pony(at=(110, 110)), board.npc("Guard", (210, 110))
    moves = [{"character": pony.id, "x": 110, "y": 310}, {"character": guard.id, "x": 210, "y": 310}]

    with pytest.raises(Refusal, match="not yours"):
        board.do("Juniper", "move_tokens", moves=moves)
    assert board.point(pony) == (125, 125)

    board.do("GM", "move_tokens", moves=moves)
    assert [board.point(pony), board.point(guard)] == [(125, 325), (225, 325)]
