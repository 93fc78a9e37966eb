"""A table in memory, for testing a game's rules with scripted dice and no database."""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from typing import Any, TypeVar

from rules.engine import (
    Campaign,
    Character,
    Command,
    Context,
    Draft,
    Entity,
    Entry,
    Event,
    Prompt,
    Seat,
    Table,
    View,
    Viewer,
    decide,
    parse,
    system_named,
)
from rules.engine.entities import ENTITIES
from rules.table.founding import Found, SetUpSample

T = TypeVar("T")
Source = Callable[[int], int]
Dice = Iterable[int] | Source


class MemoryLog:
    def __init__(self) -> None:
        self.entries: dict[int, Entry] = {}

    def entry(self, number: int) -> Entry | None:
        return self.entries.get(number)

    def changes_since(self, number: int) -> list[Entry]:
        return [entry for entry in self.entries.values() if entry.id > number and entry.changes]

    def last_sent(self, seat: int) -> int | None:
        return max((entry.id for entry in self.entries.values() if entry.seat == seat), default=None)

    def actions(self, scene: int, count: int) -> list[Entry]:
        standing = [each for each in self.entries.values() if each.undoable and not each.struck and each.scene == scene]
        return standing[::-1][:count]


class Arrange(Command):
    """Sets up a test by writing to the draft directly."""

    sender = "server"
    undoable = False

    write: Any

    def decide(self, table: Draft) -> None:
        self.write(table)


class Sandbox:
    """Seats: "GM", "Juniper", "Star", "Star Petal" and the spectator "Onlooker"."""

    def __init__(self, system: str, *, sample: bool = False) -> None:
        self.table = Table(0, [Campaign(name="Test", system=system_named(system).key)])
        self.log = MemoryLog()
        self.now = datetime(2027, 1, 2, 20, 0, tzinfo=UTC)
        self.run(None, Found(gm="GM"))
        if sample:
            self.run(None, SetUpSample())
        else:
            roles = {"Juniper": "player", "Star": "player", "Star Petal": "player", "Onlooker": "spectator"}
            self.arrange(lambda table: [table.add(Seat, name=name, role=role) for name, role in roles.items()])

    def run(self, seat: int | None, command: Command, dice: Dice = ()) -> Entry:
        """`dice` is every face that the command must roll, in order, or a source."""
        source, left = scripted_dice(dice)
        decision = decide(self.table, command, Context(seat, source, self.now, self.log))
        assert not left, f"dice not rolled: {left}"
        self.table = decision.table
        for row in (decision.entry, *(step.new for step in decision.steps if step.new)):
            assert ENTITIES[row.entity].model_validate_json(row.model_dump_json()) == row, "it would not load again"
            if isinstance(row, Entry):
                self.log.entries[row.id] = row
        return decision.entry

    def do(self, seat: str, command: str, /, dice: Dice = (), **fields: object) -> Entry:
        """Sends a command by name, as a page would. Rows stand for their ids."""
        return self.run(self.seat(seat).id, parse(self.table.system.key, command, with_ids(fields)), dice)

    def preview(self, seat: str, command: str, /, **fields: object) -> Any:
        return parse(self.table.system.key, command, with_ids(fields)).preview(self.view(seat))

    def arrange(self, write: Callable[[Draft], T], dice: Dice = ()) -> T:
        """Runs `write(draft)` as the server and gives what it returns."""
        results: list[T] = []
        self.run(None, Arrange(write=lambda table: results.append(write(table))), dice)
        return results[0]

    def seat(self, name: str) -> Seat:
        return next(row for row in self.table if isinstance(row, Seat) and row.name == name)

    def character(self, name: str) -> Character:
        return next(row for row in self.table if isinstance(row, Character) and row.name == name)

    def view(self, seat: str) -> View:
        return View(self.table, Viewer.at(self.table, self.seat(seat)), self.log)

    def heard(self, seat: str, entry: Entry) -> list[Event]:
        """The events of an entry that a seat is shown."""
        seen = self.view(seat).entry(entry.id)
        return seen.events if seen else []

    @property
    def prompt(self) -> Prompt:
        """The newest open prompt."""
        return self.table.prompts[-1]


def scripted_dice(dice: Dice) -> tuple[Source, list[int]]:
    """A source, and the faces that it has yet to give."""
    if callable(dice):
        return dice, []
    left = list(dice)

    def source(sides: int) -> int:
        assert left, f"a d{sides} was rolled that the test did not script"
        assert 1 <= left[0] <= sides, f"a d{sides} cannot show {left[0]}"
        return left.pop(0)

    return source, left


def with_ids(value: object) -> Any:
    if isinstance(value, Entity):
        return value.id
    if isinstance(value, dict):
        return {with_ids(key): with_ids(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [with_ids(item) for item in value]
    return value
