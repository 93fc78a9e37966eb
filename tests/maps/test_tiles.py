"""The pixels that a player's browser can get."""

import html
import json
import random
import re

import pytest
from PIL import Image

from rules.maps import map_of
from tests.uploads.pictures import opened, saved
from vtt.uploads.encoding import BEHIND

RED = saved(Image.new("RGB", (1_500, 1_100), "red"))


def paint(gm, *points, covered=False, **more):
    gm.do("paint_fog", map=map_of(gm.table), covered=covered, points=points, **{"shape": "box"} | more)


def addresses(visitor):
    tiles = json.loads(html.unescape(re.search(r'data-tiles="([^"]*)"', visitor.get().text)[1]))
    start = f"maps/{map_of(visitor.table).id}/tiles"
    return [f"{start}/{left}/{top}/{by}?v={version}" for left, top, _, _, version in tiles for by in (1, 2, 4)]


def colour(answer, point):
    return pytest.approx(opened(answer.content).getpixel(point), abs=4)


@pytest.mark.parametrize("seed", [1, 2])
def test_what_is_under_the_fog_changes_no_byte_that_a_player_gets(gm, player, seed):
    def noise(seed):
        return Image.frombytes("RGB", (1_203, 301), random.Random(seed).randbytes(1_203 * 301 * 3))

    def tiles_of(picture):
        gm.upload_map(saved(picture), covered="on")
        paint(gm, (903, 37), (1_130, 215), shape="brush", radius=21 * seed)
        return [player.get(address).content for address in addresses(player)], gm.get(addresses(gm)[0]).content

    picture = noise(seed)
    tiles, whole = tiles_of(picture)
    fog = opened(player.get(f"maps/{map_of(gm.table).id}/fog").content).getchannel("A")
    fog = fog.resize((fog.width * 8, fog.height * 8), Image.Resampling.NEAREST).crop((0, 0, *picture.size))
    picture.paste(noise(-seed - 9), mask=fog)
    other_tiles, other_whole = tiles_of(picture)

    assert len(tiles) == 6
    assert tiles == other_tiles
    assert whole != other_whole


def test_a_player_gets_what_is_lifted_and_the_gm_everything(gm, player):
    gm.upload_map(RED, covered="on")
    paint(gm, (0, 0), (200, 200))

    tile = player.get(addresses(player)[0])

    assert (colour(tile, (199, 199)), colour(tile, (200, 199))) == ((255, 0, 0), BEHIND)
    assert colour(gm.get(addresses(gm)[0]), (500, 500)) == (255, 0, 0)
    assert tile["Cache-Control"].startswith("private")


def test_an_old_address_and_the_gms_address_give_only_what_is_uncovered_now(gm, player):
    gm.upload_map(RED)
    old = addresses(player)[0]
    assert colour(player.get(old), (50, 50)) == (255, 0, 0)

    paint(gm, (0, 0), (200, 200), covered=True)

    for address in (old, addresses(gm)[0]):
        assert colour(player.get(address), (50, 50)) == BEHIND
        assert player.get(address)["Cache-Control"] == "private, no-cache"
    assert player.client.get(gm.path + old).status_code == 403


def test_a_stroke_gives_new_addresses_only_to_the_tiles_that_it_touches(gm, player):
    gm.upload_map(RED)
    before = addresses(player)

    paint(gm, (0, 0), (200, 200), covered=True)

    assert [old == new for old, new in zip(before, addresses(player), strict=True)] == [False] * 3 + [True] * 9


def test_no_guessed_address_gives_a_covered_map(gm, player):
    gm.upload_map(RED, covered="on")
    map = map_of(gm.table)
    guesses = [*addresses(gm), f"maps/{map.id}/tiles/8/8/1", f"pictures/{map.id}/full", f"portraits/{map.id}/full"]

    assert {player.get(address).status_code for address in guesses} == {404}
    assert map.image.stem not in player.get().text + gm.get().text


def test_a_map_is_served_only_while_its_scene_is_played(gm, player):
    gm.do("add_scene", title="The cellar")
    scene = gm.table.scenes("prepared")[-1]
    gm.upload_map(RED, scene=scene.id)
    map = map_of(gm.table, scene).id

    def answers():
        return {player.get(f"maps/{map}/{part}").status_code for part in ("tiles/0/0/1", "fog")}

    assert answers() == {404}
    opening = gm.do("go_live", scene=scene)
    assert answers() == {200}
    gm.do("show_map", map=map, shown=False)
    assert answers() == {404}
    gm.do("show_map", map=map, shown=True)
    assert answers() == {200}
    gm.do("retcon", entry=opening)
    assert answers() == {404}
