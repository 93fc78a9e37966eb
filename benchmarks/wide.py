"""Everything else that a user waits for, at the usual size and at ten times that."""

import asyncio
import os
from io import BytesIO
from itertools import count
from pathlib import Path

from django.contrib.auth.models import User
from PIL import Image

from rules.maps.measuring import map_of
from tests.services.server import Server
from vtt.table import snapshots

from . import campaigns
from .load import median_ms, tenfold
from .rig import serving
from .seats import Table

USUAL = {"entries": 2_000, "characters": 20, "scenes": 10}
MEGAPIXELS, DAYS, TOOLS = 1.6, 36, 200
PAGES = ("", "stream", "log", "threads", "search?q=quince", "unread", "transcript.html", "export.zip")


def noise(megapixels: float) -> bytes:
    side, file = round((megapixels * 1e6) ** 0.5), BytesIO()
    Image.frombytes("RGB", (side // 8, side // 8), os.urandom((side // 8) ** 2 * 3)).resize((side, side)).save(
        file, "jpeg"
    )
    return file.getvalue()


async def at_size(server: Server, campaign: int, times: int) -> dict[str, float]:
    table, figures, keys = await Table([server], campaign).connect(), {}, count()
    gm, player = table.seats[:2]

    async with gm.browser() as http:

        async def fetch(method: str, address: str, **more: object) -> None:
            (await http.request(method, address, **more)).raise_for_status()

        while (await http.get("threads")).status_code == 202:  # still being indexed
            await asyncio.sleep(1)
        for address in (server.url, *PAGES):
            name = "home" if address == server.url else address.partition("?")[0] or "table"
            figures[name] = await median_ms(lambda address=address: fetch("GET", address), 3)
        tools = "Name,Kind\n" + "".join(f"Lantern {number},item\n" for number in range(TOOLS * times))
        figures["library"] = await median_ms(
            lambda: fetch("POST", "library/upload", files={"file": ("tools.csv", tools)}, data={"confirm": "add"}), 1
        )
        upload = {"file": ("map.jpg", noise(MEGAPIXELS * times))}
        figures["upload"] = await median_ms(
            lambda: fetch("POST", f"maps/upload/{table.snapshot.scene_id}", files=upload), 3
        )

    on, claim = map_of(snapshots.current(campaign)), {"attributes": ["body"]}
    figures["fog"] = await median_ms(
        lambda: gm.ask(
            "command",
            "paint_fog",
            map=on.id,
            covered=next(keys) % 2 == 0,
            shape="box",
            points=[(0, 0), (on.width, on.height // 2)],
        )
    )
    figures["odds"] = await median_ms(
        lambda: player.ask("preview", "state_task", character=table.party[0].id, claim=claim, against=next(keys))
    )
    figures["skip"] = await median_ms(lambda: gm.ask("command", "skip_time", days=DAYS * times))
    await table.close()
    archive = server.data_dir.parent / f"{campaign}.zip"
    server.run("export", str(campaign), str(archive))
    figures["import"] = await median_ms(lambda: asyncio.to_thread(server.run, "import", str(archive)), 1)
    server.kill()
    figures["start"] = await median_ms(lambda: asyncio.to_thread(server.start), 1)
    return figures


def run(data: Path) -> dict[str, object]:
    User.objects.get_or_create(username="host", is_superuser=True)
    figures = []
    for times in (1, 10):
        campaign = campaigns.table_of_six()
        campaigns.grow(campaign, **{name: size * times for name, size in USUAL.items()})
        with serving(data) as (server,):
            figures.append(asyncio.run(at_size(server, campaign, times)))
    return tenfold(*figures)
