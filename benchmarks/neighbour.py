"""A quiet table's waits, while a seat or a GM elsewhere sends the costliest things that the limits allow.

With `--postgres`, there are two processes, and a player of the noisy table chats on the second.
`BENCH_NOISES="posts odds"` chooses among them.
"""

import asyncio
import os
import statistics
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from django.conf import settings

from rules.engine import Draft
from rules.library.marks import KeptCondition
from rules.maps.measuring import map_of
from tests.services.server import Server
from vtt.lobby.founding import found_sample
from vtt.table import snapshots

from . import campaigns
from .rig import serving
from .seats import Player, Table
from .wide import noise

SECONDS, PAUSE = 5, 0.02
LONG_POST = "The river *runs* on, [[d20]] times. " * 40 + "*Far* away it meets the sea, at long last. " * 400
Noise = Callable[[Player, int], Awaitable[object]]  # one round of it, given the GM and the round's number


def crowded() -> int:
    campaign = campaigns.table_of_six(with_map=True)
    campaigns.fill_seats(campaign, 100)
    campaigns.horde(campaign, 390)
    return campaign


def talkative() -> int:
    campaign = campaigns.table_of_six()
    campaigns.grow(campaign, entries=5_000, characters=20, scenes=10)
    for number in range(40):
        campaigns.do(campaign, "say", text=f"{number} {LONG_POST}")
    return campaign


def dazed() -> int:
    def daze(table: Draft) -> None:
        for each in table.before.cast:
            for number in range(20):
                KeptCondition(label=f"Dazed {number}", seconds_left=60 + number).give(table, each)

    campaign = campaigns.table_of_six(with_map=True)
    campaigns.horde(campaign, 480)
    campaigns.arrange(campaign, daze)
    return campaign


def bleeding() -> int:
    campaign = found_sample("fallout_equestria", "GM", None)
    for _ in range(20):
        campaigns.do(campaign, "add_npc", name="Mob", count=10, important=True, preset="brute")
    for each in snapshots.current(campaign).cast:
        if each.name.startswith("Mob"):
            campaigns.do(campaign, "afflict", characters=[each.id], affliction="bleeding", rate=1)
    return campaign


async def at_once(gm: Player, type: str, name: str, many: list[dict[str, object]]) -> None:
    for place, fields in enumerate(many):
        key = f"form-{place}" if type == "preview" else f"{time.time_ns()}-{place}"
        await gm.send(type=type, key=key, name=name, fields=fields)
    for _ in many:
        if "refusal" in (reply := (await gm.until("reply"))["reply"]):
            raise SystemExit(f"{name} was refused: {reply}")


async def posts(gm: Player, turn: int) -> None:
    await at_once(gm, "command", "say", [{"text": f"{turn} {n} {LONG_POST}"} for n in range(20)])


async def previews(gm: Player, turn: int) -> None:
    await at_once(gm, "preview", "say", [{"text": f"/me {turn} {n} {LONG_POST}"} for n in range(40)])
    await gm.ask("command", "rename_seat", name=f"GM {turn}")


async def odds(gm: Player, turn: int) -> None:
    pony = snapshots.current(gm.campaign).party[0].id
    forms = [{"character": pony, "formula": f"d2500>={n + 1}" + "+1" * 140, "target": turn} for n in range(40)]
    await at_once(gm, "preview", "make_roll", forms)


async def skip_and_retcon(gm: Player, turn: int) -> None:
    await gm.ask("command", "skip_time", days=1)
    skip = campaigns.latest_action(gm.campaign)
    await gm.ask("command", "retcon", entry=skip)


async def call_everyone(gm: Player, turn: int) -> None:
    table = snapshots.current(gm.campaign)
    await gm.ask("command", "call_check", characters=[each.id for each in table.party[:50]], basis=["body"])
    fog = {"map": map_of(table).id, "covered": turn % 2 == 0, "shape": "box", "points": [(0, 0), (4_000, 3_000)]}
    await gm.ask("command", "paint_fog", **fog)


async def reconnects(gm: Player, turn: int) -> None:
    await gm.send(type="hello", seq=snapshots.latest_seq(gm.campaign) - 150, role="gm", build=settings.BUILD)
    await gm.text_with("welcome")


def fetches(*addresses: str, times: int) -> Noise:
    async def fetch(gm: Player, turn: int) -> None:
        async with gm.browser() as http:
            for answer in await asyncio.gather(*(http.get(each) for each in addresses * times)):
                answer.raise_for_status()

    return fetch


def uploads(address: Callable[[Player], str], name: str, content: Callable[[int], bytes | str]) -> Noise:
    async def upload(gm: Player, turn: int) -> None:
        async with gm.browser() as http:
            file = name, await asyncio.to_thread(content, turn)
            (await http.post(address(gm), files={"file": file}, data={"confirm": "add"})).raise_for_status()

    return upload


def spreadsheet(turn: int) -> str:
    return "Name,Note\n" + "".join(f"Lantern {number},{turn} {'Bright. ' * 30}\n" for number in range(2_000))


def map_address(gm: Player) -> str:
    return f"maps/upload/{snapshots.current(gm.campaign).scene_id}"


NOISES: dict[str, tuple[Callable[[], int], Noise]] = {
    "posts": (campaigns.table_of_six, posts),
    "previews": (campaigns.table_of_six, previews),
    "odds": (lambda: found_sample("freeform", "GM", None), odds),
    "skip_9600_effects": (dazed, skip_and_retcon),
    "skip_200_bleeding": (bleeding, skip_and_retcon),
    "call_at_100_seats": (crowded, call_everyone),
    "reconnects": (talkative, reconnects),
    "pages": (crowded, fetches("", "log", times=10)),
    "reading": (talkative, fetches("log", "threads/0", "search?q=river", times=10)),
    "downloads": (talkative, fetches("export.zip", "transcript.html", times=2)),
    "library": (campaigns.table_of_six, uploads(lambda gm: "library/upload", "tools.csv", spreadsheet)),
    "maps": (campaigns.table_of_six, uploads(map_address, "map.jpg", lambda turn: noise(16))),
}


async def discard_frames(seat: Player) -> None:
    async for _ in seat.socket:
        pass


async def chatter(seat: Player) -> None:
    for number in count():
        await seat.send(type="command", key=f"chat-{number}", name="say", fields={"text": "Hello"})
        await asyncio.sleep(0.3)


async def waits_during(servers: list[Server], quiet: Table, campaign: int, make_noise: Noise) -> list[float]:
    table, waits = snapshots.current(campaign), []
    gm, *others = seats = [Player(servers[0 if seat.role == "gm" else -1], campaign, seat) for seat in table.seats]

    async def be_noisy() -> None:
        for seat in seats:
            await seat.connect(table.seq)
        background = [asyncio.create_task(job) for job in (*map(discard_frames, others), chatter(others[0]))]
        until = time.perf_counter() + SECONDS
        for turn in count():
            await make_noise(gm, turn)
            if time.perf_counter() > until:
                break
        for task in background:
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task
        for seat in seats:
            seat.socket.transport.abort()

    # The noise has a thread and an event loop of its own, so that reading its frames does not hold up the clock.
    noisy = asyncio.create_task(asyncio.to_thread(asyncio.run, be_noisy()))
    while not noisy.done():
        waits.append(await quiet.command(1, "say", {"text": "Hello"}))
        await asyncio.sleep(PAUSE)
    await noisy
    return waits


def summary(waits: list[float]) -> dict[str, float]:
    percentiles = statistics.quantiles(waits, n=100, method="inclusive")
    return {"p50_ms": round(percentiles[49], 1), "p99_ms": round(percentiles[98], 1), "worst_ms": round(max(waits), 1)}


async def measure(servers: list[Server], noisy: dict[str, int]) -> dict[str, object]:
    quiet = await Table(servers[:1], campaigns.table_of_six()).connect()
    await quiet.command(1, "say", {"text": "Hello"})
    waits = {name: await waits_during(servers, quiet, campaign, NOISES[name][1]) for name, campaign in noisy.items()}
    await quiet.close()
    return summary([wait for each in waits.values() for wait in each]) | {name: summary(waits[name]) for name in waits}


def run(data: Path) -> dict[str, object]:
    chosen = os.environ.get("BENCH_NOISES", "").split() or NOISES
    sys.setswitchinterval(0.0005)
    noisy = {name: make() for name, (make, _) in NOISES.items() if name in chosen}
    with serving(data, 2 if settings.REDIS_URL else 1) as servers:
        return asyncio.run(measure(servers, noisy))
