import json
from base64 import b64encode

from PIL import Image
from playwright.sync_api import expect

from tests.browser.group import PHONE, assert_accessible, dialog, press
from tests.browser.scenes import WIDTH, choose, close_dialogs, is_map_image, on_screen, place, token, touch
from tests.uploads.pictures import opened, saved


def crypt():
    """A green hall, and behind a door at (700, 455) a red crypt. Each square is 70 pixels."""
    picture = Image.new("RGB", (WIDTH, 980), (60, 140, 80))
    picture.paste((255, 0, 0), (700, 0, WIDTH, 980))
    top, door, bottom = ([{"x": 10, "y": y} for y in ends] for ends in ((0, 6), (6, 7), (7, 14)))
    file = {"resolution": {"map_size": {"x": 20, "y": 14}}, "image": b64encode(saved(picture)).decode()}
    return json.dumps(file | {"line_of_sight": [top, bottom], "portals": [{"bounds": door}]}).encode()


def test_a_lamp_is_carried_through_the_dark_to_a_door_and_what_is_behind_it(new_group, shared_server):
    group = new_group(shared_server, "roleplaying_is_magic")
    gm, phone, images = group.seat("GM"), group.seat("Juniper", PHONE), []
    phone.on("requestfinished", lambda request: is_map_image(request) and images.append(request.response()))
    seat = phone.locator("body").get_attribute("data-path").split("/")[3]
    press(gm, "Map")
    choose(gm, crypt(), "crypt.dd2vtt")
    press(gm, "Only by light")
    close_dialogs(gm)
    expect(gm.get_by_text("Players see nothing until")).to_be_visible()
    monster = gm.get_by_label("Place a token").locator("option", has_text="Barley").text_content()
    place(gm, monster, (875, 455))
    place(gm, "The whole party", (315, 455))
    phone.wait_for_function("() => document.querySelector('.token.movable')?.getBoundingClientRect().width > 28")
    gm.locator(f'main .token[data-seat="{seat}"]').press("Enter")
    dialog(gm).get_by_label("Carried light").fill("20")
    press(gm, "Set")
    press(phone, "Fit the map")
    own, door = phone.locator(f'main .token[data-seat="{seat}"]'), phone.get_by_role("button", name="Shut door")
    expect(phone.locator(".sight-now circle")).to_have_count(1)
    expect(door).to_have_count(0)
    phone.received.clear()

    touch(phone, (on_screen(phone, (315, 455)), on_screen(phone, (665, 455))))
    expect(own).to_have_attribute("data-x", "665")
    expect(door).to_be_attached()
    own.press("ArrowRight")
    expect(phone.get_by_text("Something solid is in the way")).to_be_visible()
    phone.wait_for_function("() => [...document.images].every((image) => image.complete)")
    assert max(opened(each.body()).getchannel("R").getextrema()[1] for each in images) < 100
    assert monster not in "".join(phone.received)

    phone.touchscreen.tap(*on_screen(phone, (700, 455)))
    expect(token(phone, monster)).to_have_attribute("data-x", "875")
    phone.wait_for_function("() => [...document.images].every((image) => image.complete)")
    assert max(opened(each.body()).getchannel("R").getextrema()[1] for each in images) > 240
    assert_accessible(phone)

    own.press("ArrowRight")
    expect(own).to_have_attribute("data-x", "735")
    gm.get_by_role("button", name="Open door").press("Enter")
    expect(door).to_be_attached()
    press(phone, "Take back the move")
    expect(own).to_have_attribute("data-x", "735")
    gm.get_by_role("button", name="Shut door").press("Enter")
    press(phone, "Take back the move")
    expect(own).to_have_attribute("data-x", "665")

    gm.get_by_role("button", name="Open door").click(button="right")
    press(gm, "Secret")
    expect(token(phone, monster)).to_have_count(0)
    expect(phone.locator("[data-door]")).to_have_count(0)
    assert_accessible(gm)
