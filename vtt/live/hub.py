"""The event loop's side: it queues what sockets send for the house, and sends what the house answers."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection
from contextvars import Context
from itertools import count
from queue import SimpleQueue
from threading import Thread

from django.dispatch import receiver

from vtt.table.pipeline import committed

from .house import Gestured, House, Post, Visit
from .peers import Peers
from .room import Frame, Page

logger = logging.getLogger(__name__)

POLL_SECONDS = 3
TURNS_PER_POLL = 15  # Tables take turns, so that none waits while all the others are looked at.
TURNS_PER_HEARTBEAT = 7 * TURNS_PER_POLL
LARGEST_BATCH = 50

Deliver = Callable[[Frame], Awaitable[None]]
Batch = tuple[list[Visit], set[int], list[Gestured]]


class Hub:
    running: "Hub | None" = None

    @classmethod
    def get(cls) -> "Hub":
        cls.running = cls.running or cls()
        return cls.running

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self._batches: SimpleQueue[tuple[asyncio.Future[Post], Batch]] = SimpleQueue()
        Thread(target=self._keep_house, name="house", daemon=True).start()
        self._peers = Peers(self._hear, self._hear_gesture)
        self._gestures: list[Gestured] = []
        self._pages: dict[int, dict[Page, Deliver]] = {}
        self._told_online: dict[Page, list[int]] = {}
        self._visits: list[Visit] = []
        self._suspects: set[int] = set()
        self._comings: set[int] = set()
        self._busy = asyncio.Event()
        jobs = (self._work(), self._poll(), self._peers.keep_in_touch())
        self._tasks = [self.loop.create_task(job, context=Context()) for job in jobs]

    def enter(self, page: Page, deliver: Deliver) -> None:
        self._pages.setdefault(page.holder.campaign, {})[page] = deliver
        self._came_or_went(page.holder.campaign)

    def pages_like(self, page: Page) -> int:
        """How many are open at its seat."""
        others = self._pages.get(page.holder.campaign, ())
        return sum(each.holder.seat == page.holder.seat and each.borrowed == page.borrowed for each in others)

    def leave(self, page: Page) -> None:
        pages = self._pages[page.holder.campaign]
        del pages[page]
        if not pages:
            del self._pages[page.holder.campaign]
        self._told_online.pop(page, None)
        self._came_or_went(page.holder.campaign)
        self.queue(Visit(page, None))

    def queue(self, visit: Visit) -> None:
        self._visits.append(visit)
        self._busy.set()

    def note_commit(self, campaign: int) -> None:
        self._peers.announce([campaign])
        self._hear([campaign], ())

    def _hear(self, changed: Collection[int], comings: Collection[int]) -> None:
        self._suspects |= self._pages.keys() & changed
        self._comings |= self._pages.keys() & comings
        if self._suspects or self._comings:
            self._busy.set()

    def _hear_gesture(self, gestured: Gestured) -> None:
        if gestured.campaign in self._pages:
            self._gestures.append(gestured)
            self._busy.set()

    def _here(self, campaign: int) -> list[int]:
        return sorted({page.holder.seat for page in self._pages.get(campaign, ()) if not page.borrowed})

    def _came_or_went(self, campaign: int) -> None:
        self._peers.announce(online={campaign: self._here(campaign)})
        self._hear((), [campaign])

    def _keep_house(self) -> None:
        """Two hops through an executor cost half as much again as through a plain queue."""
        house = House()
        while True:
            done, batch = self._batches.get()
            try:
                post = house.work(*batch)
            except Exception:  # Without this thread every table would stop. The batch's pages start afresh.
                logger.exception("A batch could not be served")
                post = Post([(visit.page, {"reconnect": True}) for visit in batch[0]], set(), [])
            self.loop.call_soon_threadsafe(done.set_result, post)

    async def _work(self) -> None:
        while await self._busy.wait():
            visits, self._visits = self._visits[:LARGEST_BATCH], self._visits[LARGEST_BATCH:]
            suspects, self._suspects = self._suspects, set()
            heard, self._gestures = self._gestures, []
            if not self._visits:
                self._busy.clear()
            self._batches.put((done := self.loop.create_future(), (visits, suspects, heard)))
            post = await done
            for page, frame in post.frames:
                if deliver := self._pages.get(page.holder.campaign, {}).get(page):
                    await deliver(frame)
            if post.committed or post.gestures:
                self._peers.announce(post.committed, gestures=post.gestures)
            while self._comings:
                await self._tell_presence(self._comings.pop())

    async def _tell_presence(self, campaign: int) -> None:
        online = sorted({*self._here(campaign), *self._peers.online(campaign)})
        for page, deliver in list(self._pages.get(campaign, {}).items()):
            if self._told_online.get(page) != online:
                self._told_online[page] = online
                await deliver({"online": online})

    async def _poll(self) -> None:
        """Finds what the channel layer lost, and tells quiet pages that their socket still lives."""
        for turn in count():
            await asyncio.sleep(POLL_SECONDS / TURNS_PER_POLL)
            if turn % TURNS_PER_POLL == 0:
                self._peers.forget_the_silent()
            due = [campaign for campaign in self._pages if (campaign + turn) % TURNS_PER_POLL == 0]
            self._peers.announce(online={campaign: self._here(campaign) for campaign in due})
            self._hear(due, ())
            for campaign in due:
                if (campaign + turn) % TURNS_PER_HEARTBEAT == 0:
                    for deliver in list(self._pages.get(campaign, {}).values()):
                        await deliver({"alive": True})


@receiver(committed)
def _committed_off_the_socket(campaign: int, **_: object) -> None:
    if hub := Hub.running:
        hub.loop.call_soon_threadsafe(hub.note_commit, campaign)
