"""500 tables in one process, each acting every five seconds. `BENCH_MINUTES` sets how long: ten by default."""

import asyncio
import os
import time
from pathlib import Path

from tests.services.server import Server
from vtt.hosting.open_files import raise_open_file_limit

from . import actions, campaigns, load
from .rig import megabytes, serving
from .seats import Table

TABLES, EVERY = 500, 5
MINUTES = float(os.environ.get("BENCH_MINUTES", "10"))


async def play(server: Server, tables: list[Table]) -> dict[str, float]:
    alone = await load.latency(await tables[0].connect(), actions.harm)
    for table in tables[1:]:
        await table.connect()
    delays: list[float] = []
    start = time.perf_counter()

    async def act(table: Table, place: int) -> None:
        for beat in range(int(MINUTES * 60 / EVERY)):
            await asyncio.sleep(start + EVERY * (beat + place / TABLES) - time.perf_counter())
            delays.append(await actions.harm(table))

    playing = asyncio.gather(*(act(table, place) for place, table in enumerate(tables)))
    await asyncio.sleep(MINUTES * 6)
    early = megabytes(server)
    await playing
    figures = load.spread(delays) | {"megabytes_early": round(early), "megabytes_late": round(megabytes(server))}
    await asyncio.gather(*(table.close() for table in tables))
    return figures | {
        "one_table_p50_ms": alone["p50_ms"],
        "p99_over_one_table": round(figures["p99_ms"] / alone["p50_ms"], 1),
    }


def run(data: Path) -> dict[str, float]:
    made = [campaigns.table_of_six() for _ in range(TABLES)]
    with serving(data) as servers:
        raise_open_file_limit()  # for this end of each socket
        return asyncio.run(play(servers[0], [Table(servers, campaign) for campaign in made]))
