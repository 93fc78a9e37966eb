"""What one seat may know. Everything that leaves the server is read through a view."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar, cast

from .entities import Character, Prompt, Role, Scene, Seat
from .log import Entry, Log
from .reader import E, Reader, Ref, id_of
from .table import Step, Table

P = ParamSpec("P")
R = TypeVar("R")
T = TypeVar("T", bound=Reader)


class Viewer(NamedTuple):
    seat: int | None
    role: Role
    scene: int
    borrowed: bool = False  # the GM is looking through this seat's eyes

    @classmethod
    def at(cls, table: Reader, seat: Seat) -> "Viewer":
        return cls(seat.id, seat.role, table.scene_of(seat))


Query = tuple[Callable[..., Any], tuple[Any, ...]]


@dataclass(slots=True)
class Reads:
    """What a piece of the page was made from, which is what must change for it to be made again."""

    rows: set[Hashable] = field(default_factory=set)
    derived: dict[Query, tuple[Any, "Reads"]] = field(default_factory=dict)
    personal: bool = False  # it asked who is looking, so other seats of the same role cannot share it


def touched(steps: Iterable[Step]) -> set[Hashable]:
    """The keys, as `Reads.rows` holds them, that a commit outdates."""
    keys: set[Hashable] = {Entry}
    for step in steps:
        keys.add((type(step.row), step.row.id))
        if step.moves:
            keys.update((type(row), "under", row.parent) for row in step if row)
    return keys


class View(Reader):
    def __init__(self, table: Table, viewer: Viewer, log: Log) -> None:
        self._table, self._viewer, self._log = table, viewer, log
        self._reads = Reads()
        self._derived: dict[Query, tuple[Any, Reads]] = {}
        self.system, self.role = table.system, viewer.role
        self.is_gm = viewer.role == "gm"

    def get(self, kind: type[E], id: int) -> E | None:
        self._reads.rows.add((kind, id))
        row = cast("E | None", self._log.entry(id)) if kind is Entry else self._table.get(kind, id)
        return row.seen_by(self) if row else None

    def children(self, kind: type[E], parent: Hashable) -> Sequence[E]:
        rows = self._table.children(kind, parent)
        self._reads.rows.add((kind, "under", parent))
        self._reads.rows.update([(kind, row.id) for row in rows])
        return [seen for row in rows if (seen := row.seen_by(self))]

    @property
    def scene_id(self) -> int:
        return self._viewer.scene

    def depend_on_viewer(self) -> None:
        """What is being drawn cannot be shared with other seats."""
        self._reads.personal = True

    @property
    def seat_id(self) -> int | None:
        self.depend_on_viewer()
        return self._viewer.seat

    @property
    def confidant(self) -> int | None:
        """The seat whose whispers and private notes may be shown. A GM who borrows its view is not that seat."""
        return None if self.borrowed else self.seat_id

    @property
    def borrowed(self) -> bool:
        self.depend_on_viewer()
        return self._viewer.borrowed

    @property
    def seat(self) -> Seat | None:
        """The viewer's own seat, whole."""
        seat = self.seat_id
        self._reads.rows.add((Seat, seat))
        return self._table.get(Seat, seat) if seat else None

    def _character(self, id: int) -> Character | None:
        self._reads.rows.add((Character, id))
        return self._table.get(Character, id)

    def visible(self, character: Ref) -> Character | None:
        return self.get(Character, id_of(character))

    def conceals(self, id: int) -> bool:
        return self._character(id) is not None and self.visible(id) is None

    def reads_sheet(self, id: int | None) -> bool:
        character = self._character(id) if id else None
        return self.is_gm or (character is not None and not character.npc and not character.hidden)

    def controls(self, character: Ref) -> bool:
        row = self._character(id_of(character))
        return self.is_gm or (self.role == "player" and row is not None and not row.npc and row.seat == self.seat_id)

    def backstory(self, character: Ref) -> str:
        row = self._character(id_of(character))
        return row.backstory if row and self.controls(row) else ""

    @property
    def mine(self) -> list[Character]:
        """The characters in the scene that this seat plays. For a GM, not every one that they may move."""
        return [character for character in self.party if self.role != "spectator" and character.seat == self.seat_id]

    @property
    def elsewhere(self) -> list[Character]:
        """The players' characters in the other live scenes, of which a player knows nothing more."""
        self._reads.rows.add((Scene, "under", "live"))
        others = [scene.id for scene in self._table.children(Scene, "live") if scene.id != self.scene_id]
        return [character for scene in others for character in self.cast_of(scene) if not character.npc]

    def waits_for_me(self, prompt: Prompt) -> bool:
        asked = self.asked(prompt)
        if self.is_gm:
            return not asked or any(each.seat in (None, self.seat_id) for each in asked)
        return any(self.controls(each) for each in asked)

    def entry(self, number: int) -> Entry | None:
        return self.get(Entry, number)

    def follow_log(self) -> int:
        """The latest entry's number. A panel that asks is drawn again after every commit."""
        self._reads.rows.add(Entry)
        return self._table.seq

    def latest_actions(self, count: int) -> list[Entry]:
        self.follow_log()
        return [seen for entry in self._log.actions(self.scene_id, count) if (seen := entry.seen_by(self))]

    @contextmanager
    def recording(self) -> Iterator[Reads]:
        outer, self._reads = self._reads, Reads()
        try:
            yield self._reads
        finally:
            self._reads = outer

    def derive(self, query: Query) -> tuple[Any, Reads]:
        if query not in self._derived:
            with self.recording() as reads:
                self._derived[query] = query[0](self, *query[1]), reads
        answer = self._reads.derived[query] = self._derived[query]
        self._reads.personal |= answer[1].personal
        return answer

    def outdates(self, reads: Reads, keys: set[Hashable]) -> bool:
        """Whether what was made from `reads` differs now that `keys` were touched."""
        if not reads.rows.isdisjoint(keys):
            return True
        for query, (value, inner) in reads.derived.items():
            if self.outdates(inner, keys):
                try:
                    now = self.derive(query)
                except Exception:  # what it asked about is gone; drawing again will say so
                    return True
                if now[0] != value or now[1].personal != inner.personal:
                    return True
                reads.derived[query] = now
        return False


def derived(function: Callable[Concatenate[T, P], R]) -> Callable[Concatenate[T, P], R]:
    """Marks a question with a small answer, such as "is she sidelined?", asked with ids and other plain values.

    A panel that asks it is drawn again only when the answer changes, not whenever a row behind it does.
    """

    @wraps(function)
    def ask(table: T, /, *args: P.args, **options: P.kwargs) -> R:
        if isinstance(table, View) and not options:
            return cast("R", table.derive((function, args))[0])
        return function(table, *args, **options)

    return ask
