"""A fight with 20 NPCs on the map, then with 200: what every seat is shown is ten times as much."""

import asyncio
import statistics
from itertools import count
from pathlib import Path

from rules.maps.measuring import map_of

from . import actions, campaigns
from .load import median_ms, tenfold
from .rig import serving
from .seats import Table

USUAL = 20


async def at_size(table: Table, npcs: list[int]) -> dict[str, float]:
    await table.connect()
    figures = {
        action.__name__: statistics.median([await action(table) for _ in range(30)])
        for action in (actions.harm, actions.move, actions.check)
    }
    gm, on, turns = table.seats[0], map_of(table.snapshot), count()
    half = {"map": on.id, "shape": "box", "points": [(0, 0), (on.width, on.height // 2)]}
    figures["hide one"] = await median_ms(
        lambda: gm.ask("command", "hide_character", character=npcs[0], hidden=next(turns) % 2 == 0), 6
    )
    figures["fog all"] = await median_ms(
        lambda: gm.ask("command", "paint_fog", covered=next(turns) % 2 == 0, **half), 6
    )
    async with gm.browser() as http:
        figures["page"] = await median_ms(lambda: http.get(""))
    skips = []
    for _ in range(3):
        campaigns.give_passing_conditions(table.campaign, npcs)
        await gm.ask("command", "say", text="The flash fades.")  # The server catches up here, untimed.
        skips.append(await median_ms(lambda: gm.ask("command", "skip_time", days=1), 1))
    await table.close()
    return figures | {"skip, with an effect due on each": statistics.median(skips)}


def run(data: Path) -> dict[str, object]:
    figures = []
    for size in (USUAL, USUAL * 10):
        campaign = campaigns.table_of_six(with_map=True)
        npcs = campaigns.horde(campaign, size)
        with serving(data) as servers:
            figures.append(asyncio.run(at_size(Table(servers, campaign), npcs)))
    return tenfold(*figures)
