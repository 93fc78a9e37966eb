"""What a phone on a slow line downloads, and how long it waits, from an invitation to a live table."""

import statistics
import time
from pathlib import Path

from playwright.sync_api import Browser

from tests.browser.group import PHONE, connected
from tests.services.chromium import launched_chromium
from tests.services.server import Server
from vtt.campaigns.links import invitation_path

from . import campaigns
from .rig import serving

SLOW_LINE = {"offline": False, "latency": 150, "downloadThroughput": 1_600_000 / 8, "uploadThroughput": 750_000 / 8}


def arrive(chromium: Browser, server: Server, campaign: int, name: str) -> tuple[float, int]:
    """Seconds of loading, typing aside, and bytes of script and style as sent."""
    with chromium.new_context(viewport={"width": PHONE[0], "height": PHONE[1]}, is_mobile=True) as context:
        page, code = context.new_page(), []
        page.on("requestfinished", lambda each: each.url.endswith((".js", ".css")) and code.append(each))
        devtools = context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", SLOW_LINE)
        start = time.perf_counter()
        page.goto(server.lan_url + invitation_path(campaign, 0), wait_until="domcontentloaded")
        seconds = time.perf_counter() - start
        page.get_by_label("Your name").press_sequentially(name, delay=300)
        start = time.perf_counter()
        page.keyboard.press("Enter")
        page.wait_for_function("() => document.body && 'connected' in document.body.dataset")
        seconds += time.perf_counter() - start
        connected(page).wait_for_load_state("networkidle")
        sizes: dict[str, int] = {}
        for request in code:
            sizes[request.url] = max(sizes.get(request.url, 0), request.sizes()["responseBodySize"])
        return seconds, sum(sizes.values())


def run(data: Path) -> dict[str, float]:
    plain, mapped = campaigns.table_of_six(), campaigns.table_of_six(with_map=True)
    with serving(data) as (server,), launched_chromium() as chromium:
        arrivals = [arrive(chromium, server, plain, f"Clover {number}") for number in range(5)]
        return {
            "invitation_to_table_seconds": round(statistics.median(seconds for seconds, _ in arrivals), 2),
            "script_and_style_kb": round(arrivals[-1][1] / 1000),
            "with_a_map_kb": round(arrive(chromium, server, mapped, "Clover")[1] / 1000),
        }
