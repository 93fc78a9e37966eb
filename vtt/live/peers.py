"""Word between server processes. It may be lost or repeated: it only says where to look in the database."""

import asyncio
import logging
import secrets
import time
from collections import deque
from collections.abc import Callable, Collection, Mapping
from typing import Any

from channels.layers import get_channel_layer
from django.conf import settings

from .worker import SentGesture

logger = logging.getLogger(__name__)

GROUP = "paddock"
PRESENCE_LASTS = 10  # seconds without word, after which a process is taken for dead
RETRY_SECONDS = 1


class Peers:
    def __init__(
        self, on_news: Callable[[Collection[int], Collection[int]], None], on_gesture: Callable[[SentGesture], None]
    ) -> None:
        """`on_news` gets the campaigns that were changed, and those whose presence was."""
        layer = get_channel_layer()
        assert layer
        self._layer, self._on_news, self._on_gesture = layer, on_news, on_gesture
        self._name, self._in_touch = secrets.token_hex(8), True
        self._gestures: deque[SentGesture] = deque(maxlen=1_000)
        self._committed: set[int] = set()
        self._online: dict[int, list[int]] = {}
        self._news = asyncio.Event()
        self._theirs: dict[int, dict[str, tuple[float, list[int]]]] = {}

    def announce(
        self,
        committed: Collection[int] = (),
        online: Mapping[int, list[int]] = {},
        gestures: Collection[SentGesture] = (),
    ) -> None:
        self._gestures.extend(gestures)
        self._committed.update(committed)
        self._online.update(online)
        self._news.set()

    def online(self, campaign: int) -> set[int]:
        return {seat for _, seats in self._theirs.get(campaign, {}).values() for seat in seats}

    def forget_the_silent(self) -> None:
        stale = time.monotonic() - PRESENCE_LASTS
        old, self._theirs = self._theirs, {}
        for campaign, processes in old.items():
            if alive := {name: word for name, word in processes.items() if word[0] > stale}:
                self._theirs[campaign] = alive
        self._on_news((), [campaign for campaign in old if old[campaign] != self._theirs.get(campaign)])

    async def keep_in_touch(self) -> None:
        if settings.REDIS_URL:  # The in-memory layer leads to no other process.
            await asyncio.gather(self._speak(), self._listen())

    async def _speak(self) -> None:
        """News gathers while one message is under way, so a slow Redis never holds up a table."""
        while await self._news.wait():
            self._news.clear()
            news: dict[str, object] = {
                "from": self._name,
                "committed": list(self._committed),
                "online": list(self._online.items()),
            }
            news["gestures"] = [list(each) for each in self._gestures]
            self._committed, self._online = set(), {}
            self._gestures.clear()
            try:
                await self._layer.group_send(GROUP, {"type": "news", **news})
            except Exception as error:
                await self._wait_out(error)

    async def _listen(self) -> None:
        """A process hears its own news every few seconds, so silence means that the subscription is lost."""
        while True:
            try:
                await self._layer.flush()  # A failed try leaves its channel behind.
                channel = await self._layer.new_channel()
                await self._layer.group_add(GROUP, channel)
                while True:
                    async with asyncio.timeout(PRESENCE_LASTS):
                        self._hear(await self._layer.receive(channel))
            except Exception as error:
                await self._wait_out(error)

    async def _wait_out(self, error: Exception) -> None:
        if self._in_touch:
            logger.warning("Redis is out of reach, so other processes' news comes by polling: %r", error)
        self._in_touch = False
        await asyncio.sleep(RETRY_SECONDS)

    def _hear(self, news: dict[str, Any]) -> None:
        if not self._in_touch:
            logger.warning("Redis is back")
        self._in_touch = True
        if news["from"] == self._name:
            return
        for gestured in news["gestures"]:
            self._on_gesture(SentGesture(*gestured))
        for campaign, seats in news["online"]:
            self._theirs.setdefault(campaign, {})[news["from"]] = time.monotonic(), seats
        self._on_news(news["committed"], [campaign for campaign, _ in news["online"]])
