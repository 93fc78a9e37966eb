"""What people do with maps and pictures."""

import re
from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.browser.group import dialog, press
from tests.uploads.pictures import saved

WIDTH = 1_400  # 20 cells


def cellar():
    """Green on the left, and on the right a red that players must never get."""
    picture = Image.new("RGB", (WIDTH, 980), (60, 140, 80))
    picture.paste((255, 0, 0), (840, 0, WIDTH, 980))
    return saved(picture)


def choose(page, content, name="cellar.png"):
    dialog(page).locator("[type=file]").set_input_files({"name": name, "mimeType": "image/png", "buffer": content})


# A map is fitted in the frame after it is laid out, and moved there in the next.
BOX_AT_REST = """async (plane) => {
    let box;
    for (let still = 0; still < 3; ) {
        await new Promise(requestAnimationFrame);
        const now = JSON.stringify(plane.getBoundingClientRect());
        [still, box] = [now === box ? still + 1 : 0, now];
    }
    return JSON.parse(box);
}"""


def on_screen(page, point):
    plane = page.locator(".map-plane").last
    expect(plane.locator(".map-tile").first).to_be_attached()
    box = plane.evaluate(BOX_AT_REST)
    return box["x"] + point[0] * box["width"] / WIDTH, box["y"] + point[1] * box["width"] / WIDTH


def drag(page, start, end, *, drop=True):
    page.mouse.move(*on_screen(page, start))
    page.mouse.down()
    page.mouse.move(*on_screen(page, end), steps=5)
    if drop:
        page.mouse.up()


def touch(page, *paths):
    """Each path is one finger's start and end, on the screen."""
    session = page.context.new_cdp_session(page)
    for type, share in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
        points = [{"x": x + (to_x - x) * share, "y": y + (to_y - y) * share} for (x, y), (to_x, to_y) in paths]
        session.send("Input.dispatchTouchEvent", {"type": type, "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def is_map_image(request):
    return request.resource_type == "image" and "/maps/" in request.url


def token(page, name):
    return page.locator("main .token", has_text=name)


def place(page, name, point):
    page.get_by_label("Place a token").select_option(label=name)
    page.mouse.click(*on_screen(page, point))


def own_name(page):
    seat = page.locator("body").get_attribute("data-path").split("/")[3]
    return page.locator(f'main .token[data-seat="{seat}"] .token-label > b').text_content()


def point_of(page, name):
    expect(token(page, name)).to_have_attribute("data-y", re.compile(r"\d"))  # set once the map's scripts have loaded
    return tuple(int(token(page, name).get_attribute(f"data-{axis}")) for axis in "xy")


def upload(page, label):
    file = BytesIO()
    Image.radial_gradient("L").resize((900, 600)).save(file, "PNG")
    dialog(page).get_by_label(label).set_input_files(
        {"name": "魔法少女.png", "mimeType": "image/png", "buffer": file.getvalue()}
    )
    expect(dialog(page).get_by_role("button", name="Remove 魔法少女.png")).to_be_visible()


def close_dialogs(page):
    while page.locator("dialog[open]").count():
        press(page, "Close")


def status_of(page, address):
    return page.evaluate("async (address) => (await fetch(address)).status", address)


def assert_loaded(picture):
    expect(picture).not_to_have_js_property("naturalWidth", 0)
