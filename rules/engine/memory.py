"""What has been worked out from a table, kept until a row that it was made from changes."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from itertools import chain
from typing import TYPE_CHECKING, Any

from .log import Entry
from .table import Step

if TYPE_CHECKING:
    from .view import View

Query = tuple[Callable[..., Any], tuple[Any, ...]]
GM, SEAT = 1, 3  # bits: asking who is looking includes asking whether they are a GM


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
    asked: int = 0  # what it asked of the viewer, GM or SEAT, which decides who else can share it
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
        self._kept: defaultdict[Hashable, dict[Hashable, Made]] = defaultdict(dict)  # by sharers, then name
        self._readers: dict[Hashable, tuple[Made, ...]] = {}  # tuples, which take half the memory of lists
        self._doubted: dict[Made, None] = {}
        self._outdated: list[Made] = []

    def __len__(self) -> int:
        return sum(map(len, self._kept.values()))

    def recall(self, name: Hashable, view: "View") -> Made | None:
        kept, sharers = self._kept, view.sharers
        made = kept[sharers[0]].get(name) or kept[sharers[GM]].get(name) or kept[sharers[SEAT]].get(name)
        if made and made in self._doubted:
            self._reconsider(made)
        return None if made is None or made.stale else made

    def keep(self, made: Made, name: Hashable = None) -> Made:
        """Without a name it is only watched, and its holder has to `forget` it."""
        if name is not None:
            made.name = name
            self._shelf(made)[name] = made
        self._link(made)
        return made

    def forget(self, made: Made) -> None:
        if not made.stale:
            made.stale = True
            self._shelf(made).pop(made.name, None)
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
        for made in chain(*self._readers.values(), *(shelf.values() for shelf in self._kept.values())):
            made.stale = True
        self._kept.clear()
        self._readers.clear()

    def answer(self, query: Query, view: "View") -> Made:
        return self.recall(query, view) or self.keep(view.work_out(query), query)

    def _doubt(self, key: Hashable) -> None:
        for made in self._readers.get(key, ()):
            self._give_up(made)

    def _give_up(self, made: Made) -> None:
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
        if now is None or now.value != made.value:
            self.forget(made)
            self._doubt(made)
        elif now.asked != made.asked:
            self.forget(made)
            for reader in self._readers.get(made, ()):
                self._ask_again(reader, made, made.query)
        elif now.sources != made.sources:
            self._relink(made, now.sources)

    def _ask_again(self, reader: Made, old: Made, query: Query) -> None:
        """The answer is now shared by other seats than before. A panel stands if all its own still get the same."""
        try:
            new = None if reader.query or reader.stale else self.answer(query, reader.view)
        except Exception:
            new = None
        if new is None or reader.stale or new.value != old.value or new.asked & ~reader.asked:
            self._give_up(reader)
        else:
            self._relink(reader, tuple({new if source is old else source for source in reader.sources}))

    def _relink(self, made: Made, sources: tuple[Hashable, ...]) -> None:
        self._unlink(made)
        made.sources = sources
        self._link(made)

    def _shelf(self, made: Made) -> dict[Hashable, Made]:
        return self._kept[made.view.sharers[made.asked]]

    def _link(self, made: Made) -> None:
        readers, one = self._readers, (made,)
        for key in made.sources:
            readers[key] = readers.get(key, ()) + one

    def _unlink(self, made: Made) -> None:
        readers = self._readers
        for key in made.sources:
            if len(old := readers[key]) == 1:
                del readers[key]
            else:
                place = old.index(made)
                readers[key] = old[:place] + old[place + 1 :]
