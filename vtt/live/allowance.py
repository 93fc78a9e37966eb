"""How many messages a seat may send: a steady rate, and a few seconds' worth at once."""

import time
from typing import ClassVar
from weakref import WeakValueDictionary

BURST_SECONDS = 6


class Allowance:
    _of_seat: ClassVar[WeakValueDictionary[tuple[int, int], "Allowance"]] = WeakValueDictionary()

    @classmethod
    def of(cls, campaign: int, seat: int, rate: float) -> "Allowance":
        """Shared by all of a seat's sockets."""
        return cls._of_seat.setdefault((campaign, seat), cls(rate))

    def __init__(self, rate: float) -> None:
        self._rate, self._left, self._at = rate, rate * BURST_SECONDS, time.monotonic()
        self._refused = 0

    def spend(self) -> bool:
        if not self._rate:
            return True
        now = time.monotonic()
        self._left, self._at = min(self._rate * BURST_SECONDS, self._left + (now - self._at) * self._rate), now
        if self._left < 1:
            self._refused += 1
            return False
        self._left -= 1
        self._refused = self._refused if self._left < self._rate else 0
        return True

    @property
    def flooding(self) -> bool:
        return self._refused > self._rate * BURST_SECONDS
