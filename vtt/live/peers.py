"""Word between server processes. It may be lost or repeated: it only says where to look in the database."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable, Collection, Mapping
from typing import Any

from channels.layers import get_channel_layer

from .house import Gestured

logger = logging.getLogger(__name__)

GROUP = "paddock"
PRESENCE_LASTS = 10  # seconds without word, after which a process is taken for dead


class Peers:
    def __init__(
        self, on_news: Callable[[Collection[int], Collection[int]], None], on_gesture: Callable[[Gestured], None]
    ) -> None:
        """`on_news` gets the campaigns that were changed, and those whose presence was."""
        layer = get_channel_layer()
        assert layer
        self._layer, self._on_news, self._channel = layer, on_news, ""
        self._on_gesture = on_gesture
        self._gestures: deque[Gestured] = deque(maxlen=1_000)
        self._committed: set[int] = set()
        self._online: dict[int, list[int]] = {}
        self._news = asyncio.Event()
        self._theirs: dict[int, dict[str, tuple[float, list[int]]]] = {}

    def announce(
        self, committed: Collection[int] = (), online: Mapping[int, list[int]] = {}, gestures: Collection[Gestured] = ()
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

    async def speak(self) -> None:
        """News gathers while one message is under way, so a slow Redis never holds up a table."""
        while await self._news.wait():
            self._news.clear()
            news: dict[str, object] = {
                "from": self._channel,
                "committed": list(self._committed),
                "online": list(self._online.items()),
            }
            news["gestures"] = [list(each) for each in self._gestures]
            self._committed, self._online = set(), {}
            self._gestures.clear()
            try:
                await self._layer.group_send(GROUP, {"type": "news", **news})
            except Exception as error:
                await _wait_out(error)

    async def listen(self) -> None:
        while True:
            try:
                self._channel = await self._layer.new_channel()
                await self._layer.group_add(GROUP, self._channel)
                while True:
                    self._hear(await self._layer.receive(self._channel))
            except Exception as error:
                await _wait_out(error)

    def _hear(self, news: dict[str, Any]) -> None:
        if news["from"] == self._channel:
            return
        for gestured in news["gestures"]:
            self._on_gesture(Gestured(*gestured))
        for campaign, seats in news["online"]:
            self._theirs.setdefault(campaign, {})[news["from"]] = time.monotonic(), seats
        self._on_news(news["committed"], [campaign for campaign, _ in news["online"]])


async def _wait_out(error: Exception) -> None:
    logger.warning("Redis is out of reach, so other processes' news comes by polling: %s", error)
    await asyncio.sleep(5)
