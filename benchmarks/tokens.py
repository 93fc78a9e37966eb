"""A phone with its CPU slowed four times, on a map with 200 tokens: panning, and a tap on a token."""

import os
import statistics
from contextlib import ExitStack, closing
from itertools import pairwise
from pathlib import Path

from playwright.sync_api import CDPSession, Page

from rules.maps.measuring import map_of
from tests.browser.group import PHONE, connected
from tests.services.chromium import launched_chromium
from tests.services.client import Client
from vtt.campaigns.links import seat_path
from vtt.table import snapshots

from . import campaigns
from .rig import CORES, pin, serving
from .wide import noise

TOKENS, SLOWDOWN, PANS, TAPS = 200, 4, 6, 9

WATCH_FRAMES = """() => {
    const times = (window.frameTimes = []);
    requestAnimationFrame(function next(time) {
        times.push(time);
        if (window.frameTimes === times) requestAnimationFrame(next);
    });
}"""
# From the finger lifting until the frame with the token's ring has been painted, and then the one with its card.
WATCH_TAP = """() => {
    const painted = (selector, since) => new Promise((resolve) => requestAnimationFrame(function look() {
        if (document.querySelector(selector)) setTimeout(() => resolve(performance.now() - since));
        else requestAnimationFrame(look);
    }));
    window.tap = new Promise((resolve) => addEventListener("pointerup", ({ timeStamp }) => resolve(
        Promise.all([".token.tapped", ".token-card h2"].map((selector) => painted(selector, timeStamp)))
    ), { once: true, capture: true }));
}"""
TOKEN_IN_REACH = """() => [...document.querySelectorAll(".token")]
    .map((token) => token.getBoundingClientRect())
    .map(({ x, y, width }) => [x + width / 2, y + width / 2])
    .find(([x, y]) => x > 70 && x < 290 && y > 200 && y < 420)"""


def frames_a_second(page: Page, devtools: CDPSession) -> float:
    """The median of several pans, to and fro, by a finger that starts between tokens."""
    rates = []
    for number in range(PANS):
        way = 1 if number % 2 else -1
        page.evaluate(WATCH_FRAMES)
        stroke = {"x": 180 - 100 * way, "y": 330, "xDistance": 200 * way, "yDistance": 40 * way, "speed": 200}
        devtools.send("Input.synthesizeScrollGesture", {**stroke, "gestureSourceType": "touch"})
        times = page.evaluate("() => { const times = frameTimes; frameTimes = null; return times; }")
        rates.append(1000 / statistics.mean(later - earlier for earlier, later in pairwise(times)))
    return round(statistics.median(rates), 1)


def tap_ms(page: Page) -> list[float]:
    taps = []
    for _ in range(TAPS):
        point = page.evaluate(TOKEN_IN_REACH)
        page.evaluate(WATCH_TAP)
        page.touchscreen.tap(*point)
        taps.append(page.evaluate("tap"))
        page.keyboard.press("Escape")
        page.wait_for_timeout(500)
    return [round(statistics.median(each), 1) for each in zip(*taps, strict=True)]


def run(data: Path) -> dict[str, float]:
    campaign = campaigns.table_of_six()
    gm, player = snapshots.current(campaign).seats[:2]
    with serving(data) as (server,), ExitStack() as stack:
        pin(os.getpid(), CORES)  # A phone has more than one core, and the server is almost idle.
        chromium = stack.enter_context(launched_chromium())
        with closing(Client(server, seat_path(campaign, gm))) as client:
            headers = {"X-CSRFToken": client.http.cookies["csrftoken"], "Origin": server.url}
            address = f"{client.path}maps/upload/{snapshots.current(campaign).scene_id}"
            client.http.post(address, files={"file": ("map.jpg", noise(4))}, headers=headers).raise_for_status()
        table = snapshots.current(campaign)
        on = map_of(table)
        campaigns.do(campaign, "set_grid", map=on.id, shape="square", across=on.width / 100, scale=5)
        campaigns.do(campaign, "place_tokens", map=on.id, characters=[each.id for each in table.party], x=950, y=1_150)
        campaigns.horde(campaign, TOKENS - len(table.party))

        phone = {"viewport": {"width": PHONE[0], "height": PHONE[1]}, "is_mobile": True, "has_touch": True}
        page = chromium.new_page(**phone, device_scale_factor=2)
        page.goto(server.lan_url + seat_path(campaign, player))
        page.get_by_role("button", name="Take your seat").click()
        connected(page).wait_for_load_state("networkidle")
        assert page.locator(".token").count() == TOKENS
        devtools = page.context.new_cdp_session(page)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        figures = {"pan_frames_a_second": frames_a_second(page, devtools)}
        figures["p50_ms"], figures["card_filled_ms"] = tap_ms(page)
        page.get_by_role("button", name="Fit the map").click()
        page.wait_for_timeout(1_000)
        return figures | {"pan_frames_a_second_all_in_view": frames_a_second(page, devtools)}
