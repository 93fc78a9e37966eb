"""Walls from a file to a player's browser, and through a restart and an export."""

import json
import random
import re
import subprocess
import sys
from base64 import b64encode

import pytest
from PIL import Image

from rules.maps import map_of
from rules.maps.entities import is_unknown, mask_of
from rules.maps.sight.editing import lamps_of
from rules.maps.sight.obstacles import segments_of
from rules.maps.sight.vision import sight_of
from tests.archive.travel import exported, imported
from tests.live.stage import Stage
from tests.rules.maps.dungeon import CELL, CRYPT, Dungeon
from tests.uploads.pictures import opened, saved
from vtt.maps.floor_plan import FLOOR, WALL
from vtt.table import snapshots

SIZE = 1_200, 400  # 24 by 8 squares


def run(*points):
    return [{"x": x, "y": y} for x, y in points]


def file_of(picture=None, origin=(0, 0), **parts):
    resolution = {"map_size": {"x": 24, "y": 8}, "map_origin": run(origin)[0]}
    image = b64encode(saved(picture)).decode() if picture else ""
    return json.dumps({"resolution": resolution, "image": image} | parts).encode()


def noise(seed):
    return Image.frombytes("RGB", SIZE, random.Random(seed).randbytes(SIZE[0] * SIZE[1] * 3))


def place_the_party(gm, x, y):
    gm.do("place_tokens", map=map_of(gm.table), characters=gm.table.party[:1], x=x, y=y)


def sight_and_tiles(player):
    """All that the player gets of the map, but for its id and the version of its image."""
    page, map = player.get().text, map_of(player.table)
    tiles = [player.get(f"maps/{map.id}/tiles/{left}/0/{by}") for left in (0, 1_024) for by in (1, 2, 4)]
    layers = re.findall(r'<svg class="map-layer sight.*?</svg>', page, re.DOTALL)
    return re.sub(rf'{map.id}|"[0-9a-f]{{12}}"', "", "".join(layers)), [
        each.content if each.status_code == 200 else None for each in tiles
    ]


def test_nothing_unseen_changes_a_byte_of_a_players_tiles(gm, player):
    """The wall is at x = 613 at the top and 583 at the bottom, so it runs through the JPEG's blocks."""
    wall, picture, results = run((12.26, 0), (11.66, 8)), noise(1), []
    behind = Image.frombytes("L", SIZE, bytes(255 * (x > 613 - y * 30 / 400) for y in range(400) for x in range(1_200)))
    lair = {
        "portals": [{"bounds": run((14, 1), (14, 2))}],
        "objects_line_of_sight": [run((12.5, 2), (20, 3), (22, 7))],
        "lights": [{"position": run((13, 4))[0], "range": 9}],
    }
    for unseen in ({}, lair):
        gm.upload_map(file_of(picture, line_of_sight=[wall], **unseen), "lair.dd2vtt", covered="on")
        if not unseen:
            place_the_party(gm, 125, 125)
        results.append((sight_and_tiles(player), gm.get(f"maps/{map_of(gm.table).id}/tiles/0/0/1").content))
        picture.paste(noise(2), mask=behind)

    (one, whole), (other, other_whole) = results
    assert one == other
    assert [tile is None for tile in one[1]] == [False] * 3 + [True] * 3
    assert "613 0" in one[0]
    assert whole != other_whole


def test_a_tiles_address_changes_only_when_the_party_sees_more_of_it(gm, player):
    def address():
        return re.findall(r"data-tile='[^']*'", player.get().text)

    gm.upload_map(file_of(noise(1), line_of_sight=[run((6, 0), (6, 8)), run((3, 0), (3, 5))]), "lair.dd2vtt")
    assert address() == []
    place_the_party(gm, 25, 25)
    first, on = address(), map_of(gm.table)
    gm.do("add_walls", map=on, points=[(400, 0), (500, 300)])
    assert address() == first
    gm.do("move_token", map=on, character=gm.table.party[0], x=225, y=325)
    assert address() != first


def test_a_cropped_file_brings_only_what_is_on_its_picture(gm):
    parts = {
        "line_of_sight": [run((90, 90), (95, 90)), run((-10, 2), (4, 2)), run((5, 5)), run((5, 5), (5, 5))],
        "objects_line_of_sight": [run((6, 3), (7, 3))],
        "portals": [{"bounds": run((4, 2), (5, 2)), "closed": False}, {"bounds": run((60, 2), (61, 2))}],
        "lights": [{"position": each, "range": 4, "color": "ffFFEBBF"} for each in run((3, 3), (70, 3))],
        "environment": {"ambient_light": "ff101018"},
    }
    gm.upload_map(file_of(noise(1), origin=(2, 1), **parts), "lair.dd2vtt", covered="on")

    table, map = gm.table, map_of(gm.table)
    assert segments_of(table, map) == [
        (0, 50, 100, 50, "wall"),
        (200, 100, 250, 100, "wall"),
        (100, 50, 150, 50, "open"),
    ]
    assert [(lamp.point, lamp.radius, lamp.colour) for lamp in lamps_of(table, map.id)] == [((50, 100), 20, "#ffebbf")]
    assert (sight_of(table, map.id).dark, any(mask_of(table, map.id).rows)) == (True, False)


@pytest.mark.parametrize("picture", [None, Image.new("1", SIZE)], ids=["plan", "picture"])
def test_a_file_with_too_many_walls_is_refused_in_words(gm, picture):
    zigzag = run(*((step / 1_000, 1 + step % 2) for step in range(20_002)))
    answer = gm.upload_map(file_of(picture, line_of_sight=[zigzag[at : at + 2] for at in range(20_001)]), "maze.uvtt")
    assert ("has 20,001 wall segments" in answer.text, map_of(gm.table)) == (True, None)


def test_a_file_with_no_image_is_drawn_and_keeps_its_walls_under_a_picture(gm):
    gm.upload_map(file_of(line_of_sight=[run((4, 0), (4, 8))]), "plan.dd2vtt")
    tile = opened(gm.get(f"maps/{map_of(gm.table).id}/tiles/0/0/1").content)
    for point, colour in (((200, 200), FLOOR), ((400, 200), WALL)):
        assert tile.getpixel(point) == pytest.approx(tuple(bytes.fromhex(colour[1:])), abs=4)

    gm.upload_map(saved(noise(1)), covered="on")

    assert segments_of(gm.table, map_of(gm.table)) == [(200, 0, 200, 400, "wall")]
    assert sight_of(gm.table, map_of(gm.table).id)


def test_what_was_explored_survives_a_restart_and_an_export(staged):
    stage = Stage("roleplaying_is_magic")
    dungeon = Dungeon(stage)
    ghoul = dungeon.npc("Ghoul", CRYPT)
    dungeon.door("open")
    dungeon.door("shut")

    for table in (snapshots.load(stage.campaign), imported(exported(stage)).table):
        assert [is_unknown(table, dungeon.id, each) for each in (CRYPT, CELL)] == [False, True]
        assert (table.is_out_of_sight(ghoul.id), table.is_hidden(table.character(ghoul))) == (True, False)


def test_a_server_with_no_walls_loads_no_geometry():
    script = """
import sys, django
django.setup()
import vtt.asgi, vtt.urls
from tests.rules.maps.board import Board
from tests.rules.sandbox import Sandbox, whole_view
table = Sandbox("roleplaying_is_magic", sample=True)
board = Board(table)
board.npc("Ghoul", (300, 300))
board.do("Juniper", "move_token", character=board.pony(at=(9, 9)), x=200, y=200)
whole_view(table.view("Star"), table.table)
import vtt.hosting.server
print(sorted({"numpy", "shapely"} & sys.modules.keys()))
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "[]\n"
