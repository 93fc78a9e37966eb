"""A cache of what was used most recently, for values that `functools.lru_cache` cannot weigh or replace."""

from collections import OrderedDict
from collections.abc import Hashable
from threading import Lock
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class Recent(Generic[K, V]):
    def __init__(self, capacity: int) -> None:
        self._room, self._lock = capacity, Lock()
        self._entries: OrderedDict[K, tuple[V, int]] = OrderedDict()

    def get(self, key: K) -> V | None:
        with self._lock:
            entry = self._entries.get(key)
            if entry:
                self._entries.move_to_end(key)
            return entry[0] if entry else None

    def put(self, key: K, value: V, weight: int = 1) -> V:
        with self._lock:
            self._room += self._entries.pop(key, (value, 0))[1] - weight
            while self._room < 0 and self._entries:
                self._room += self._entries.popitem(last=False)[1][1]
            self._entries[key] = value, weight
        return value
