"""The server's peak memory while it takes the largest legal image of each kind, one after another."""

import asyncio
import json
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

# A name, megapixels, bands, how it is saved, and the share of its rows that are noise, which brings it near 50 MB.
KINDS = (
    ("jpeg", 100, 3, ".jpg[Q=90]", 0.2),
    ("progressive_jpeg", 100, 3, ".jpg[interlace]", 0.7),
    ("png", 100, 4, ".png[compression=1]", 0.11),
    ("interlaced_png", 75, 4, ".png[compression=1,interlace]", 0.14),
    ("webp", 100, 3, ".webp[effort=0]", 0.6),
    ("lossless_webp", 37, 4, ".webp[lossless,effort=0]", 0.3),
    ("transparent_webp", 37, 4, ".webp[effort=0]", 0.7),
    ("transparent_noise", 16.7, 4, ".webp[effort=0]", 1),  # not shrunk, so the hardest to encode again
)


def picture(megapixels: float, bands: int, suffix: str, noisy: float) -> bytes:
    side = isqrt(int(megapixels * 1_000_000))
    first, *others = (pyvips.Image.gaussnoise(1_000, 1_000, sigma=60, seed=band) for band in range(bands))
    noise = first.bandjoin(others).cast("uchar").copy_memory().embed(0, 0, side, int(side * noisy), extend="repeat")
    whole = noise.embed(0, 0, side, side, background=[90]).copy(interpretation="srgb")
    return whole.write_to_buffer(suffix)


def files() -> Iterator[tuple[str, bytes]]:
    for name, *recipe in KINDS:
        yield name, picture(*recipe)
    image = b64encode(picture(75, 4, ".png[compression=1,interlace]", 0.09)).decode()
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
