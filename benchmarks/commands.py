"""Every command of every game, from the tests' scenarios, over `harm`. Each is sent once at each of seven tables."""

import asyncio
import statistics
import time
from pathlib import Path

from rules.testing import with_ids
from tests.live.stage import Stage
from tests.scenarios import Scenario, all_scenarios
from tests.services.server import Server

from .rig import serving
from .seats import Table

HARM, TABLES, SLOWEST = "tire_a_pony", 7, 12


async def once(servers: list[Server], scenario: Scenario) -> float | None:
    """Until its sender, who is answered last, has the result. None if it needs scripted dice or has no socket."""
    stage = Stage(scenario.game)
    case = scenario.arrange(stage)
    if case.seat is None:
        return None
    table = await Table(servers, stage.campaign).connect()
    sender = next(each for each in table.seats if each.seat.name == case.seat)
    start = time.perf_counter()
    await sender.send(type="command", key="once", name=scenario.command, fields=with_ids(case.fields))
    reply = (await sender.until("reply"))["reply"]
    taken = (time.perf_counter() - start) * 1000
    await table.close()
    return None if "refusal" in reply else taken


async def time_all(servers: list[Server]) -> dict[str, float]:
    times: dict[str, float] = {}
    for scenario in all_scenarios():
        tables = 49 if scenario.arrange.__name__ == HARM else TABLES
        if taken := [each for _ in range(tables) if (each := await once(servers, scenario))]:
            name = HARM if tables > TABLES else f"{scenario.game}.{scenario.command}"
            times[name] = max(times.get(name, 0), statistics.median_low(taken))
    harm = times.pop(HARM)
    ratios = sorted(((taken / harm, name) for name, taken in times.items()), reverse=True)
    return {
        "harm_ms": round(harm, 2),
        "commands": len(ratios),
        "within_3_times": sum(ratio <= 3 for ratio, _ in ratios),
        "median_ratio": round(statistics.median(ratio for ratio, _ in ratios), 1),
        **{name: round(ratio, 1) for ratio, name in ratios[:SLOWEST]},
    }


def run(data: Path) -> dict[str, float]:
    with serving(data) as servers:
        return asyncio.run(time_all(servers))
