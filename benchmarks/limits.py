"""Chat, harm and a move at a table filled to each of the campaign's limits, over the same at a tenth of it."""

import asyncio
import statistics
import time
from collections.abc import Callable
from pathlib import Path

from rules.common.scenes import add_scene
from rules.engine import Character, Draft, Scene, Tool
from rules.library.listing import Listing
from rules.library.marks import KeptCondition
from rules.library.tools import ListedTool
from rules.maps.entities import Drawing
from rules.maps.measuring import map_of
from rules.story.notes import PrivateNote
from rules.story.pages import Page
from rules.videocall.safety import Boundary
from tests.services.server import Server
from vtt.table import snapshots

from . import actions, campaigns
from .rig import serving
from .seats import Table

ROUNDS = 60
Fill = Callable[[int, int], object]


def rows(add: Callable[[Draft, int], object]) -> Fill:
    return lambda campaign, size: campaigns.arrange(campaign, lambda table: [add(table, n) for n in range(size)])


def for_each_character(add: Callable[[Draft, Character, int], object]) -> Fill:
    return rows(lambda table, number: [add(table, each, number) for each in table.before.party])


def spare_tool(table: Draft, owner: Character, number: int) -> None:
    model = table.before.tools(table.before.party[0])[0]
    table.add(Tool, owner=owner.id, name=f"Rope {number}", kind=model.kind, properties=model.properties)


def retired(table: Draft, number: int) -> None:
    campaigns.copy_of(table, table.before.party[0], name=f"Old {number}", npc=True, seat=None, retired=True)


def npcs_in_other_scenes(campaign: int, scenes: int) -> None:
    def populate(table: Draft) -> None:
        model, scene = table.before.party[0], add_scene(table, "Camp").id
        for number in range(500):
            campaigns.copy_of(table, model, name=f"Extra {number}", npc=True, seat=None, scene=scene)

    for _ in range(scenes):
        campaigns.arrange(campaign, populate)


def open_prompts(campaign: int, size: int) -> None:
    npc = campaigns.horde(campaign, 1)
    for _ in range(size):
        campaigns.do(campaign, "call_check", characters=npc, basis=["body"])


def drawing(table: Draft, number: int) -> None:
    lines = [[(number, 10 * point) for point in range(200)]] * 10
    table.add(Drawing, map=map_of(table).id, seat=table.seats[0].id, by_gm=True, colour=0, lines=lines)


# Each is a little under its limit where the sample already has some.
LIMITS: dict[str, tuple[int, Fill]] = {
    "seats": (100, campaigns.fill_seats),
    "characters": (490, campaigns.horde),
    "retired": (500, rows(retired)),
    "full_scenes": (20, npcs_in_other_scenes),
    "scenes": (1_990, rows(lambda table, n: table.add(Scene, title=f"Scene {n}", position=n))),
    "tools": (490, for_each_character(spare_tool)),
    "tracks": (490, for_each_character(lambda table, pony, n: table.fit_track(pony, f"t{n}", f"Track {n}", 9))),
    "conditions": (
        20,
        for_each_character(lambda table, pony, n: KeptCondition(label=f"Dazed {n}", seconds_left=60).give(table, pony)),
    ),
    "prompts": (190, open_prompts),
    "pages": (990, rows(lambda table, n: table.add(Page, kind="handout", title=f"Page {n}", author=table.seats[0].id))),
    "notes": (200, rows(lambda table, n: table.add(PrivateNote, seat=table.seats[1].id, title=f"Note {n}"))),
    "lines_and_veils": (100, rows(lambda table, n: table.add(Boundary, kind="line", text=f"Line {n}"))),
    "listings": (2_000, rows(lambda table, n: table.add(Listing, name=f"Lamp {n}", content=ListedTool(kind="item")))),
    "drawings": (200, rows(drawing)),
}


async def chat(table: Table) -> float:
    return await table.command(1, "say", {"text": f"Hello {table.turn}"})


async def ratios(server: Server, tenth: int, full: int) -> dict[str, object]:
    tables = [await Table([server], campaign).connect() for campaign in (tenth, full)]
    figures: dict[str, object] = {}
    for action in (chat, actions.harm, actions.move):
        times: list[list[float]] = [[], []]
        for table in tables:
            table.party, table.turn = table.party[:5], 0
        for _ in range(ROUNDS):
            for taken, table in zip(times, tables, strict=True):
                taken.append(await action(table))
                time.sleep(0.002)
        small, large = map(statistics.median, times)
        figures |= {f"{action.__name__}_ms": round(large, 2), f"{action.__name__}_ratio": round(large / small, 1)}
    for table in tables:
        await table.close()
    return figures


def filled(fill: Fill, size: int) -> int:
    campaign = campaigns.table_of_six(with_map=True)
    fill(campaign, size)
    snapshots.current(campaign)
    return campaign


def run(data: Path) -> dict[str, object]:
    made = {name: (filled(fill, limit // 10), filled(fill, limit)) for name, (limit, fill) in LIMITS.items()}
    with serving(data) as (server,):
        return {name: asyncio.run(ratios(server, *pair)) for name, pair in made.items()}
