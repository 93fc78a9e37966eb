"""On a map of 50-pixel squares, each 5 feet. Agility 5 moves 10 ft."""

import pytest

from rules.maps.measuring import token_of
from rules.maps.trails import way_from
from rules.systems.fallout_equestria.conflict.movement import progress_of
from rules.systems.fallout_equestria.conflict.state import stance_of
from tests.rules.maps.board import Board


@pytest.fixture
def board(table):
    return Board(table)


@pytest.fixture
def pony(table, board):
    pony = board.place(table.pony(), (25, 25))
    table.fight()
    return pony


def walk(board, pony, feet):
    board.do("GM", "move_token", character=pony, x=25 + 10 * feet, y=25)


def gone(table, pony):
    progress = progress_of(table.view("Juniper"), pony.id)
    return progress and (progress.feet, progress.paid)


def test_a_drag_is_measured_against_the_moves_spent(table, board, pony):
    walk(board, pony, 25)
    assert gone(table, pony) == (25, 0)
    table.deed(pony, "move")
    assert gone(table, pony) == (25, 10)
    table.deed(pony, "move")
    assert gone(table, pony) == (25, 30)


def test_a_token_put_back_has_gone_nowhere(table, board, pony):
    walk(board, pony, 25)
    walk(board, pony, 0)
    assert gone(table, pony) is None


def test_a_detour_counts_in_full_until_it_is_taken_back(table, board, pony):
    board.do("Juniper", "move_token", character=pony, via=[(25, 175), (225, 175)], x=225, y=25)
    assert gone(table, pony) == (50, 0)
    board.do("Juniper", "move_token", character=pony, x=325, y=25)
    assert gone(table, pony) == (60, 0)
    board.do("Juniper", "move_token", character=pony, via=[(225, 25)], x=225, y=125)
    assert gone(table, pony) == (40, 0)


def test_players_are_not_told_the_way_that_an_npc_came(table, board):
    board.fog((400, 0), (1_000, 500))
    raider = board.place(table.pony(npc=True), (525, 25))
    table.fight()
    board.do("GM", "move_token", character=raider, x=125, y=25)
    assert token_of(table.view("GM"), board.id, raider).trail == ((525, 25),)
    view = table.view("Juniper")
    assert token_of(view, board.id, raider).trail == ()
    assert way_from(view, token_of(view, board.id, raider), (25, 25)) == [(25, 25), (125, 25)]


def test_each_round_is_measured_afresh(table, board, pony):
    table.deed(pony, "move")
    walk(board, pony, 10)
    table.next_round()
    walk(board, pony, 15)
    assert gone(table, pony) == (5, 0)


@pytest.mark.parametrize(("command", "feet"), [("dodge", 5), ("take_cover", 10)])
def test_a_defence_buys_its_own_movement(table, pony, command, feet):
    table.gm(command, [10], character=pony)
    assert gone(table, pony) == (0, feet)


def test_a_token_placed_during_the_round_is_measured_from_its_move(table, board):
    pony = table.pony()
    table.fight()
    board.place(pony, (25, 25))
    table.deed(pony, "move")
    walk(board, pony, 15)
    assert gone(table, pony) == (15, 10)


def test_another_map_forgets_the_start(table, board, pony):
    walk(board, pony, 25)
    Board(table)
    assert gone(table, pony) is None


def test_the_fight_keeps_no_place_under_fog(table, board):
    board.fog((400, 0), (1_000, 500))
    raider = board.place(table.pony(npc=True), (525, 25))
    table.gm("hide_character", character=raider, hidden=False)
    table.fight()
    table.deed(raider, "move")
    assert stance_of(table.view("Juniper"), raider.id).start is None


def test_a_drag_is_offered_one_move_until_some_is_paid_for(table, board, pony):
    def movement():
        view = table.view("Juniper")
        return view.system.movement(view, view.character(pony))

    assert movement() == (10, 0)
    table.deed(pony, "move")
    table.deed(pony, "move")
    walk(board, pony, 15)
    assert movement() == (30, 15)
