"""The event loop's side: it hands what sockets send to the worker, and sends what the worker answers."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Collection
from contextvars import Context
from itertools import count
from typing import TypeVar

from django.dispatch import receiver

from vtt.table.pipeline import committed

from .messages import Hello, Intention, Show
from .peers import Peers
from .room import Frame, Page
from .threads import TIME_SLICE, WorkerThreads
from .worker import SentGesture, Worker

POLL_SECONDS = 3
TURNS_PER_POLL = 15  # A fifteenth of the tables are polled at a time, to spread the load.
TURNS_PER_HEARTBEAT = 7 * TURNS_PER_POLL
TURNS_PER_REVIEW = 10

T = TypeVar("T")
Deliver = Callable[[Frame], Awaitable[None]]


class Hub:
    running: "Hub | None" = None

    @classmethod
    def get(cls) -> "Hub":
        cls.running = cls.running or cls()
        return cls.running

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self._worker = Worker()
        self._threads = WorkerThreads(self._worker.scheduler, self._wake_the_loop)
        self._peers = Peers(self._on_change, self._on_remote_gesture)
        self._pages: dict[int, dict[Page, Deliver]] = {}
        self._sent_online: dict[Page, list[int]] = {}
        self._presence_changed: set[int] = set()
        self._has_output = asyncio.Event()
        self._watching = self._woken = False
        jobs = (self._send_output(), self._poll(), self._peers.run())
        self._tasks = [self.loop.create_task(job, context=Context()) for job in jobs]

    def enter(self, page: Page, deliver: Deliver) -> None:
        self._pages.setdefault(page.credential.campaign, {})[page] = deliver
        self._publish_presence(page.credential.campaign)

    def pages_at_seat(self, page: Page) -> int:
        others = self._pages.get(page.credential.campaign, ())
        return sum(each.credential.seat == page.credential.seat and each.borrowed == page.borrowed for each in others)

    def leave(self, page: Page) -> None:
        pages = self._pages[page.credential.campaign]
        del pages[page]
        if not pages:
            del self._pages[page.credential.campaign]
        self._sent_online.pop(page, None)
        self._publish_presence(page.credential.campaign)
        self._worker.leave(page)
        self._work()

    def queue(self, page: Page, message: Hello | Intention | Show) -> None:
        self._worker.receive(page, message)
        self._work()

    def has_backlog(self, page: Page) -> bool:
        return self._worker.scheduler.is_full(page.credential.campaign, page.credential.seat)

    def on_commit(self, campaign: int) -> None:
        self._peers.announce([campaign])
        self._on_change([campaign], ())

    def _on_change(self, changed: Collection[int], presence_changed: Collection[int]) -> None:
        for campaign in changed:
            if campaign in self._pages:
                self._worker.check(campaign)
                self._work()
        self._presence_changed.update(campaign for campaign in presence_changed if campaign in self._pages)
        if self._presence_changed:
            self._has_output.set()

    def _on_remote_gesture(self, gesture: SentGesture) -> None:
        if gesture.campaign in self._pages:
            self._worker.hear(gesture)
            self._work()

    def _seats_online(self, campaign: int) -> list[int]:
        return sorted({page.credential.seat for page in self._pages.get(campaign, ()) if not page.borrowed})

    def _publish_presence(self, campaign: int) -> None:
        self._peers.announce(online={campaign: self._seats_online(campaign)})
        self._on_change((), [campaign])

    def _work(self) -> None:
        self._threads.wake()
        if self._threads.busy and not self._watching:
            self._watching = True
            self.loop.call_later(TIME_SLICE, self._watch, context=Context())

    def _watch(self) -> None:
        """Sends what a slow job has made so far, and starts another thread for whatever waits behind it."""
        self._watching = False
        if self._worker.frames:
            self._has_output.set()
        self._work()

    def _wake_the_loop(self) -> None:
        """On a worker thread."""
        if not self._woken and (self._worker.frames or self._worker.gestures):
            self._woken = True  # Each call costs a system call and a thread switch.
            self.loop.call_soon_threadsafe(self._has_output.set)

    async def _send_output(self) -> None:
        worker = self._worker
        while await self._has_output.wait():
            self._has_output.clear()
            self._woken = False
            for page, frame in _drain(worker.frames):
                if deliver := self._pages.get(page.credential.campaign, {}).get(page):
                    await deliver(frame)
            if worker.committed or worker.gestures:
                self._peers.announce(_drain(worker.committed), gestures=_drain(worker.gestures))
            while self._presence_changed:
                await self._send_presence(self._presence_changed.pop())

    async def _send_presence(self, campaign: int) -> None:
        online = sorted({*self._seats_online(campaign), *self._peers.online(campaign)})
        for page, deliver in list(self._pages.get(campaign, {}).items()):
            if self._sent_online.get(page) != online:
                self._sent_online[page] = online
                await deliver({"online": online})

    async def _poll(self) -> None:
        """Polls for commits whose notification was lost, and sends each page a heartbeat."""
        for turn in count():
            await asyncio.sleep(POLL_SECONDS / TURNS_PER_POLL)
            if turn % TURNS_PER_POLL == 0:
                self._peers.expire_presence()
            if turn % TURNS_PER_REVIEW == 0 and self._pages:
                self._worker.review_sign_ins([page for pages in self._pages.values() for page in pages])
                self._work()
            due = [campaign for campaign in self._pages if (campaign + turn) % TURNS_PER_POLL == 0]
            self._peers.announce(online={campaign: self._seats_online(campaign) for campaign in due})
            self._on_change(due, ())
            for campaign in due:
                if (campaign + turn) % TURNS_PER_HEARTBEAT == 0:
                    for deliver in list(self._pages.get(campaign, {}).values()):
                        await deliver({"alive": True})


def _drain(output: deque[T]) -> list[T]:
    return [output.popleft() for _ in range(len(output))]


@receiver(committed)
def _committed_over_http(campaign: int, **_: object) -> None:
    if hub := Hub.running:
        hub.loop.call_soon_threadsafe(hub.on_commit, campaign)
