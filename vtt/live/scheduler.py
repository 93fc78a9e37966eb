"""Fair scheduling: which table's job runs next, and when the commands decided so far are flushed together.

Each table, and each seat within it, has a virtual clock. A job moves both ahead by a multiple of the CPU time
that it used, and the earliest clock goes next. Cheap jobs therefore run in order of arrival, and whoever sends
costly ones waits behind everyone else.
"""

import logging
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from heapq import heappop, heappush
from threading import Lock
from typing import Any, NamedTuple

logger = logging.getLogger(__name__)

CHARGE = 4  # A clock runs ahead of real time once its owner uses more than a quarter of a core.
MOST_DEBT = 5.0  # seconds that a clock can be ahead, so that nobody waits for ever
HEAVY_DEBT = 0.05
MOST_HEAVY = 2  # A table in heavy debt starts nothing while this many jobs run.
MOST_WAITING = 200  # jobs of one seat
LARGEST_FLUSH = 50
LONGEST_UNFLUSHED = 0.02


class AfterFlush(NamedTuple):
    """A job returns this to have `item` flushed with other tables', and `then` run. Its table waits meanwhile."""

    item: Any
    then: "Job"


Job = Callable[[], AfterFlush | None]


class Task(NamedTuple):
    run: Callable[[], None]
    resumed: bool = False  # it follows a flush


@dataclass(eq=False, slots=True)
class TableQueue:
    """It exists while its table has work. Only one of its jobs runs at a time."""

    table: int
    waiting: dict[int, dict[Hashable, tuple[float, Job]]] = field(default_factory=dict)  # by seat, oldest first
    seat: int = 0  # whose job is running
    unfinished: AfterFlush | None = None


class Scheduler:
    def __init__(self, flush: Callable[[list[Any]], object]) -> None:
        self._flush = flush
        self._lock = Lock()
        self._queues: dict[int, TableQueue] = {}
        self._ready: list[tuple[float, int]] = []  # a heap of clocks and tables
        self._clocks: dict[Hashable, float] = {}  # by table, and by table and seat
        self._unflushed: list[TableQueue] = []
        self._flushing = False
        self._running = 0
        self._flush_by = self._next_prune = 0.0

    def add(self, table: int, seat: int, job: Job, key: Hashable = None) -> None:
        """A job replaces the seat's waiting job with the same key."""
        with self._lock:
            now, queue = time.monotonic(), self._queues.get(table)
            if queue is None:
                queue = self._queues[table] = TableQueue(table)
                self._make_ready(queue, now)
            jobs = queue.waiting.setdefault(seat, {})
            key = job if key is None else key
            jobs[key] = jobs[key][0] if key in jobs else now, job

    def is_full(self, table: int, seat: int) -> bool:
        queue = self._queues.get(table)
        return queue is not None and len(queue.waiting.get(seat, ())) >= MOST_WAITING

    def has_task(self) -> bool:
        with self._lock:
            return self._can_flush() or self._can_start(time.monotonic())

    def take(self) -> Task | None:
        """The caller must run it. Any number of threads may call this."""
        with self._lock:
            now = time.monotonic()
            light_job_waits = self._ready and self._ready[0][0] < now + HEAVY_DEBT
            if self._can_flush() and (
                not light_job_waits or len(self._unflushed) >= LARGEST_FLUSH or now > self._flush_by
            ):
                queues, self._unflushed, self._flushing = self._unflushed, [], True
                return Task(partial(self._run_flush, queues))
            if not self._can_start(now):
                return None
            queue = self._queues[heappop(self._ready)[1]]
            self._running += 1
            if queue.unfinished:
                return Task(partial(self._run, queue, queue.unfinished.then, now), resumed=True)
            return Task(partial(self._run, queue, self._next_job(queue), now))

    def _can_flush(self) -> bool:
        return bool(self._unflushed) and not self._flushing

    def _can_start(self, now: float) -> bool:
        return bool(self._ready) and (self._running < MOST_HEAVY or self._ready[0][0] < now + HEAVY_DEBT)

    def _next_job(self, queue: TableQueue) -> Job:
        def clock(seat: int) -> float:
            arrived = next(iter(queue.waiting[seat].values()))[0]
            return max(arrived, self._clocks.get((queue.table, seat), 0))

        queue.seat = min(queue.waiting, key=clock) if len(queue.waiting) > 1 else next(iter(queue.waiting))
        jobs = queue.waiting[queue.seat]
        job = jobs.pop(next(iter(jobs)))[1]
        if not jobs:
            del queue.waiting[queue.seat]
        return job

    def _run(self, queue: TableQueue, job: Job, started: float) -> None:
        before = time.thread_time()
        try:
            unfinished = job()
        except Exception:
            logger.exception("A job of table %s failed", queue.table)
            unfinished = None
        cost = (time.thread_time() - before) * CHARGE
        with self._lock:
            now = time.monotonic()
            for payer in (queue.table, (queue.table, queue.seat)):
                self._clocks[payer] = min(max(self._clocks.get(payer, 0), started) + cost, now + MOST_DEBT)
            self._running -= 1
            queue.unfinished = unfinished
            if unfinished:
                self._flush_by = self._flush_by if self._unflushed else now + LONGEST_UNFLUSHED
                self._unflushed.append(queue)
            elif queue.waiting:
                self._make_ready(queue, now)
            else:
                del self._queues[queue.table]
            if now > self._next_prune:
                self._clocks = {payer: clock for payer, clock in self._clocks.items() if clock > now - MOST_DEBT}
                self._next_prune = now + MOST_DEBT

    def _run_flush(self, queues: list[TableQueue]) -> None:
        try:
            self._flush([queue.unfinished.item for queue in queues if queue.unfinished])
        except Exception:
            logger.exception("A flush failed")
        with self._lock:
            self._flushing = False
            for queue in queues:
                self._make_ready(queue, 0)

    def _make_ready(self, queue: TableQueue, now: float) -> None:
        heappush(self._ready, (max(now, self._clocks.get(queue.table, 0)), queue.table))
