"""What has been worked out from a table, kept until a row that it was made from changes."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from .log import Entry
from .table import Step

if TYPE_CHECKING:
    from .view import View

Query = tuple[Callable[..., Any], tuple[Any, ...]]
ROLE, SEAT = 1, 3  # bits: asking who is looking includes asking their role


@dataclass(slots=True)
class Reads:
    """What is being read to make something, while it is made."""

    rows: set[Hashable] = field(default_factory=set)
    asked: int = 0


@dataclass(eq=False, slots=True)
class Made:
    """A panel, a preview or a derived answer, with all that was read to make it."""

    view: "View"
    value: Any = None
    sources: tuple[Hashable, ...] = ()  # the keys of rows, and the derived answers that it asked for
    asked: int = 0  # what it asked of the viewer, ROLE or SEAT, which decides who else can share it
    stale: bool = False
    name: Hashable = None
    query: Query | None = None  # how a derived answer is worked out again


def touched(steps: Iterable[Step]) -> set[Hashable]:
    """The keys, as `Made.sources` holds them, that a commit outdates."""
    keys: set[Hashable] = {Entry}
    for step in steps:
        row = step.row
        keys.add((Entry, row.id) if type(row) is Entry else row.id)
        if step.moves:
            keys.update((type(each), each.parent) for each in step if each)
    return keys


class Memory:
    """Indexed by what was read, so a commit costs as much as what it outdates, however much is kept."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, Made] = {}
        self._readers: dict[Hashable, list[Made]] = {}
        self._doubted: dict[Made, None] = {}
        self._outdated: list[Made] = []

    def __len__(self) -> int:
        return len(self._kept)

    def recall(self, name: Hashable, view: "View") -> Made | None:
        kept, sharers = self._kept, view.sharers
        made = kept.get((name, sharers[0])) or kept.get((name, sharers[ROLE])) or kept.get((name, sharers[SEAT]))
        if made and made in self._doubted:
            self._reconsider(made)
        return None if made is None or made.stale else made

    def keep(self, made: Made, name: Hashable = None) -> Made:
        """Without a name it is only watched, and its holder has to `forget` it."""
        if name is not None:
            made.name = name
            self._kept[self._place(made)] = made
        self._link(made)
        return made

    def forget(self, made: Made) -> None:
        if not made.stale:
            made.stale = True
            self._kept.pop(self._place(made), None)
            self._unlink(made)

    def outdate(self, keys: Iterable[Hashable]) -> list[Made]:
        """Call once the views show the new table. Gives the panels and previews that no longer hold."""
        self._outdated = []
        for key in keys:
            self._doubt(key)
        while self._doubted:
            self._reconsider(next(iter(self._doubted)))
        return self._outdated

    def outdate_all(self) -> None:
        for made in {made for readers in self._readers.values() for made in readers} | set(self._kept.values()):
            made.stale = True
        self._kept, self._readers = {}, {}

    def _doubt(self, key: Hashable) -> None:
        for made in tuple(self._readers.get(key, ())):
            if made.query:
                self._doubted[made] = None
            elif not made.stale:
                self.forget(made)
                self._outdated.append(made)

    def _reconsider(self, made: Made) -> None:
        """An answer that comes out the same outdates nothing."""
        del self._doubted[made]
        if made.stale or made.query is None:
            return
        try:
            now = made.view.work_out(made.query) if made in self._readers else None
        except Exception:  # what it asked about is gone; whoever asks again will say so
            now = None
        if now is None or now.value != made.value or now.asked != made.asked:
            self.forget(made)
            self._doubt(made)
        elif now.sources != made.sources:
            self._unlink(made)
            made.sources = now.sources
            self._link(made)

    @staticmethod
    def _place(made: Made) -> Hashable:
        return made.name, made.view.sharers[made.asked]

    def _link(self, made: Made) -> None:
        for key in made.sources:
            self._readers.setdefault(key, []).append(made)

    def _unlink(self, made: Made) -> None:
        for key in made.sources:
            self._readers[key].remove(made)
            if not self._readers[key]:
                del self._readers[key]
