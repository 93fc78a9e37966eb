"""Walls, doors and light, as the table meets them. `test_ray_casting.py` has the geometry."""

import json

import pytest

from rules.engine import Refusal
from rules.maps import has_line_of_fire, leg_is_clear, line_is_clear
from rules.maps.entities import Drawing, is_unknown, is_unwatched, mask_of
from rules.maps.gestures import DragToken, MeasureMap
from rules.maps.measuring import distance, map_of
from rules.maps.sight.doors import doors_seen
from rules.maps.sight.editing import lamps_of, layout_of
from rules.maps.sight.entities import Explored, Unseen
from rules.maps.sight.obstacles import segments_of
from tests.rules.maps.board import IMAGE
from tests.rules.maps.dungeon import CELL, CRYPT, HALL, SECRET_DOOR, Dungeon
from tests.rules.maps.test_sight import is_known

BY_THE_DOOR = 475, 275


@pytest.fixture
def dungeon(table):
    return Dungeon(table)


@pytest.fixture
def dark(table):
    return Dungeon(table, dark=True)


def state_of(board, point):
    view = board.table.view("Star")
    return (
        "unknown"
        if is_unknown(view, board.id, point)
        else "remembered"
        if is_unwatched(view, board.id, point)
        else "seen"
    )


def doors(board):
    return [(door.middle[0], door.state) for door in doors_seen(board.table.view("Star"), board.id)]


def test_a_place_is_unknown_then_in_sight_then_remembered(dungeon):
    assert [state_of(dungeon, each) for each in (HALL, (275, 900), CRYPT)] == ["seen", "seen", "unknown"]
    dungeon.door("open")
    assert [state_of(dungeon, each) for each in (CRYPT, (725, 125), CELL)] == ["seen", "unknown", "unknown"]
    dungeon.door("shut")
    assert state_of(dungeon, CRYPT) == "remembered"
    dungeon.do("GM", "forget_explored")
    assert [state_of(dungeon, each) for each in (HALL, CRYPT)] == ["seen", "unknown"]


def test_an_npc_that_was_seen_keeps_its_name_and_loses_its_place(table, dungeon):
    ghoul = dungeon.npc("Ghoul", CRYPT)
    assert not is_known(table, ghoul)
    dungeon.door("open")
    assert dungeon.point(ghoul, "Star") == CRYPT
    drag = DragToken(map=dungeon.id, character=ghoul.id, at=(725, 125))
    assert drag.shown(table.view("Star"), table.seat("GM").id) is None

    dungeon.move((725, 125), "GM", ghoul)

    assert (is_known(table, ghoul), dungeon.point(ghoul, "Star")) == (True, None)
    assert distance(table.view("Juniper"), dungeon.juniper, ghoul) is None
    assert not MeasureMap(map=dungeon.id, start=HALL, at=(725, 125)).allowed(table.view("GM"))


def test_the_gms_hide_wins_and_leaves_no_memory(table, dungeon):
    shade = dungeon.npc("Shade", (175, 175), hidden=True)
    assert not is_known(table, shade)
    dungeon.move(CRYPT, "GM", shade)
    table.do("GM", "hide_character", character=shade, hidden=False)
    assert not is_known(table, shade)


def test_fog_lies_on_top_and_what_it_covers_is_not_explored(table, dungeon):
    dungeon.fog((600, 0), (2_000, 1_500))
    ghoul = dungeon.npc("Ghoul", CRYPT)
    dungeon.door("open")
    dungeon.door("shut")
    dungeon.do("GM", "fill_fog", covered=False)

    assert [state_of(dungeon, each) for each in ((550, 275), CRYPT)] == ["remembered", "unknown"]
    assert not is_known(table, ghoul)


@pytest.mark.parametrize("to", [CRYPT, (725, 425), (275, 625)], ids=["door", "wall", "window"])
def test_a_player_is_refused_where_the_gm_is_not(dungeon, to):
    with pytest.raises(Refusal, match="in the way"):
        dungeon.move(to)
    dungeon.move(to, "GM")
    assert dungeon.point(dungeon.juniper) == to


def test_a_move_is_checked_leg_by_leg_and_each_waypoint_explores(dungeon):
    dungeon.door("open")
    with pytest.raises(Refusal, match="in the way"):
        dungeon.move((575, 125))
    dungeon.move(HALL, via=[(575, 275)])
    assert state_of(dungeon, (575, 125)) == "remembered"


def test_a_wall_that_nobody_has_seen_stops_a_move_and_refuses_nothing(dark):
    dark.move(CELL)
    assert dark.point(dark.juniper) == BY_THE_DOOR


def test_a_player_cannot_look_into_a_room_by_placing_a_token_there(dungeon):
    with pytest.raises(Refusal, match="where the party can see"):
        dungeon.do("Star", "place_tokens", characters=[dungeon.pony("Star")], x=CRYPT[0], y=CRYPT[1])
    dungeon.do("Star", "place_tokens", characters=[dungeon.pony("Star")], x=175, y=175)


def test_a_player_opens_a_door_only_from_beside_it_and_unlocked(dungeon):
    with pytest.raises(Refusal, match="next to the door"):
        dungeon.door("open", "Juniper")
    dungeon.move(BY_THE_DOOR)
    dungeon.door("locked")
    assert doors(dungeon) == [(500, "shut")]
    with pytest.raises(Refusal, match="is locked"):
        dungeon.door("open", "Juniper")
    dungeon.door("shut")
    with pytest.raises(Refusal, match="Only the GM"):
        dungeon.door("locked", "Juniper")
    with pytest.raises(Refusal, match="next to the door"):
        dungeon.door("open", "Star")
    dungeon.door("open", "Juniper")
    assert doors(dungeon) == [(500, "open")]


def test_a_secret_door_is_a_wall_until_it_is_revealed(dungeon):
    dungeon.move((875, 275), "GM")
    for at in (SECRET_DOOR, {"x": 900, "y": 400}):
        with pytest.raises(Refusal, match="no door there"):
            dungeon.door("open", "Juniper", at)
    dungeon.door("shut", at=SECRET_DOOR)
    dungeon.door("open", "Juniper", SECRET_DOOR)
    assert state_of(dungeon, CELL) == "seen"


def test_a_door_out_of_sight_is_shown_as_it_was_last_seen(dungeon):
    dungeon.move(CELL, "GM")
    dungeon.door("open")
    assert doors(dungeon) == [(500, "shut")]


def test_in_the_dark_lights_and_darksight_decide(table, dark):
    near, far = (375, 275), (125, 475)
    assert [state_of(dark, each) for each in (HALL, near)] == ["seen", "unknown"]
    table.do("GM", "set_senses", character=dark.juniper, light=15)
    assert [state_of(dark, each) for each in (near, far)] == ["seen", "unknown"]
    table.do("Juniper", "switch_light", character=dark.juniper, lit=False)
    dark.do("GM", "place_light", x=far[0], y=far[1], radius=5)
    assert [state_of(dark, each) for each in (near, far)] == ["remembered", "seen"]
    table.do("GM", "set_senses", character=dark.juniper, darksight=4, unit="m")
    assert state_of(dark, near) == "seen"


@pytest.mark.parametrize("hidden", [False, True])
def test_an_npcs_lantern_shows_it_unless_the_gm_hides_it(table, dark, hidden):
    guard = dark.npc("Guard", (125, 475), hidden=hidden)
    table.do("GM", "set_senses", character=guard, light=10)
    assert (is_known(table, guard), state_of(dark, (175, 475))) == ((False, "unknown") if hidden else (True, "seen"))


def test_a_window_stops_a_move_and_not_a_shot(table, dungeon):
    outside, ghoul = dungeon.npc("Crow", (275, 625)), dungeon.npc("Ghoul", CRYPT)
    line = table.table, dungeon.id, HALL, (275, 625)
    assert (line_is_clear(*line), leg_is_clear(*line)) == (True, False)
    assert [has_line_of_fire(table.table, dungeon.juniper.id, each.id) for each in (outside, ghoul)] == [True, False]
    assert has_line_of_fire(table.view("Juniper"), dungeon.juniper.id, ghoul.id)  # as if it were off the map


def test_the_gms_drawing_stops_at_the_unexplored(table, dungeon):
    dungeon.do("GM", "draw_on_map", points=[(200, 200), (300, 200), CRYPT])
    assert table.view("Star").children(Drawing, dungeon.id)[0].lines == (((200, 200), (300, 200)),)


def test_a_room_is_revealed_by_hand_up_to_its_walls(table, dungeon):
    dungeon.do("GM", "fill_fog", covered=True)
    dungeon.do("GM", "set_sight", on=False)
    dungeon.door("open")
    dungeon.do("GM", "reveal_room", x=CRYPT[0], y=CRYPT[1])

    fog = mask_of(table.table, dungeon.id)
    assert [fog.covers(each) for each in (HALL, (510, 110), (890, 490), CELL)] == [True, False, False, True]
    assert doors(dungeon) == [(500, "open")]


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("add_walls", {"points": [(100, 100), (100, 500), (100, 500), (-50, 9_000)], "kind": "window"}),
        ("edit_walls", {"erase": [(500, 300, 500, 250)], "add": [(500, 100, 500, 250, "locked")]}),
        ("move_corner", {"at": (500, 250), "to": (500, 100)}),
        ("place_light", {"x": 9, "y": 9, "radius": 5, "moved_from": (200, 200)}),
        ("erase_light", {"x": 200, "y": 200}),
        ("erase_all_walls", {}),
    ],
)
def test_an_edit_is_undone(table, dungeon, command, fields):
    def now():
        return set(segments_of(table.table, dungeon.id)), lamps_of(table.table, dungeon.id)

    dungeon.do("GM", "place_light", x=200, y=200, radius=20)
    before = now()
    dungeon.do("GM", command, **fields)
    assert now() != before
    dungeon.do("GM", "undo_wall_edit")
    assert now() == before


@pytest.mark.parametrize(
    ("layout", "words"),
    [
        ({"segments": [(n % 2_000, n // 2_000, n % 2_000, 20) for n in range(20_001)]}, "20,000 wall segments"),
        ({"segments": [(n, 0, n, 5, "shut") for n in range(2_001)]}, "2,000 doors"),
        ({"segments": [(n, 0, 2_000 - n, 1_500) for n in range(2_000)]}, "end to end"),
        ({"segments": [(n, 500, 40, 40) for n in range(201)]}, "piled on one spot"),
        ({"lights": [{"x": n, "y": 0, "radius": 5} for n in range(501)]}, "500 lights"),
    ],
    ids=range(5),
)
def test_past_a_limit_is_refused_in_words(table, layout, words):
    with pytest.raises(Refusal, match=words):
        table.do("GM", "set_map", scene=table.table.scene_id, image=IMAGE.model_dump(), layout=layout)


def test_a_commit_stores_little_and_a_step_on_known_ground_only_the_token(dungeon):
    dungeon.do("GM", "edit_walls", add=[(n, 1_000, n, 1_010) for n in range(1_000, 2_000)])
    entries = dungeon.walls((1_500, 100), (1_600, 100)), dungeon.door("open"), dungeon.move(CRYPT)
    assert max(len(json.dumps([each.model_dump() for each in entry.changes])) for entry in entries) < 5_000
    assert [change.entity for change in dungeon.move(HALL).changes] == ["token"]


def test_another_picture_keeps_the_walls_only_if_it_is_the_same_shape(table, dungeon):
    table.do("GM", "set_map", scene=dungeon.scene, image=IMAGE.but(width=1_000, height=750).model_dump())
    dungeon.id = dungeon.map.id
    assert (doors(dungeon), state_of(dungeon, (360, 140))) == ([(250, "shut")], "unknown")
    table.do("GM", "set_map", scene=dungeon.scene, image=IMAGE.but(height=700).model_dump())
    assert [row for row in table.table if isinstance(row, Unseen)] == []


def test_a_copied_scene_has_the_walls_and_is_unexplored(table, dungeon):
    table.do("GM", "duplicate_scene", scene=dungeon.scene)
    copy = map_of(table.table, table.table.scenes("prepared")[-1])
    table.do("GM", "move_token", map=copy, character=dungeon.juniper, x=CRYPT[0], y=CRYPT[1])

    assert layout_of(table.table, copy.id) == layout_of(table.table, dungeon.id)
    assert table.table.children(Explored, copy.id) == []


def test_a_group_that_splits_off_takes_its_eyes_and_leaves_its_memories(table, dungeon):
    star, ghoul = dungeon.pony("Star", CRYPT), dungeon.npc("Ghoul", (825, 425))
    table.do("GM", "add_scene", title="The road")
    table.do("GM", "split_party", scene=table.table.scenes("prepared")[-1], characters=[star])

    view = table.view("Juniper")
    assert (is_unknown(view, dungeon.id, CRYPT), is_unwatched(view, dungeon.id, CRYPT)) == (False, True)
    assert (is_known(table, ghoul), dungeon.point(ghoul, "Juniper")) == (True, None)
    assert (map_of(table.view("Star")), dungeon.point(dungeon.juniper, "Star")) == (None, None)


def test_a_group_placed_by_a_wall_stays_on_that_side(table, dungeon):
    mob = [dungeon.npc(f"Ghoul {number}", CELL) for number in range(1, 7)]
    for ghoul in mob:
        dungeon.do("GM", "remove_token", character=ghoul)
    dungeon.do("GM", "place_tokens", characters=mob, x=875, y=475)
    places = {dungeon.point(ghoul) for ghoul in mob}
    assert len(places) == 6
    assert all(500 < x < 900 and 100 < y < 500 for x, y in places)
