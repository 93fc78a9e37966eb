"""Notifications between server processes. They may be lost or repeated: they only say which campaigns to read again."""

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
PRESENCE_TIMEOUT = 10  # seconds with no message, after which a process counts as dead
RETRY_SECONDS = 1


class Peers:
    def __init__(
        self, on_change: Callable[[Collection[int], Collection[int]], None], on_gesture: Callable[[SentGesture], None]
    ) -> None:
        """`on_change` gets the campaigns that were changed, and those whose presence was."""
        layer = get_channel_layer()
        assert layer
        self._layer, self._on_change, self._on_gesture = layer, on_change, on_gesture
        self._name, self._connected = secrets.token_hex(8), True
        self._gestures: deque[SentGesture] = deque(maxlen=1_000)
        self._committed: set[int] = set()
        self._online: dict[int, list[int]] = {}
        self._pending = asyncio.Event()
        self._remote_presence: dict[int, dict[str, tuple[float, list[int]]]] = {}

    def announce(
        self,
        committed: Collection[int] = (),
        online: Mapping[int, list[int]] = {},
        gestures: Collection[SentGesture] = (),
    ) -> None:
        self._gestures.extend(gestures)
        self._committed.update(committed)
        self._online.update(online)
        self._pending.set()

    def online(self, campaign: int) -> set[int]:
        return {seat for _, seats in self._remote_presence.get(campaign, {}).values() for seat in seats}

    def expire_presence(self) -> None:
        stale = time.monotonic() - PRESENCE_TIMEOUT
        old, self._remote_presence = self._remote_presence, {}
        for campaign, processes in old.items():
            if alive := {name: seen for name, seen in processes.items() if seen[0] > stale}:
                self._remote_presence[campaign] = alive
        self._on_change((), [campaign for campaign in old if old[campaign] != self._remote_presence.get(campaign)])

    async def run(self) -> None:
        if settings.REDIS_URL:  # The in-memory layer leads to no other process.
            await asyncio.gather(self._publish(), self._subscribe())

    async def _publish(self) -> None:
        """Changes are batched while a message is being sent, so a slow Redis never blocks a table."""
        while await self._pending.wait():
            self._pending.clear()
            message: dict[str, object] = {
                "from": self._name,
                "committed": list(self._committed),
                "online": list(self._online.items()),
            }
            message["gestures"] = [list(each) for each in self._gestures]
            self._committed, self._online = set(), {}
            self._gestures.clear()
            try:
                await self._layer.group_send(GROUP, {"type": "news", **message})
            except Exception as error:
                await self._back_off(error)

    async def _subscribe(self) -> None:
        """A process receives its own messages every few seconds, so a timeout means that the subscription is lost."""
        while True:
            try:
                await self._layer.flush()  # A failed try leaves its channel behind.
                channel = await self._layer.new_channel()
                await self._layer.group_add(GROUP, channel)
                while True:
                    async with asyncio.timeout(PRESENCE_TIMEOUT):
                        self._receive(await self._layer.receive(channel))
            except Exception as error:
                await self._back_off(error)

    async def _back_off(self, error: Exception) -> None:
        if self._connected:
            logger.warning("Redis is out of reach, so other processes' news comes by polling: %r", error)
        self._connected = False
        await asyncio.sleep(RETRY_SECONDS)

    def _receive(self, message: dict[str, Any]) -> None:
        if not self._connected:
            logger.warning("Redis is back")
        self._connected = True
        if message["from"] == self._name:
            return
        for gesture in message["gestures"]:
            self._on_gesture(SentGesture(*gesture))
        for campaign, seats in message["online"]:
            self._remote_presence.setdefault(campaign, {})[message["from"]] = time.monotonic(), seats
        self._on_change(message["committed"], [campaign for campaign, _ in message["online"]])
