"""The server's peak memory while it takes the largest legal image of each kind, one after another."""

import asyncio
import json
import os
from base64 import b64encode
from collections.abc import Iterator
from math import isqrt
from pathlib import Path

import pyvips

from rules.story.pages import Page
from tests.services.server import Server
from vtt.table import snapshots
from vtt.uploads.receiving import MOST_MEGABYTES
from vtt.uploads.storage import MEGABYTE

from . import campaigns, seats
from .rig import serving

# A name, megapixels, bands, how it is saved, and how many megapixels are noise, which brings it near 50 MB.
KINDS = (
    ("jpeg", 100, 3, ".jpg[Q=90]", 24),
    ("progressive_jpeg", 83, 3, ".jpg[interlace]", 80),
    ("png", 100, 4, ".png[compression=1]", 11),
    ("interlaced_png", 62, 4, ".png[compression=1,interlace]", 11),
    ("webp", 100, 3, ".webp[effort=0]", 65),
    ("lossless_webp", 50, 4, ".webp[lossless,effort=0]", 12),
    ("transparent_webp", 50, 4, ".webp[effort=0]", 26),
    ("transparent_noise", 8, 4, ".png[compression=1]", 8),  # not shrunk, so the hardest to encode again
)


def picture(megapixels: int, bands: int, suffix: str, noisy: int) -> bytes:
    side = isqrt(megapixels * 1_000_000)
    rows = side * noisy // megapixels
    noise = pyvips.Image.new_from_memory(os.urandom(side * rows * bands), side, rows, bands, "uchar")
    return noise.embed(0, 0, side, side, background=[90]).copy(interpretation="srgb").write_to_buffer(suffix)


def files() -> Iterator[tuple[str, bytes]]:
    for name, *recipe in KINDS:
        yield name, picture(*recipe)
    image = b64encode(picture(62, 4, ".png[compression=1,interlace]", 6)).decode()
    walls = [[{"x": place / 7, "y": place / 9}] * 2 for place in range(130_000)]
    export = {"resolution": {"map_size": {"x": 50, "y": 50}}, "line_of_sight": walls, "image": image}
    yield "universal_vtt", json.dumps(export, separators=(",", ":")).encode()


async def send(server: Server, campaign: int) -> dict[str, float]:
    gm = (await seats.Table([server], campaign).connect()).seats[0]
    await gm.ask("command", "add_page", title="Handout", kind="handout")
    table = snapshots.current(campaign)
    page = next(row for row in table if isinstance(row, Page))
    as_map, as_handout = f"maps/upload/{table.scene_id}", f"pictures/{page.id}/upload"
    figures = {"before_mb": round(server.peak_megabytes)}
    async with gm.browser() as http:
        for name, content in files():
            assert len(content) <= MOST_MEGABYTES * MEGABYTE, f"{name} is {len(content):,} bytes"
            Path(f"/proc/{server.process.pid}/clear_refs").write_text("5")  # forgets the last peak
            is_export = name == "universal_vtt"
            for address in (as_map,) if is_export else (as_map, as_handout):
                answer = await http.post(address, files={"file": ("map.dd2vtt" if is_export else name, content)})
                if answer.status_code != 204:
                    raise SystemExit(f"{name} was refused: {answer.text}")
            figures[f"{name}_mb"] = round(server.peak_megabytes)
    return figures | {"peak_mb": max(figures.values())}


def run(data: Path) -> dict[str, float]:
    campaign = campaigns.table_of_six()
    with serving(data) as (server,):
        return asyncio.run(send(server, campaign))
