"""A party of six explores a dark dungeon on a 16-megapixel map, opening each door as it comes to it."""

import asyncio
import os
import random
import statistics
import time
from collections.abc import Iterator
from itertools import islice, pairwise, product
from math import cos, pi, sin
from pathlib import Path
from typing import Any, NamedTuple

import httpx

from rules.maps.measuring import map_of
from rules.maps.tiles import SIDE
from tests.browser.group import LAPTOP, connected
from tests.services.chromium import launched_chromium
from tests.services.server import Server
from vtt.table import snapshots

from . import actions, campaigns, load
from .neighbour import summary
from .rig import serving
from .seats import Table
from .tiles import upload
from .wide import noise

SIZE, CELL, LIGHTS = 4_000, 50, 20
STEPS, TABLES, BEATS, EVERY = 360, 30, 10, 2
Step = tuple[str, dict[str, Any]]


class Dungeon(NamedTuple):
    """Square rooms with a door in each wall, and round pillars that make up the count of segments."""

    rooms: int  # a side
    pillars: int  # in a room
    sides: int  # of a pillar
    seed: int = 0

    def segments(self) -> Iterator[tuple[Any, ...]]:
        room, chance = SIZE / self.rooms, random.Random(self.seed)
        for line, place in product(range(1, self.rooms), range(self.rooms)):
            at, cuts = round(line * room), [round((place + share) * room) for share in (0, 0.4, 0.6, 1)]
            for (start, end), kind in zip(pairwise(cuts), ("wall", "shut", "wall"), strict=True):
                yield from ((at, start, at, end, kind), (start, at, end, at, kind))
        for column, row in product(range(self.rooms), repeat=2):
            for across, down in chance.sample(list(product((0.12, 0.3, 0.7, 0.88), repeat=2)), self.pillars):
                x, y, turns = (column + across) * room, (row + down) * room, range(self.sides + 1)
                angles = (2 * pi * turn / self.sides for turn in turns)
                ring = [(round(x + room * 0.06 * cos(each)), round(y + room * 0.06 * sin(each))) for each in angles]
                yield from ((*one, *other) for one, other in pairwise(ring))

    def centres(self) -> list[tuple[float, float]]:
        """To and fro, from the top left."""
        order = ((column, row) for row in range(self.rooms) for column in range(self.rooms)[:: -1 if row % 2 else 1])
        return [((column + 0.5) * SIZE / self.rooms, (row + 0.5) * SIZE / self.rooms) for column, row in order]

    def walk(self, campaign: int) -> Iterator[Step]:
        """Each in turn goes a fifth of a room further, to a place where nobody has stood."""
        table, chance = snapshots.current(campaign), random.Random(2)
        on, wander = map_of(table).id, SIZE / self.rooms * 0.08
        doors = [((x + to_x) // 2, (y + to_y) // 2) for x, y, to_x, to_y, *kind in self.segments() if kind == ["shut"]]
        for (x, y), (to_x, to_y) in pairwise(self.centres()):
            for fifth in range(1, 6):
                if fifth == 3:
                    door = min(doors, key=lambda at: abs(2 * at[0] - x - to_x) + abs(2 * at[1] - y - to_y))
                    yield "set_door", {"map": on, "x": door[0], "y": door[1], "state": "open"}
                for each in table.party:
                    place = (start + (end - start) * fifth / 5 for start, end in ((x, to_x), (y, to_y)))
                    point = (round(at + chance.uniform(-wander, wander)) for at in place)
                    yield (
                        "move_token",
                        {"map": on, "character": each.id, "snap": False, **dict(zip("xy", point, strict=True))},
                    )


USUAL, MORE_ROOMS, MORE_DETAIL = Dungeon(8, 3, 9), Dungeon(24, 4, 7), Dungeon(8, 12, 25)


async def furnished(servers: list[Server], dungeon: Dungeon, picture: bytes) -> Table:
    campaign = campaigns.table_of_six()
    campaigns.arrange(campaign, lambda table: campaigns.copy_of(table, table.party[0], name="Sixth"))
    await upload(Table(servers, campaign), picture)
    table, lamps = snapshots.current(campaign), dungeon.centres()[: 2 * LIGHTS : 2]
    lights = [{"x": round(x) + 9, "y": round(y) - 20, "radius": 30} for x, y in lamps]
    layout = {"segments": list(dungeon.segments()), "lights": lights, "sight": True, "dark": True}
    fields = {
        "scene": table.scene_id,
        "image": map_of(table).image.model_dump(),
        "grid": {"shape": "square", "cell": CELL},
    }
    campaigns.do(campaign, "set_map", **fields, layout=layout, covered=False)
    on, (x, y) = map_of(snapshots.current(campaign)).id, map(round, dungeon.centres()[0])
    campaigns.do(campaign, "place_tokens", map=on, characters=[each.id for each in table.party], x=0, y=0)
    for place, each in enumerate(table.party):
        campaigns.do(campaign, "move_token", map=on, character=each.id, x=x + place, y=y, snap=False)
    campaigns.do(campaign, "set_senses", character=table.party[0].id, light=30)
    campaigns.do(campaign, "set_senses", character=table.party[1].id, darksight=60)
    return await Table(servers, campaign).connect()


def sender_of(table: Table, fields: dict[str, Any]) -> int:
    """A character's own player, or for a door the GM."""
    seat = next((each.seat for each in table.party if each.id == fields.get("character")), table.seats[0].seat.id)
    return [each.seat.id for each in table.seats].index(seat)


async def step_times(table: Table, dungeon: Dungeon) -> dict[str, float]:
    times: dict[str, list[float]] = {"move_token": [], "set_door": []}
    for name, fields in islice(dungeon.walk(table.campaign), STEPS):
        times[name].append(await table.command(sender_of(table, fields), name, fields))
        await asyncio.sleep(0.002)
    await table.close()
    medians = {"move_ms": statistics.median(times["move_token"]), "door_ms": statistics.median(times["set_door"])}
    return {"segments": len(list(dungeon.segments()))} | {name: round(each, 2) for name, each in medians.items()}


async def commands(servers: list[Server]) -> dict[str, object]:
    plain = await Table(servers, campaigns.table_of_six(with_map=True)).connect()
    figures: dict[str, object] = {"plain_move_ms": (await load.latency(plain, actions.move))["p50_ms"]}
    await plain.close()
    picture = noise(16)
    for name, dungeon in (("usual", USUAL), ("ten_times_the_rooms", MORE_ROOMS), ("ten_times_the_detail", MORE_DETAIL)):
        figures[name] = await step_times(await furnished(servers, dungeon, picture), dungeon)
    return figures


# Milliseconds from sending a command until the frame after its last tile is decoded, or null if it changes no tile.
UNTIL_SHOWN = """async ([name, fields, module]) => {
    const { issue } = await import(`${module}/commands.js`);
    const { bus } = await import(`${module}/socket.js`);
    const tiles = () => [...document.querySelectorAll("main .map-tile")];
    const before = new Set(tiles().map((tile) => tile.src));
    const start = performance.now();
    await new Promise((answered) => { bus.on("answered", answered); issue(name, fields); });
    const changed = tiles().filter((tile) => !before.has(tile.src));
    await Promise.all(changed.map((tile) => tile.decode()));
    await new Promise(requestAnimationFrame);
    return changed.length ? performance.now() - start : null;
}"""


def on_screen(servers: list[Server]) -> dict[str, float]:
    """One player's browser sends the moves of their own character, who leads."""

    async def prepare() -> Table:
        table = await furnished(servers, USUAL, noise(16))
        await table.close()
        return table

    table, times = asyncio.run(prepare()), []
    seat = table.seats[sender_of(table, {"character": table.party[1].id})]
    walk = [
        step
        for step in islice(USUAL.walk(table.campaign), STEPS)
        if step[1].get("character") in (None, table.party[1].id)
    ]
    with launched_chromium() as chromium:
        page = chromium.new_page(viewport={"width": LAPTOP[0], "height": LAPTOP[1]})
        page.context.add_cookies(
            [dict(zip(("name", "value"), seat.cookie.split("="), strict=True), url=servers[0].url)]
        )
        page.goto(servers[0].url + seat.path)
        connected(page).wait_for_selector(".map-tile")
        module = page.evaluate("document.querySelector('script[src*=\"js/maps/\"]').src").split("js/maps/")[0]
        for name, fields in walk:
            times.append(page.evaluate(UNTIL_SHOWN, [name, fields, module + "js/table"]))
            page.wait_for_timeout(250)
    return summary([each for each in times if each])


async def explore(table: Table, http: httpx.AsyncClient, start: float, delays: list[float]) -> None:
    """The character with darksight leads, and after each step a player fetches the tile that it is on."""
    chance, lead = random.Random(table.campaign), table.party[1].id
    walk = (step for step in USUAL.walk(table.campaign) if step[1].get("character") in (None, lead))
    async with http:
        for beat, (name, fields) in zip(range(BEATS), walk, strict=False):
            await asyncio.sleep(start + EVERY * (beat + chance.random()) - time.perf_counter())
            await table.command(sender_of(table, fields), name, fields)
            asked, (left, top) = time.perf_counter(), (fields[axis] // SIDE * SIDE for axis in "xy")
            (await http.get(f"maps/{fields['map']}/tiles/{left}/{top}/{chance.choice((1, 2, 4))}")).raise_for_status()
            delays.append((time.perf_counter() - asked) * 1000)


async def many_tables(servers: list[Server]) -> dict[str, object]:
    picture, delays, waits = noise(16), list[float](), []
    tables = [await furnished(servers, USUAL._replace(seed=seed), picture) for seed in range(TABLES)]
    quiet = await Table(servers, campaigns.table_of_six()).connect()
    browsers, start = {table: table.seats[1].browser() for table in tables}, time.perf_counter()
    playing = asyncio.gather(*(explore(table, http, start, delays) for table, http in browsers.items()))
    while not playing.done():
        waits.append(await quiet.command(1, "say", {"text": "Hello"}))
        await asyncio.sleep(0.02)
    await playing
    await asyncio.gather(*(table.close() for table in (*tables, quiet)))
    tiles = statistics.quantiles(delays, n=100)
    figures = {"tile_p50_ms": round(tiles[49], 1), "tile_p95_ms": round(tiles[94], 1)}
    return figures | {"neighbour": summary(waits), "peak_megabytes": round(servers[0].peak_megabytes)}


def run(data: Path) -> dict[str, object]:
    """`BENCH_PARTS="commands screen tables"` chooses among them."""
    chosen, figures = os.environ.get("BENCH_PARTS", "commands screen tables").split(), dict[str, object]()
    for part in chosen:
        with serving(data) as servers:
            if part == "commands":
                figures |= asyncio.run(commands(servers))
            else:
                figures[part] = on_screen(servers) if part == "screen" else asyncio.run(many_tables(servers))
    return figures
