"""Diagonals, pins, selections, other sources of maps, and the samples' own."""

import pytest

from rules.engine import Refusal
from rules.library.npcs import saved_npcs
from rules.maps import caught_in_blast, distance
from rules.maps.entities import mask_of
from rules.maps.grids import Grid
from rules.maps.measuring import map_of, tokens_on
from rules.maps.pins import Pin
from rules.maps.preparing import uploaded_maps
from rules.maps.tiles import tiles_of
from rules.story.marks import conditions
from rules.story.pages import prepared_with
from tests.rules.sandbox import Sandbox


@pytest.mark.parametrize(("rule", "feet"), [("straight", 25), ("equal", 20), ("alternating", 25), ("double", 35)])
def test_distances_follow_the_diagonal_rule_and_a_blast_stays_round(table, board, rule, feet):
    pony, guard = board.pony(at=(25, 25)), board.npc("Guard", (225, 175))
    board.do("GM", "set_grid", shape="square", across=40, scale=5, diagonals=rule)
    board.do("GM", "mark_blast", x=25, y=25, radius=30)

    assert distance(table.table, pony, guard) == feet
    assert [each.feet for each in caught_in_blast(table.table)] == [0, 25]


def test_every_second_diagonal_counts_double_but_only_on_squares():
    grid = Grid(shape="square", cell=50, diagonals="alternating")

    assert [grid.feet((0, 0), (50 * cells, 50 * cells)) for cells in range(1, 6)] == [5, 15, 20, 30, 35]
    assert grid.but(shape="hex_rows").feet((0, 0), (100, 100)) == 14


@pytest.fixture
def pin(table, board):
    table.do("GM", "add_page", kind="handout", title="Ledger", scene=board.scene)
    board.do("GM", "add_pin", x=500, y=500, title="Desk", page=prepared_with(table.table, board.scene)[-1])
    return table.table.children(Pin, board.id)[0]


def test_showing_a_pin_shows_its_handout_and_fog_covers_it_again(table, board, pin):
    assert table.view("Star").get(Pin, pin.id) is None

    table.do("GM", "show_pin", pin=pin, shown=True)
    assert table.view("Star").get(Pin, pin.id).page == pin.page

    board.fog((400, 400), (600, 600))
    assert table.view("Star").get(Pin, pin.id) is None


def test_a_pin_shown_under_fog_keeps_its_handout_back(table, board, pin):
    board.fog((400, 400), (600, 600))
    table.do("GM", "show_pin", pin=pin, shown=True)
    board.do("GM", "fill_fog", covered=False)

    assert table.view("Star").get(Pin, pin.id).page is None


def test_a_duplicated_scenes_pin_is_unshown_and_opens_the_copied_handout(table, board, pin):
    table.do("GM", "show_pin", pin=pin, shown=True)
    table.do("GM", "duplicate_scene", scene=board.scene)

    copy = table.table.scenes("prepared")[-1]
    [twin] = table.table.children(Pin, map_of(table.table, copy).id)
    assert (twin.shown, twin.page) == (False, prepared_with(table.table, copy.id)[-1].id)


def test_a_blank_grid_keeps_the_tokens_and_pins_and_has_no_tiles(table, board, pin):
    board.pony(at=(100, 100))
    table.do("GM", "set_blank_map", scene=board.scene, across=10, down=8)

    map = map_of(table.view("Star"))
    assert (map.blank, map.across, tiles_of(table.view("GM"), map)) == (True, 10, [])
    assert len(tokens_on(table.table, map)) == len(table.table.children(Pin, map.id)) == 1


def test_a_reused_map_brings_its_image_and_grid_under_fog(table, board, pin):
    later = table.table.scenes("prepared")[0]
    table.do("GM", "reuse_map", scene=later, source=board.id)

    map = map_of(table.table, later)
    assert (map.image, map.grid) == (board.map.image, board.map.grid)
    assert mask_of(table.table, map.id).covers_all
    assert not table.table.children(Pin, map.id)
    assert uploaded_maps(table.table) == [map]


def test_saved_npcs_dropped_in_a_corner_each_get_a_square(table, board):
    table.do("GM", "save_npc", character=board.npc("Rat", (100, 100)))
    board.do("GM", "place_saved_npc", listing=saved_npcs(table.table)[0], count=6, x=1_990, y=1_490)

    points = {token.point for token in tokens_on(table.table, board.map)} - {(125, 125)}
    assert points == {(x, y) for x in (1_875, 1_925, 1_975) for y in (1_425, 1_475)}


def test_a_selection_passes_over_those_whom_it_cannot_change(table, board):
    pony, guard = board.pony(at=(100, 100)), board.npc("Guard", (200, 100))
    table.do("GM", "add_condition", character=pony, label="Soaked")

    table.do("GM", "afflict_together", characters=[pony, guard], label="Soaked")
    table.do("GM", "hide_together", characters=[pony, guard], hidden=True)

    assert [len(conditions(table.table, each.id)) for each in (pony, guard)] == [1, 1]
    assert [table.table.character(each).hidden for each in (pony, guard)] == [False, True]
    with pytest.raises(Refusal, match="Only an NPC"):
        table.do("GM", "hide_together", characters=[pony], hidden=True)


@pytest.mark.parametrize(("game", "in_sight"), [("fallout_equestria", 9), ("tails_of_equestria", 5)])
def test_a_samples_map_opens_with_the_party_facing_its_foes(game, in_sight):
    table = Sandbox(game, sample=True)
    table.do("GM", "go_live", scene=uploaded_maps(table.table)[0].scene)

    view = table.view("Star")
    assert len(tokens_on(view, map_of(view))) == in_sight
