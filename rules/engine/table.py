"""A campaign at one sequence number: a frozen snapshot, indexed so that nothing asked of it grows with its size."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Self

from .entities import ENTITIES, Entity, WoundTrack
from .log import Change, Entry
from .reader import E, Reader, Ref, id_of
from .records import slimmed
from .system import system_named


class Step(NamedTuple):
    """One row before and after a commit."""

    old: Entity | None
    new: Entity | None

    @property
    def row(self) -> Entity:
        row = self.new or self.old
        assert row is not None
        return row

    @property
    def moves(self) -> bool:
        """Whether the row comes, goes or changes parent."""
        return self.old is None or self.new is None or self.old.parent != self.new.parent

    def change(self) -> Change:
        fields = None
        if self.old and self.new:
            fields = {name for name, value in self.old.__dict__.items() if self.new.__dict__[name] != value}
        dump = self.row.__pydantic_serializer__.to_python
        before, after = (dump(row, mode="json", include=fields) if row else None for row in self)
        return Change(entity=self.row.entity, id=self.row.id, before=before, after=after)


def patched(entity: str, row: Entity | None, fields: dict[str, Any] | None) -> Entity | None:
    """A row with one side of a `Change` laid over it."""
    return None if fields is None else ENTITIES[entity].model_validate({**(row.__dict__ if row else {}), **fields})


class Table(Reader):
    def __init__(self, seq: int, rows: Iterable[Entity]) -> None:
        self.seq = seq
        self._rows: dict[type[Entity], dict[int, Any]] = {}
        self._index: dict[type[Entity], dict[Hashable, list[int]]] = {}
        for row in sorted(rows, key=lambda row: row.id):
            self._rows.setdefault(type(row), {})[row.id] = slimmed(row)
            self._index.setdefault(type(row), {}).setdefault(row.parent, []).append(row.id)
        self._track_ids: dict[int, dict[str, int]] = {}
        self.system = system_named(self.campaign.system)

    def __iter__(self) -> Iterator[Entity]:
        for rows in self._rows.values():
            yield from rows.values()

    def get(self, kind: type[E], id: int) -> E | None:
        return self._rows[kind].get(id) if kind in self._rows else None

    def children(self, kind: type[E], parent: Hashable) -> Sequence[E]:
        rows = self._rows.get(kind)
        return [rows[id] for id in self._index[kind].get(parent, ())] if rows else ()

    def track_ids(self, character: Ref) -> dict[str, int]:
        id = id_of(character)
        if id not in self._track_ids:
            self._track_ids[id] = super().track_ids(id)
        return self._track_ids[id]

    def count(self, kind: type[Entity], parent: Hashable) -> int:
        return len(self._index[kind].get(parent, ())) if kind in self._index else 0

    def after(self, steps: Sequence[Step]) -> Self:
        """The next snapshot, which shares with this one every kind that the commit left alone."""
        steps = [step for step in steps if type(step.row) is not Entry]
        table = object.__new__(type(self))
        table.seq, table.system = self.seq + 1, self.system
        table._rows = self._rows | {kind: dict(self._rows.get(kind, {})) for kind in {type(s.row) for s in steps}}
        moved = {type(step.row) for step in steps if step.moves}
        table._index = self._index | {kind: dict(self._index.get(kind, {})) for kind in moved}
        table._track_ids = {} if WoundTrack in moved else self._track_ids
        for step in steps:
            (old, new), kind = step, type(step.row)
            rows, index = table._rows[kind], table._index[kind]
            if new:
                rows[new.id] = new
            else:
                del rows[step.row.id]
            if step.moves and old:
                index[old.parent] = [id for id in index[old.parent] if id != old.id]
            if step.moves and new:
                index[new.parent] = sorted([*index.get(new.parent, ()), new.id])
        return table

    def steps_of(self, entry: Entry) -> list[Step]:
        """What the next commit did, when another process made it."""
        changes = [change for change in entry.changes if change.entity != Entry.entity]
        olds = [self.get(ENTITIES[change.entity], change.id) for change in changes]
        return [Step(old, patched(each.entity, old, each.after)) for old, each in zip(olds, changes, strict=True)]
