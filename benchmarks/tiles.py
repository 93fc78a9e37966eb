"""30 tables, each painting fog on its own 16-megapixel map, while a player's page fetches what changed."""

import asyncio
import random
import statistics
import time
from pathlib import Path

import httpx

from rules.maps.measuring import map_of
from rules.maps.tiles import SIDE
from tests.services.server import Server
from vtt.table import snapshots

from . import campaigns
from .rig import serving
from .seats import Table
from .wide import noise

TABLES, STROKES, EVERY, MEGAPIXELS = 30, 10, 2, 16


async def upload(table: Table, picture: bytes) -> None:
    async with table.seats[0].browser() as http:
        address, files = f"maps/upload/{table.snapshot.scene_id}", {"file": ("map.jpg", picture)}
        (await http.post(address, files=files, data={"covered": "on"})).raise_for_status()


async def paint(table: Table, http: httpx.AsyncClient, start: float, delays: list[float]) -> None:
    gm = table.seats[0]
    on, places = map_of(snapshots.current(table.campaign)).id, random.Random(table.campaign)
    async with http:
        for beat in range(STROKES):
            await asyncio.sleep(start + EVERY * (beat + places.random()) - time.perf_counter())
            corner = [places.randrange(4) * SIDE for _ in "xy"]
            point = [each + places.randrange(100, 800) for each in corner]
            await gm.ask("command", "paint_fog", map=on, covered=False, shape="brush", points=[point])
            asked = time.perf_counter()
            fog = asyncio.create_task(http.get(f"maps/{on}/fog"))
            (await http.get(f"maps/{on}/tiles/{corner[0]}/{corner[1]}/{places.choice((1, 2, 4))}")).raise_for_status()
            delays.append((time.perf_counter() - asked) * 1000)
            (await fog).raise_for_status()


async def play(server: Server, tables: list[Table]) -> dict[str, float]:
    """One more table uploads maps throughout."""
    picture, (*painters, uploader) = noise(MEGAPIXELS), tables
    for table in painters:
        await upload(await table.connect(), picture)
    delays: list[float] = []
    browsers, start = {table: table.seats[1].browser() for table in painters}, time.perf_counter()
    painting = asyncio.gather(*(paint(table, http, start, delays) for table, http in browsers.items()))
    while not painting.done():
        await asyncio.wait([painting], timeout=EVERY)
        await upload(uploader, picture)
    await painting
    await asyncio.gather(*(table.close() for table in painters))
    percentiles = statistics.quantiles(delays, n=100)
    figures = {"p50_ms": round(percentiles[49], 1), "p95_ms": round(percentiles[94], 1)}
    return figures | {"peak_megabytes": round(server.peak_megabytes)}


def run(data: Path) -> dict[str, float]:
    made = [campaigns.table_of_six() for _ in range(TABLES + 1)]
    with serving(data) as servers:
        return asyncio.run(play(servers[0], [Table(servers, campaign) for campaign in made]))
