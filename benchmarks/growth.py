"""A command, a page load and a reconnect in a long campaign, over the same in a new one, taking turns."""

import asyncio
import statistics
import time
from pathlib import Path

import httpx

from . import actions, campaigns
from .rig import serving
from .seats import Table

ENTRIES, CHARACTERS, SCENES = 100_000, 200, 100
ROUNDS = 100


async def page_load(table: Table) -> float:
    seat = table.seats[table.turn % 2]  # the GM's and a player's
    table.turn += 1
    async with httpx.AsyncClient(trust_env=False, verify=False, headers={"Cookie": seat.cookie}) as client:
        start = time.perf_counter()
        (await client.get(seat.server.url + seat.path)).raise_for_status()
        return (time.perf_counter() - start) * 1000


async def reconnect(table: Table) -> float:
    """A phone that slept through the last twenty commits."""
    seat = table.seats[1]
    await seat.socket.close()
    start = time.perf_counter()
    await seat.connect(table.seq - 20)
    return (time.perf_counter() - start) * 1000


async def compare(new: Table, long: Table) -> dict[str, float]:
    await new.connect()
    await long.connect()
    figures = {}
    for name, action in (
        ("harm", actions.harm),
        ("check", actions.check),
        ("page", page_load),
        ("reconnect", reconnect),
    ):
        rounds = [(await action(new), await action(long)) for _ in range(ROUNDS)]
        first, second = map(statistics.median, zip(*rounds, strict=True))
        figures |= {f"{name}_new_ms": round(first, 2), f"{name}_ratio": round(second / first, 2)}
    await new.close()
    await long.close()
    return figures


def run(data: Path) -> dict[str, float]:
    new, long = campaigns.table_of_six(), campaigns.table_of_six()
    campaigns.grow(long, entries=ENTRIES, characters=CHARACTERS, scenes=SCENES)
    with serving(data) as servers:
        return asyncio.run(compare(Table(servers, new), Table(servers, long)))
