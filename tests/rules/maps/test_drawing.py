import pytest

from rules.engine import Refusal
from rules.maps.entities import Drawing


def lines(table, board, seat):
    return [drawing.lines for drawing in table.view(seat).children(Drawing, board.id)]


def test_the_gms_drawing_stops_at_the_fog(table, board):
    board.fog((200, 0), (400, 400))

    board.do("GM", "draw_on_map", points=[(100, 9), (150, 9), (300, 9), (450, 9)])
    board.do("GM", "draw_on_map", points=[(250, 50), (300, 50)])

    assert lines(table, board, "Star") == [(((100, 9), (150, 9)), ((450, 9),))]


def test_a_player_erases_only_their_own(table, board):
    board.do("Star", "draw_on_map", points=[(1, 1)])
    board.do("Juniper", "draw_on_map", points=[(2, 2)])

    board.do("Juniper", "erase_drawings")

    assert lines(table, board, "Juniper") == [(((1, 1),),)]
    with pytest.raises(Refusal, match="not yours"):
        board.do("Juniper", "erase_drawings", drawing=table.table.children(Drawing, board.id)[0])
