"""One table for latency, then fifty at once for throughput."""

import asyncio
import statistics
import time
from collections.abc import Awaitable, Callable

from .actions import Action
from .seats import Table

TABLES, ROUNDS, SECONDS = 50, 400, 4


def spread(delays: list[float]) -> dict[str, float]:
    percentiles = statistics.quantiles(delays, n=100)
    return {"p50_ms": round(percentiles[49], 2), "p99_ms": round(percentiles[98], 2)}


async def median_ms(action: Callable[[], Awaitable[object]], rounds: int = 5) -> float:
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        await action()
        times.append((time.perf_counter() - start) * 1000)
    return statistics.median(times)


def tenfold(usual: dict[str, float], large: dict[str, float]) -> dict[str, object]:
    return {
        name: {"usual_ms": round(usual[name], 1), "times_ten_ratio": round(large[name] / usual[name], 1)}
        for name in usual
    }


async def latency(table: Table, action: Action, rounds: int = ROUNDS) -> dict[str, float]:
    delays = []
    for _ in range(rounds):
        delays.append(await action(table))
        await asyncio.sleep(0.002)
    return spread(delays)


async def measure(tables: list[Table], action: Action) -> dict[str, float]:
    async def saturate(table: Table, until: float) -> int:
        done = 0
        while time.perf_counter() < until:
            await action(table)
            done += 1
        return done

    for table in tables:
        await action(await table.connect())
    figures = await latency(tables[0], action)
    start = time.perf_counter()
    done = sum(await asyncio.gather(*(saturate(table, start + SECONDS) for table in tables)))
    figures["per_second"] = round(done / (time.perf_counter() - start))
    await asyncio.gather(*(table.close() for table in tables))
    return figures
