"""On a map of 50-pixel squares, each 5 feet, with the player's pony in the corner square."""

import pytest

from rules.maps import blast_of
from rules.systems.fallout_equestria.conflict.blasts import feet_from_blast
from tests.rules.maps.board import Board

from ..playing import refused

FRAG = [1] * 12
HERE, THIRTY_FEET_EAST = (25, 25), (325, 25)


@pytest.fixture
def board(table):
    return Board(table)


@pytest.fixture
def pony(table, board):
    return board.place(table.pony("pistol", "frag_grenade", "frag_grenade", "knife"), HERE)


@pytest.fixture
def raider(table, board):
    return board.place(table.pony(npc=True), THIRTY_FEET_EAST)


def shot(table, pony, target, seat="Juniper", **fields):
    return table.preview(seat, "attack", character=pony, target=target, weapon=table.tool(pony), **fields)


def throw(table, pony, dice=(5, *FRAG), seat="Juniper", **fields):
    return table.do(seat, "throw", dice, character=pony, weapon=table.tool(pony, 1), **fields)


def steps(card):
    return [(step.label, step.value) for step in card.chance.steps]


def test_range_comes_from_the_tokens(table, board, pony, raider):
    board.do("GM", "move_token", character=raider, x=525, y=25)
    entry = table.do("Juniper", "attack", [90], character=pony, target=raider, weapon=table.tool(pony))
    assert steps(entry.events[0]) == [("Range 50 ft", 2)]


@pytest.mark.parametrize(
    ("seat", "distance", "said"),
    [("Juniper", 45, "Range typed, not from the map: 45 ft"), ("Juniper", None, ""), ("GM", 45, "")],
)
def test_the_card_says_when_a_player_typed_the_range(table, pony, raider, seat, distance, said):
    entry = table.do(seat, "attack", [95], character=pony, target=raider, weapon=table.tool(pony), distance=distance)
    assert entry.events[0].unmeasured == said


def test_the_card_says_when_a_player_without_a_token_strikes(table, raider):
    entry = table.do("Juniper", "attack", [95], character=table.pony(), target=raider)
    assert entry.events[0].unmeasured == "Reach not checked on the map"


def test_the_card_says_when_a_player_without_a_token_throws(table, raider):
    pony = table.pony("pistol", "frag_grenade")
    assert throw(table, pony, target=raider, distance=5).events[0].unmeasured.endswith("not from the map: 5 ft")


def test_only_the_gm_may_give_a_shorter_range(table, pony, raider):
    with refused("The map makes it 30 ft"):
        table.do("Juniper", "attack", character=pony, target=raider, weapon=table.tool(pony), distance=29)
    assert shot(table, pony, raider, "GM", distance=5).range.feet == 5


def test_a_player_may_give_a_longer_range(table, pony, raider):
    assert shot(table, pony, raider, distance=45).range.feet == 45


def test_a_target_off_the_map_is_at_the_range_given(table, pony):
    assert shot(table, pony, table.pony(npc=True), distance=5).range.feet == 5


def test_a_token_under_fog_is_not_measured_for_a_player(table, board, pony, raider):
    board.fog((300, 0), (400, 100))
    table.gm("hide_character", character=raider, hidden=False)
    assert shot(table, pony, raider) == shot(table, pony, table.pony(npc=True))


def test_a_range_measured_into_fog_stays_off_the_players_card(table, board, pony, raider):
    board.fog((0, 0), (100, 100))
    entry = table.do("Juniper", "attack", [90], character=pony, target=raider, weapon=table.tool(pony))
    (telling,) = entry.tellings
    assert (telling.event.chance, steps(telling.for_gm)) == (None, [("Range 30 ft", 1)])


def test_a_players_melee_reaches_the_next_square_diagonals_included(table, board, pony, raider):
    stab = {"character": pony, "target": raider, "weapon": table.tool(pony, 2)}
    with refused("is 30 ft away"):
        table.do("Juniper", "attack", **stab)
    assert table.preview("GM", "attack", **stab).range.feet == 30
    board.do("GM", "move_token", character=raider, x=75, y=75)
    assert table.preview("Juniper", "attack", **stab).range.feet == 7


def test_a_throw_at_a_token_lands_on_it_and_catches_those_near(table, board, pony, raider):
    near = board.place(table.pony(npc=True), (425, 25))
    entry = throw(table, pony, target=raider)
    assert (steps(entry.events[0]), blast_of(table.table).rings) == ([("Range 30 ft", 2)], [5, 10, 15])
    assert feet_from_blast(table.table) == {raider.id: 0, near.id: 10}


def test_a_miss_moves_the_marked_blast_and_the_weapon_sets_its_size(table, board, pony):
    board.do("Juniper", "mark_blast", x=125, y=25, radius=100)
    entry = throw(table, pony, [60, 2, 5, *FRAG])
    blast = blast_of(table.table)
    assert (entry.events[0].remark, blast.x, blast.y, blast.radius) == ("It scatters 10 ft, south.", 125, 125, 15)


def test_a_player_on_the_map_must_aim_somewhere_on_it(table, pony):
    with refused("place the blast on the map"):
        throw(table, pony, distance=5)
    throw(table, pony, seat="GM", distance=5)
    assert blast_of(table.table) is None


def test_no_blast_is_centred_on_a_hidden_token(table, pony, raider):
    table.gm("hide_character", character=raider, hidden=True)
    with refused("not in plain sight"):
        throw(table, pony, seat="GM", target=raider)


def test_a_thrower_is_told_whom_it_would_catch_of_those_in_sight(table, board, pony, raider):
    board.place(table.pony(npc=True, hidden=True), (375, 25))
    friend = board.place(table.pony(), (175, 25))
    lob = table.preview("Juniper", "throw", character=pony, weapon=table.tool(pony, 1), target=raider)
    assert [(each.id, feet) for each, feet in lob.caught] == [(raider.id, 0), (friend.id, 15)]


def test_only_the_gm_moves_a_blast_that_has_landed(table, board, pony, raider):
    throw(table, pony, target=raider)
    with refused("has landed"):
        board.do("Juniper", "mark_blast", x=25, y=25, radius=15)
    board.do("GM", "mark_blast", x=75, y=25, radius=15)
    assert feet_from_blast(table.table) == {pony.id: 5}


def test_who_is_caught_is_fixed_when_a_blast_lands(table, board, pony, raider):
    friend, lurker = board.place(table.pony(), (275, 25)), board.place(table.pony(npc=True, hidden=True), (375, 25))
    throw(table, pony, target=raider)

    board.do("Juniper", "move_token", character=friend, x=25, y=225)
    board.do("Juniper", "move_token", character=pony, x=325, y=75)
    table.gm("hide_character", character=lurker, hidden=False)

    assert feet_from_blast(table.view("GM")) == {raider.id: 0, friend.id: 5, lurker.id: 5}
    assert feet_from_blast(table.view("Star")) == {raider.id: 0, friend.id: 5}


def test_the_dead_are_left_out_of_the_gms_form(table, pony, raider):
    table.harm(raider, 6)
    throw(table, pony, target=raider)
    assert feet_from_blast(table.table) == {}


def test_a_retcon_brings_back_an_applied_blast_and_then_the_grenade(table, board, pony, raider):
    thrown = throw(table, pony, target=raider)
    board.do("GM", "mark_blast", x=375, y=25, radius=15)
    applied = table.gm("apply_blast", prompt=table.prompt, targets={raider.id: {"distance": 5}})
    table.gm("retcon", entry=applied.id)
    assert feet_from_blast(table.table) == {raider.id: 5}
    table.gm("retcon", entry=thrown.id)
    assert (blast_of(table.table), table.tool(pony, 1).quantity) == (None, 2)


def test_a_second_blast_waits_for_the_first(table, pony, raider):
    throw(table, pony, target=raider)
    with refused("one blast at a time"):
        throw(table, pony, target=raider)
    with refused("one blast at a time"):
        table.gm("detonate")


@pytest.mark.parametrize("command", ["apply_blast", "cancel_prompt"])
def test_a_blast_that_is_settled_leaves_the_map(table, pony, raider, command):
    throw(table, pony, target=raider)
    table.gm(command, prompt=table.prompt)
    assert blast_of(table.table) is None


def test_an_explosion_resizes_the_mark_and_tells_no_distance_into_fog(table, board, pony):
    board.fog((0, 0), (100, 100))
    board.do("GM", "mark_blast", x=75, y=25, radius=50)
    table.gm("detonate", FRAG)
    assert blast_of(table.table).radius == 15
    entry = table.gm("apply_blast", prompt=table.prompt, targets={pony.id: {"distance": 5}})
    assert (entry.tellings[0].audience.seats, entry.events[-1].cause) == ((), "Blast")
