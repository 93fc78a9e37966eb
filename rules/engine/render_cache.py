"""A cache of drawn panels and derived answers. Each entry lasts until a row that it read changes.

`docs/architecture.md` explains how dependencies are tracked.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, Protocol

Query = tuple[Callable[..., Any], tuple[Any, ...]]
# Who can share an entry: everyone in the scene, those with the same answer to "is this a GM?", or one seat.
# They are bit masks, so that `|` gives the narrower of two.
PER_SCENE, PER_ROLE, PER_SEAT = 0, 1, 3
MOST_IN_A_TUPLE = 64


class CachingView(Protocol):
    """What the cache needs from a `View`."""

    @property
    def cache_scopes(self) -> Mapping[int, Hashable]: ...

    def compute(self, query: Query) -> "CacheEntry": ...


@dataclass(slots=True)
class Reads:
    """What has been read so far while an entry is computed."""

    rows: set[Hashable] = field(default_factory=set)
    scope: int = PER_SCENE


@dataclass(eq=False, slots=True)
class CacheEntry:
    """A panel, a preview or a derived answer."""

    view: CachingView
    value: Any = None
    dependencies: tuple[Hashable, ...] = ()  # the keys of the rows that it read, and the derived answers that it used
    scope: int = PER_SCENE
    stale: bool = False
    key: Hashable = None
    query: Query | None = None  # how a derived answer is computed again


class RenderCache:
    """Indexed by dependency, so a commit costs as much as what it invalidates, however much is cached."""

    def __init__(self) -> None:
        self._entries: defaultdict[Hashable, dict[Hashable, CacheEntry]] = defaultdict(dict)  # by scope, then key
        # Most rows have a few dependants, and a tuple takes a quarter of a dict's memory.
        self._dependants: dict[Hashable, tuple[CacheEntry, ...] | dict[CacheEntry, None]] = {}
        self._dirty: dict[CacheEntry, None] = {}  # derived answers that may have changed
        self._invalidated: list[CacheEntry] = []

    def __len__(self) -> int:
        return sum(map(len, self._entries.values()))

    def get(self, key: Hashable, view: CachingView) -> CacheEntry | None:
        entries, scopes = self._entries, view.cache_scopes
        entry = (
            entries[scopes[PER_SCENE]].get(key)
            or entries[scopes[PER_ROLE]].get(key)
            or entries[scopes[PER_SEAT]].get(key)
        )
        if entry and entry in self._dirty:
            self._revalidate(entry)
        return None if entry is None or entry.stale else entry

    def add(self, entry: CacheEntry, key: Hashable = None) -> CacheEntry:
        """Without a key it is only watched for changes, and whoever holds it has to `remove` it."""
        if key is not None:
            entry.key = key
            self._scope_of(entry)[key] = entry
        self._link(entry)
        return entry

    def remove(self, entry: CacheEntry) -> None:
        if not entry.stale:
            entry.stale = True
            self._scope_of(entry).pop(entry.key, None)
            self._unlink(entry)

    def derive(self, query: Query, view: CachingView) -> CacheEntry:
        return self.get(query, view) or self.add(view.compute(query), query)

    def invalidate(self, keys: Iterable[Hashable]) -> list[CacheEntry]:
        """Call once the views show the new table. Gives the panels and previews that have to be drawn again."""
        self._invalidated = []
        for key in keys:
            self._invalidate_dependants(key)
        while self._dirty:
            for entry in list(self._dirty):
                if entry in self._dirty:
                    self._revalidate(entry)
        return self._invalidated

    def clear(self) -> None:
        for entry in chain(*self._dependants.values(), *(each.values() for each in self._entries.values())):
            entry.stale = True
        self._entries.clear()
        self._dependants.clear()

    def keep_only(self, used: Iterable[CacheEntry]) -> set[CacheEntry]:
        """Evicts all but these and the derived answers behind them. Gives what is left."""
        kept: set[CacheEntry] = set()
        for entry in (unvisited := list(used)):
            if entry not in kept and not entry.stale:
                kept.add(entry)
                unvisited += [each for each in entry.dependencies if type(each) is CacheEntry]
        for entry in [each for scope in self._entries.values() for each in scope.values() if each not in kept]:
            self.remove(entry)
        self._entries = defaultdict(dict, {scope: entries for scope, entries in self._entries.items() if entries})
        return kept

    def _invalidate_dependants(self, key: Hashable) -> None:
        for entry in tuple(self._dependants.get(key, ())):
            self._invalidate(entry)

    def _invalidate(self, entry: CacheEntry) -> None:
        if entry.query:
            self._dirty[entry] = None
        elif not entry.stale:
            self.remove(entry)
            self._invalidated.append(entry)

    def _revalidate(self, entry: CacheEntry) -> None:
        """Computes a derived answer again. If it comes out the same, its dependants stay valid."""
        del self._dirty[entry]
        if entry.stale or entry.query is None:
            return
        try:
            now = entry.view.compute(entry.query) if entry in self._dependants else None
        except Exception:  # The row that it asked about is gone. Its dependants meet the error when they are redrawn.
            now = None
        if now is None or now.value != entry.value:
            self.remove(entry)
            if now and now.scope == entry.scope:  # Its dependants are about to ask for it.
                self.add(now, entry.key)
            self._invalidate_dependants(entry)
        elif now.scope != entry.scope:
            self.remove(entry)
            for dependant in tuple(self._dependants.get(entry, ())):
                self._rescope(dependant, entry, entry.query)
        elif now.dependencies != entry.dependencies:
            self._relink(entry, now.dependencies)

    def _rescope(self, dependant: CacheEntry, old: CacheEntry, query: Query) -> None:
        """An answer's scope changed. A panel stays valid if every seat that shares it still gets the same answer."""
        try:
            new = None if dependant.query or dependant.stale else self.derive(query, dependant.view)
        except Exception:
            new = None
        if new is None or dependant.stale or new.value != old.value or new.scope & ~dependant.scope:
            self._invalidate(dependant)
        else:
            self._relink(dependant, tuple({new if each is old else each for each in dependant.dependencies}))

    def _relink(self, entry: CacheEntry, dependencies: tuple[Hashable, ...]) -> None:
        self._unlink(entry)
        entry.dependencies = dependencies
        self._link(entry)

    def _scope_of(self, entry: CacheEntry) -> dict[Hashable, CacheEntry]:
        return self._entries[entry.view.cache_scopes[entry.scope]]

    def _link(self, entry: CacheEntry) -> None:
        dependants, one = self._dependants, (entry,)
        for key in entry.dependencies:
            old = dependants.get(key, ())
            if isinstance(old, dict):
                old[entry] = None
            else:
                dependants[key] = old + one if len(old) < MOST_IN_A_TUPLE else dict.fromkeys(old + one)

    def _unlink(self, entry: CacheEntry) -> None:
        dependants = self._dependants
        for key in entry.dependencies:
            if len(old := dependants[key]) == 1:
                del dependants[key]
            elif isinstance(old, dict):
                del old[entry]
            else:
                place = old.index(entry)
                dependants[key] = old[:place] + old[place + 1 :]
