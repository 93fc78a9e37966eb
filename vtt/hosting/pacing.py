"""Costly requests are counted and queued here, before each takes a thread and a database connection."""

import asyncio
import re
from typing import Any, NamedTuple

from django.conf import settings

from vtt.hosting.allowance import allowance_of
from vtt.hosting.scopes import Application, Scope


class Ration(NamedTuple):
    what: str
    method: str
    path: re.Pattern[str]  # Its group names the table, so that many tables behind one router do not share a ration.
    a_minute: int


_TABLE = r"/t/0*(\d+)/\d+/"
RATIONS = [
    Ration("attempts to join", "POST", re.compile(r"/join/([^/]{1,200})"), 60),
    Ration("uploads", "POST", re.compile(rf"(?:{_TABLE})?.*/upload(?:/\d+)?"), 60),
    Ration("searches", "GET", re.compile(rf"{_TABLE}search"), 120),
    Ration("downloads", "GET", re.compile(rf"{_TABLE}(?:export\.zip|.*transcript\.\w+)"), 30),
]
TABLE_PAGE = re.compile(_TABLE)
MOST_PAGES_AT_ONCE = 4


class Paced:
    def __init__(self, application: Application) -> None:
        self.application = application
        self._drawing = asyncio.Semaphore(MOST_PAGES_AT_ONCE)

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        if settings.RATE_LIMIT and (ration := _used_up(scope)):
            await _refuse(ration, send)
        elif TABLE_PAGE.fullmatch(scope["path"]):
            async with self._drawing:  # After an upgrade, every open page reloads at once.
                await self.application(scope, receive, send)
        else:
            await self.application(scope, receive, send)


def _used_up(scope: Scope) -> Ration | None:
    method = "GET" if scope["method"] == "HEAD" else scope["method"]
    for ration in RATIONS:
        if ration.method == method and (match := ration.path.fullmatch(scope["path"])):
            spender = ration.what, scope["client"][0], (match[1] or "")[:200]
            return None if allowance_of(spender, ration.a_minute / 60, ration.a_minute).spend() else ration
    return None


async def _refuse(ration: Ration, send: Any) -> None:
    words = f"Too many {ration.what}: the limit is {ration.a_minute} a minute. Wait a moment and try again.\n"
    headers = [(b"Content-Type", b"text/plain; charset=utf-8"), (b"Retry-After", b"10")]
    await send({"type": "http.response.start", "status": 429, "headers": headers})
    await send({"type": "http.response.body", "body": words.encode()})
