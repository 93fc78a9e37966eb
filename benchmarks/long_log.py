"""How much slower reading is in a long campaign than in a new one: `python -m benchmarks.long_log [--postgres]`.

Both are on one real server, and requests to them take turns. The new campaign holds a page or two of everything.
"""

import argparse
import os
import random
import statistics
import tempfile
import time
from contextlib import ExitStack
from itertools import accumulate
from pathlib import Path

import django
import httpx

from tests.services.postgres import Postgres
from tests.services.server import Server

NEW, ROUNDS = 150, 31
PAGES = {
    "table page": "",
    "log": "log",
    "log: story": "log?topic=story",
    "log: rolls": "log?topic=rolls",
    "log: whispers, all old": "log?topic=whispers",
    "search: common word": "search?q=the",
    "search: common prefix": "search?q=lantern",
    "search: rare word": "search?q=basilisk",
    "search: absent word": "search?q=unwritten",
    "search: common words, never together": "search?q=heads+tails",
    "oldest scene's thread": "threads/{oldest}",
    "unread": "unread",
    "list of threads": "threads",
}


def campaign_of(length: int) -> tuple[str, str, int]:
    """Gives a player's seat link and table address, and the oldest scene."""
    from django.db import connection, transaction
    from django.utils import timezone

    from rules.common.chat import Rolled, Said
    from rules.dice import roll
    from rules.engine import EVERYONE, Audience, Entry, Scene, Telling
    from vtt.campaigns.links import seat_path
    from vtt.campaigns.models import Campaign
    from vtt.table import snapshots, store
    from vtt.table.founding import found_sample

    campaign, chance = found_sample("roleplaying_is_magic", "GM", None), random.Random(1)
    table = snapshots.current(campaign)
    reader, writer, third = table.players
    words = ["the", "lantern", "lanterns", *("".join(chance.choices("etaoinshrdlu", k=6)) for _ in range(20_000))]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    rolled = Rolled(speaker=writer.who, roll=roll("d20+2", lambda _: 9))
    with transaction.atomic(), connection.cursor() as cursor:
        for place in range(length):
            scene = 10**12 + place // 500
            if not place % 500:
                store.save(cursor, campaign, Scene(id=scene, title=f"Scene {place // 500}", status="archived"))
            text = [*chance.choices(words, cum_weights=weights, k=25), chance.choice(["heads", "tails"])]
            text += ["basilisk"] * (place == 2)
            said = Said(author=writer.who, speaker=writer.who, manner="in_character", parts=(" ".join(text),))
            telling = Telling(audience=EVERYONE, event=said if place % 3 else rolled)
            if place % 3 == 1 and (place < NEW or place % 10 == 1):
                to = reader if place < NEW else third
                telling = Telling(audience=Audience(seats=(writer.id, to.id)), event=said.but(whispered_to=to.name))
            entry = Entry(id=table.seq + 1 + place, at=timezone.now(), seat=writer.id, scene=scene, tellings=(telling,))
            store.save(cursor, campaign, entry)
        Campaign.objects.filter(pk=campaign).update(seq=table.seq + length)
    return seat_path(campaign, reader), f"/t/{campaign}/{reader.id}/", 10**12


def take_seat(client: httpx.Client, link: str) -> None:
    client.get(link)
    client.post(link, data={"csrfmiddlewaretoken": client.cookies["csrftoken"]})


def milliseconds(client: httpx.Client, address: str) -> float:
    start = time.perf_counter()
    status = client.get(address).status_code
    assert status == 200, f"{address} gave {status}"
    return (time.perf_counter() - start) * 1000


def measure(server: Server, length: int) -> None:
    campaigns = [campaign_of(NEW), campaign_of(length)]
    server.start()
    started = time.monotonic()
    with httpx.Client(base_url=server.url, timeout=60, trust_env=False) as client:
        for link, path, _ in campaigns:
            take_seat(client, link)
            while client.get(f"{path}threads").status_code == 202:
                time.sleep(5)
        print(f"Indexed {length:,} entries in {time.monotonic() - started:.0f} s. Medians of {ROUNDS}:")
        print(f"{'':40}{'new':>8}{'long':>11}{'ratio':>9}")
        for name, page in PAGES.items():
            addresses = [path + page.format(oldest=oldest) for _, path, oldest in campaigns]
            rounds = [[milliseconds(client, address) for address in addresses] for _ in range(ROUNDS)]
            new, long = map(statistics.median, zip(*rounds, strict=True))
            print(f"{name:40}{new:8.1f} ms{long:8.1f} ms{long / new:6.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--entries", type=int, default=100_000)
    options = parser.parse_args()
    with ExitStack() as stack:
        data = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "data"
        os.environ.update(PADDOCK_DATA_DIR=str(data), DJANGO_SETTINGS_MODULE="vtt.settings")
        os.environ.update(DATABASE_URL="", REDIS_URL="", DJANGO_ALLOW_ASYNC_UNSAFE="1")
        if options.postgres:
            cluster = Postgres().start()
            stack.callback(cluster.remove)
            os.environ["DATABASE_URL"] = cluster.new_database()
        server = Server(data)
        stack.callback(server.kill)
        server.run("clearsessions")  # Any command migrates first.
        django.setup()
        measure(server, options.entries)


if __name__ == "__main__":
    main()
