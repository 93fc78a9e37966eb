"""The wall editor on a blank grid of 24 by 16 squares."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.group import PHONE, assert_accessible, dialog, press, settled
from tests.browser.scenes import BOX_AT_REST, close_dialogs, touch
from tests.browser.test_map_tools import count_clicks
from tests.services.client import Client


@pytest.fixture
def group(new_group, shared_server):
    group = new_group(shared_server, "roleplaying_is_magic")
    with closing(Client(group.server, group.links["GM"]).connect()) as gm:
        scene = re.search(r'data-composer[^>]*data-scene="(\d+)"', gm.html)[1]
        assert "refusal" not in gm.do("set_blank_map", scene=scene, across=24, down=16)
    return group


def on_grid(page):
    """Gives a function from squares across and down to the screen. It aims a little off, as a hand does."""
    expect(page.locator(".map[data-holding]").last).to_be_visible()
    box = page.locator(".map-plane").last.evaluate(BOX_AT_REST)
    return lambda across, down: (
        box["x"] + (across + 0.12) * box["width"] / 24,
        box["y"] + (down - 0.1) * box["width"] / 24,
    )


def open_editor(page):
    press(page, "Walls and light")
    expect(page.locator(".wall-editor [data-holding=walls]")).to_be_visible()
    expect(page.locator(".wall-tools")).to_have_css("display", "grid")
    return on_grid(page)


def take(page, name):
    dialog(page).get_by_role("radio", name=name, exact=True).check()


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=2)
    page.mouse.up()


def expect_totals(page, words):
    expect(page.locator("[data-totals]")).to_have_text(words)


def drawn(page):
    """Each segment's ends in squares, in order, and its kind."""
    settled(page)
    cell = int(page.locator(".map").last.get_attribute("data-width")) / 24
    rows = page.locator("[data-segments]").evaluate_all("rows => rows.map(({ dataset }) => ({ ...dataset }))")
    split = [(text.split(), row.get("kind")) for row in rows for text in row["segments"].split(";") if text]
    return {(*(int(each) / cell for each in words[:4]), kind or words[4]) for words, kind in split}


def test_ten_rooms_with_doors_take_23_clicks(group):
    gm, player = group.seat("GM"), group.seat("Juniper")
    loaded = "performance.getEntriesByType('resource').filter(({ name }) => /wall/.test(name)).length"
    expect(gm.locator(".map[data-holding]")).to_be_visible()
    assert gm.evaluate(loaded) == 0
    clicks = count_clicks(gm)
    at = open_editor(gm)
    rooms = [(left, top) for top in (2, 8) for left in range(2, 22, 4)]
    for left, top in rooms:
        drag(gm, at(left, top), at(left + 4, top + 6))
    take(gm, "Door")
    for left, top in rooms:
        gm.mouse.click(*at(left, top + 2.5))
    press(gm, "Up to the walls")
    expect_totals(gm, "37 walls, 10 doors")
    assert clicks() == 23
    assert {each for each in drawn(gm) if each[4] == "shut"} == {(x, y + 2, x, y + 3, "shut") for x, y in rooms}

    take(gm, "Secret")
    gm.mouse.click(*at(6, 4.5))
    take(gm, "Window")
    drag(gm, at(3, 2), at(5, 2))
    take(gm, "Move")
    drag(gm, at(22, 2), at(23, 1))
    assert drawn(gm) >= {(6, 4, 6, 5, "secret"), (3, 2, 5, 2, "window"), (18, 2, 23, 1, "wall"), (22, 8, 23, 1, "wall")}
    take(gm, "Light")
    gm.mouse.click(*at(12, 5))
    dialog(gm).get_by_label("Radius").fill("12")
    dialog(gm).get_by_label("Radius").blur()
    expect(gm.locator("[data-lights]")).to_have_attribute("data-lights", re.compile(r'^[^}]*"radius": ?12\.0}]$'))
    take(gm, "Erase")
    drag(gm, at(1, 9), at(11, 12))
    expect_totals(gm, "38 walls, 1 window, 7 doors, 1 light")
    press(gm, "Undo")
    expect_totals(gm, "38 walls, 1 window, 10 doors, 1 light")
    assert_accessible(gm)

    take(gm, "Reveal")
    press(gm, "Cover all")
    press(gm, "All but the fog")
    expect(player.locator("[data-door]")).to_have_count(0)
    gm.mouse.click(*at(12, 5))
    expect(player.locator("[data-door]")).to_have_count(2)
    close_dialogs(gm)
    press(gm, "Lift fog")
    gm.get_by_label("Fog shape").select_option("Pick a room")
    gm.mouse.click(*on_grid(gm)(16, 5))
    expect(player.locator("[data-door]")).to_have_count(3)
    expect(player.locator(".wall-lines .wall").first).to_have_attribute("d", re.compile(r"^M\d"))
    assert player.evaluate(loaded) == 0
    assert "data-segments" not in "".join(player.received)


def test_walls_are_drawn_by_finger_and_by_keyboard(group):
    gm = group.seat("GM", PHONE)
    press(gm, "Map tools")
    at = open_editor(gm)
    touch(gm, (at(2, 2), at(8, 8)))
    take(gm, "Wall")
    for corner in ((14, 2), (20, 2), (20, 8)):
        gm.touchscreen.tap(*at(*corner))
    press(gm, "Finish")
    take(gm, "Door")
    gm.touchscreen.tap(*at(8, 4.5))
    expect_totals(gm, "7 walls, 1 door")
    assert drawn(gm) >= {(8, 4, 8, 5, "shut"), (14, 2, 20, 2, "wall"), (20, 2, 20, 8, "wall")}
    assert_accessible(gm)

    before = drawn(gm)
    for key in ("2", "ArrowDown", "ArrowDown", "Enter", "ArrowRight", "ArrowRight", "Enter", "Escape", "4", "Enter"):
        gm.keyboard.press(key)
    expect_totals(gm, "7 walls, 1 window, 1 door")
    assert drawn(gm) - before == {(12, 9, 13, 9, "window")}
    gm.keyboard.press("Control+z")
    expect_totals(gm, "8 walls, 1 door")
