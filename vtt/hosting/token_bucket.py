"""Rate limiting: a steady rate, with a burst allowed."""

import time
from collections.abc import Hashable
from functools import lru_cache

MOST_REMEMBERED = 20_000


class TokenBucket:
    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst, self._left, self._at = rate, burst, burst, time.monotonic()
        self._refused = 0

    def take(self) -> bool:
        if not self._rate:
            return True
        now = time.monotonic()
        self._left, self._at = min(self._burst, self._left + (now - self._at) * self._rate), now
        if self._left < 1:
            self._refused += 1
            return False
        self._left -= 1
        self._refused = self._refused if self._left < self._rate else 0
        return True

    @property
    def flooding(self) -> bool:
        return self._refused > self._burst


@lru_cache(MOST_REMEMBERED)
def bucket_for(key: Hashable, rate: float, burst: float) -> TokenBucket:
    """It outlives a connection, or reconnecting would refill it. A rate of 0 is no limit."""
    return TokenBucket(rate, burst)
