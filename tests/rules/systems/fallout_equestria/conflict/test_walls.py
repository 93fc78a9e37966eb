"""On a map of 50-pixel squares, each 5 feet. The pony is 30 feet west of the raider."""

import pytest

from rules.maps import blast_of
from rules.systems.fallout_equestria.conflict.blasts import feet_from_blast, sheltered_from_blast
from rules.systems.fallout_equestria.conflict.walls import behind_walls
from tests.rules.maps.board import Board

from ..playing import refused

FRAG = [1] * 12
DOOR = (300, 0, 300, 600)


@pytest.fixture
def board(table):
    return Board(table)


@pytest.fixture
def pony(table, board):
    return board.place(table.pony("pistol", "frag_grenade"), (125, 275))


@pytest.fixture
def raider(table, board):
    return board.place(table.pony(npc=True), (425, 275))


def build(board, kind="shut", ends=DOOR):
    board.do("GM", "edit_walls", add=[(*ends, kind)])


def shot(table, pony, target, **fields):
    return {"character": pony, "target": target, "weapon": table.tool(pony), **fields}


def grenade(table, pony, **fields):
    return {"character": pony, "weapon": table.tool(pony, 1), **fields}


@pytest.mark.parametrize("seat", ["Juniper", "GM"])
@pytest.mark.parametrize("kind", ["wall", "shut", "locked", "secret"])
def test_there_is_no_shot_or_throw_without_a_line_of_fire(table, board, pony, raider, seat, kind):
    build(board, kind)
    assert behind_walls(table.view(seat), pony.id) == [raider.id]
    with refused("no line of fire: a wall or shut door"):
        table.do(seat, "attack", **shot(table, pony, raider))
    with refused("no line of fire: a wall or shut door"):
        table.do(seat, "throw", **grenade(table, pony, target=raider))


@pytest.mark.parametrize("kind", ["window", "open"])
def test_a_shot_goes_through_a_window_or_an_open_door(table, board, pony, raider, kind):
    build(board, kind)
    assert table.do("Juniper", "attack", [95], **shot(table, pony, raider)).events[0].against == raider.who


def test_only_the_gm_may_ignore_walls(table, board, pony, raider):
    build(board)
    with refused("Only the GM"):
        table.do("Juniper", "attack", **shot(table, pony, raider, ignore_walls=True))
    assert table.gm("attack", [95], **shot(table, pony, raider, ignore_walls=True)).events[0].against == raider.who
    table.gm("throw", [5, *FRAG], **grenade(table, pony, target=raider, ignore_walls=True))
    assert blast_of(table.table).x == 425


def previews(table, pony, raider):
    view = table.view("Juniper")
    return (
        table.preview("Juniper", "attack", **shot(table, pony, raider)),
        table.preview("Juniper", "throw", **grenade(table, pony)),
        behind_walls(view, pony.id),
        sheltered_from_blast(view),
    )


@pytest.mark.parametrize("veil", ["fog", "darkness"])
def test_an_unseen_wall_changes_no_preview_but_stops_the_attack(table, board, pony, raider, veil):
    board.do("GM", "mark_blast", x=425, y=275, radius=30)
    if veil == "fog":
        board.fog((200, 0), (380, 700))
    else:
        board.place(table.pony(), (475, 275))
        board.do("GM", "set_sight", on=True, dark=True)
        table.gm("set_senses", character=table.table.party[-1], light=10)
    before, loaded = previews(table, pony, raider), table.tool(pony).properties.loaded
    build(board)
    assert previews(table, pony, raider) == before

    entry = table.do("Juniper", "attack", **shot(table, pony, raider))
    assert entry.events[0].text.startswith("Something in the way stops")
    assert table.tool(pony).properties.loaded == loaded - 1
    table.do("Juniper", "throw", [5, *FRAG], **grenade(table, pony))
    assert 295 < blast_of(table.table).x < 300


def test_a_target_out_of_sight_has_the_same_odds_behind_a_wall_or_not(table, board, pony, raider):
    board.do("GM", "set_sight", on=True)
    table.gm("set_senses", character=pony, light=10)
    board.do("GM", "set_sight", on=True, dark=True)
    in_the_dark = table.preview("Juniper", "attack", **shot(table, pony, raider))
    build(board, ends=(150, 0, 150, 600))
    assert table.preview("Juniper", "attack", **shot(table, pony, raider)) == in_the_dark


def test_a_wall_shelters_whoever_stood_behind_it_as_the_blast_landed(table, board, pony, raider):
    other = board.place(table.pony(npc=True), (475, 275))
    build(board, ends=(450, 0, 450, 600))
    assert table.preview("Juniper", "throw", **grenade(table, pony, target=raider)).caught[-1][0].id == raider.id
    table.do("Juniper", "throw", [5, *FRAG], **grenade(table, pony, target=raider))
    board.do("GM", "move_token", character=other, x=375, y=275)
    assert feet_from_blast(table.view("GM")) == {raider.id: 0, other.id: 5}
    assert sheltered_from_blast(table.view("GM")) == {other.id}


def test_a_miss_does_not_scatter_through_a_wall(table, board, pony, raider):
    build(board, ends=(450, 0, 450, 600))
    east = 3
    board.do("GM", "mark_blast", x=425, y=275, radius=15)
    table.gm("throw", [50, 4, 4, east, *FRAG], **grenade(table, pony))
    assert 445 < blast_of(table.table).x < 450
