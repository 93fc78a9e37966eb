"""The worker threads. One runs every table's jobs; when a job overruns, another takes over the rest.

Python then switches between them, so a slow job delays only its own table. One thread at a time is the usual
case because it is the fastest: commands share flushes, and nothing competes for the interpreter lock.
"""

import time
from collections.abc import Callable
from queue import Empty, SimpleQueue
from threading import Lock, Thread

from django.db import connections

from .scheduler import Scheduler, Task

TIME_SLICE = 0.01  # seconds, after which a job has overrun
MOST_THREADS = 6
IDLE_SECONDS = 10  # A spare thread then ends, and gives up its database connection.

Wakeup = SimpleQueue[None]


class WorkerThreads:
    def __init__(self, scheduler: Scheduler, send_output: Callable[[], None]) -> None:
        self._scheduler, self._send_output = scheduler, send_output
        self._lock = Lock()
        self._awake: dict[Wakeup, float] = {}  # when each will have overrun
        self._idle: list[Wakeup] = []

    @property
    def busy(self) -> bool:
        return bool(self._awake)

    def wake(self) -> None:
        """Call after adding a job, and every time slice while `busy`."""
        with self._lock:
            if self._one_is_on_time() or len(self._awake) >= MOST_THREADS or not self._scheduler.has_task():
                return
            if not self._idle:
                self._idle.append(SimpleQueue())
                Thread(target=self._work, args=(self._idle[-1],), name="worker", daemon=True).start()
            wakeup = self._idle.pop()
            self._awake[wakeup] = time.monotonic() + TIME_SLICE
            wakeup.put(None)

    def _one_is_on_time(self) -> bool:
        return bool(self._awake) and max(self._awake.values()) > time.monotonic()

    def _work(self, wakeup: Wakeup) -> None:
        while self._woken(wakeup):
            while task := self._take(wakeup):
                if not task.resumed:  # The results of one flush are sent together.
                    self._send_output()
                task.run()
            self._send_output()
        connections.close_all()

    def _take(self, wakeup: Wakeup) -> Task | None:
        with self._lock:
            del self._awake[wakeup]
            task = None if self._one_is_on_time() else self._scheduler.take()
            if task:
                self._awake[wakeup] = time.monotonic() + TIME_SLICE
            else:
                self._idle.append(wakeup)
            return task

    def _woken(self, wakeup: Wakeup) -> bool:
        while True:
            try:
                wakeup.get(timeout=IDLE_SECONDS)
            except Empty:
                with self._lock:
                    if wakeup in self._idle[:-1]:
                        self._idle.remove(wakeup)
                        return False
            else:
                return True
