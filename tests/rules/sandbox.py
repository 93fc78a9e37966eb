"""A table in memory, for testing rules with scripted dice and no database."""

from datetime import UTC, datetime

import rules.common  # noqa: F401
from rules.common.founding import Found, SetUpSample
from rules.engine import Campaign, Character, Command, Context, Entry, Seat, Table, View, Viewer, decide, parse
from rules.engine.entities import ENTITIES


class MemoryLog:
    def __init__(self):
        self.entries = {}

    def entry(self, number):
        return self.entries.get(number)

    def changes_since(self, number):
        return [entry for entry in self.entries.values() if entry.id > number and entry.changes]

    def last_sent(self, seat):
        return max((entry.id for entry in self.entries.values() if entry.seat == seat), default=None)

    def actions(self, scene, count):
        standing = [each for each in self.entries.values() if each.undoable and not each.struck and each.scene == scene]
        return standing[::-1][:count]


class Arrange(Command):
    """Sets a test's stage by writing to the draft directly."""

    sender = "server"
    undoable = False

    write: object

    def decide(self, table):
        self.write(table)


class Sandbox:
    """Seats: "GM", "Juniper", "Star", "Star Petal" and the spectator "Onlooker"."""

    def __init__(self, system, *, sample=False):
        self.table = Table(0, [Campaign(name="Test", system=system)])
        self.log = MemoryLog()
        self.now = datetime(2027, 1, 2, 20, 0, tzinfo=UTC)
        self.run(None, Found(gm="GM"))
        if sample:
            self.run(None, SetUpSample())
        else:
            roles = {"Juniper": "player", "Star": "player", "Star Petal": "player", "Onlooker": "spectator"}
            self.arrange(lambda table: [table.add(Seat, name=name, role=role) for name, role in roles.items()])

    def run(self, seat, command, dice=()):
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

    def do(self, seat, command, /, dice=(), **fields):
        """Sends a command by name, as a page would. Rows stand for their ids. Gives the entry."""
        return self.run(self.seat(seat).id, parse(self.table.system.key, command, with_ids(fields)), dice)

    def preview(self, seat, command, /, **fields):
        return parse(self.table.system.key, command, with_ids(fields)).preview(self.view(seat))

    def arrange(self, write, dice=()):
        """Runs `write(draft)` as the server and gives what it returns."""
        results = []
        self.run(None, Arrange(write=lambda table: results.append(write(table))), dice)
        return results[0]

    def seat(self, name):
        return next(row for row in self.table if isinstance(row, Seat) and row.name == name)

    def character(self, name):
        return next(row for row in self.table if isinstance(row, Character) and row.name == name)

    def view(self, seat):
        return View(self.table, Viewer.at(self.table, self.seat(seat)), self.log)

    def heard(self, seat, entry):
        """The events of an entry that a seat is shown."""
        seen = self.view(seat).entry(entry.id)
        return seen.events if seen else []

    @property
    def prompt(self):
        """The newest open prompt."""
        return self.table.prompts[-1]


def scripted_dice(dice):
    if callable(dice):
        return dice, []
    left = list(dice)

    def source(sides):
        assert left, f"a d{sides} was rolled that the test did not script"
        assert 1 <= left[0] <= sides, f"a d{sides} cannot show {left[0]}"
        return left.pop(0)

    return source, left


def with_ids(value):
    if hasattr(value, "entity"):
        return value.id
    if isinstance(value, dict):
        return {with_ids(key): with_ids(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [with_ids(item) for item in value]
    return value


def whole_view(view, table):
    """Every row of the table as the view holds it, as JSON, with the private fields that its seat may ask for."""
    rows = filter(None, (view.get(type(row), row.id) for row in sorted(table, key=lambda row: row.id)))
    whole = (view.unredacted(row) if isinstance(row, Character) else row for row in rows)
    return "\n".join(row.model_dump_json(warnings=False) for row in whole)
