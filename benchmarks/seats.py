"""Seats that speak to the server as the page's scripts do, and check that every result reaches every one."""

import asyncio
import json
import time
from collections.abc import Sequence
from itertools import count
from typing import Any

import httpx
import lxml.html
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from websockets.asyncio.client import ClientConnection, connect

from rules.engine import Seat, Viewer
from tests.services.server import Server
from vtt.campaigns.credentials import hold
from vtt.live.panels import Panels, RenderKey
from vtt.table import snapshots

KEYS = count()


def cookie_for(campaign: int, seat: Seat) -> str:
    session = SessionStore()
    hold(session, campaign, seat)
    session.create()
    return f"{settings.SESSION_COOKIE_NAME}={session.session_key}"


class Player:
    socket: ClientConnection

    def __init__(self, server: Server, campaign: int, seat: Seat) -> None:
        self.server, self.campaign, self.seat, self.cookie = server, campaign, seat, cookie_for(campaign, seat)
        self.path = f"/t/{campaign}/{seat.id}/"

    async def connect(self, seq: int) -> None:
        address = f"{self.server.url.replace('http', 'ws')}{self.path}socket"
        headers = {"Cookie": self.cookie, "Origin": self.server.url}
        self.socket = await connect(
            address,
            additional_headers=headers,
            proxy=None,
            max_size=None,
            max_queue=None,
            open_timeout=120,
            ping_interval=None,
        )
        await self.send(type="hello", seq=seq, role=self.seat.role, build=settings.BUILD)
        await self.until("welcome")

    async def watch_previews(self, panels: Panels) -> None:
        """A page keeps the odds under its forms live, which is part of what a command costs."""
        render_key = RenderKey(Viewer.at(panels.table, self.seat), self.server.url, self.seat.id)
        stage = lxml.html.fromstring(panels.whole("table/stage", render_key, {}))
        for place, form in enumerate(stage.xpath("//form[@data-preview]")):
            fields = {
                each.name: each.value for each in form.xpath(".//input[@type='hidden']") if each.name.isidentifier()
            }
            await self.send(type="preview", key=f"form-{place}", name=form.get("data-command"), fields=fields)
            await self.until("reply")

    async def send(self, **message: object) -> None:
        await self.socket.send(json.dumps(message))

    async def ask(self, type: str, name: str, /, **fields: object) -> None:
        await self.send(type=type, key=f"{time.time_ns()}-{next(KEYS)}", name=name, fields=fields)
        if "refusal" in (reply := (await self.until("reply"))["reply"]):
            raise SystemExit(f"{name} was refused: {reply}")

    def browser(self) -> httpx.AsyncClient:
        token = "x" * 32
        headers = {"Cookie": f"{self.cookie}; csrftoken={token}", "X-CSRFToken": token}
        return httpx.AsyncClient(base_url=self.server.url + self.path, headers=headers, trust_env=False, timeout=300)

    async def text_with(self, part: str) -> str:
        while f'"{part}":' not in (text := await self.socket.recv()):  # Quotes in a frame's HTML are escaped.
            if '"retry":' in text:
                raise SystemExit(f"The server could not save a command:\n{self.server.output}")
        return text

    async def until(self, part: str) -> dict[str, Any]:
        return json.loads(await self.text_with(part))


class Table:
    def __init__(self, servers: Sequence[Server], campaign: int) -> None:
        self.campaign, self.snapshot = campaign, snapshots.current(campaign)
        self.seq, self.party = self.snapshot.seq, self.snapshot.party
        self.seats = [
            Player(servers[place % len(servers)], campaign, seat) for place, seat in enumerate(self.snapshot.seats)
        ]
        self.turn = 0

    async def connect(self) -> "Table":
        panels = Panels(self.campaign, self.snapshot)
        for seat in self.seats:
            await seat.connect(self.seq)
            await seat.watch_previews(panels)
        return self

    async def command(self, sender: int, name: str, fields: dict[str, Any]) -> float:
        """Milliseconds from sending until the last seat has the result."""
        start = time.perf_counter()
        await self.seats[sender].send(type="command", key=f"{time.time_ns()}-{next(KEYS)}", name=name, fields=fields)
        texts = [await seat.text_with("seq") for place, seat in enumerate(self.seats) if place != sender]
        texts.append(await self.seats[sender].text_with("reply"))  # The sender is answered last.
        taken = (time.perf_counter() - start) * 1000
        frames = [json.loads(text) for text in texts]
        self.seq += 1
        self.turn += 1
        if any(frame["seq"] != self.seq or frame.keys().isdisjoint({"panels", "entries"}) for frame in frames):
            raise SystemExit(f"A seat missed the result of {name}: {frames}")
        return taken

    async def close(self) -> None:
        await asyncio.gather(*(seat.socket.close() for seat in self.seats))
