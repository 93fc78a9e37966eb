"""The pause card, lines and veils. Who played or added one is never stored."""

from collections.abc import Sequence
from typing import Literal, Self

from rules.engine import EVERYONE, Command, Draft, Entity, Line, Reader, Refusal, View, normalise_name


class PauseCard(Entity):
    def seen_by(self, view: View) -> Self:
        return self


class Boundary(Entity):
    """A line is never crossed; a veil may happen, off screen."""

    limit = 100

    kind: Literal["line", "veil"]
    text: Line

    def seen_by(self, view: View) -> Self | None:
        return None if view.role == "spectator" else self


def paused(table: Reader) -> bool:
    return bool(table.children(PauseCard, None))


def boundaries(table: Reader) -> Sequence[Boundary]:
    return table.children(Boundary, None)


class Pause(Command):
    """Anonymous commands have no request key, so each of these is harmless to repeat."""

    sender = "player"
    undoable = False
    anonymous = True

    def decide(self, table: Draft) -> None:
        if not paused(table):
            table.add(PauseCard)
            table.note("Someone plays the pause card.", to=EVERYONE)


class Resume(Command):
    undoable = False

    def decide(self, table: Draft) -> None:
        for card in table.children(PauseCard, None):
            table.delete(card)
            table.note("Play goes on.", to=EVERYONE)


class AddBoundary(Command):
    sender = "player"
    undoable = False
    anonymous = True

    kind: Literal["line", "veil"]
    text: Line

    def decide(self, table: Draft) -> None:
        if not self.text:
            raise Refusal("Say what the table should keep away from.")
        if all(
            (each.kind, normalise_name(each.text)) != (self.kind, normalise_name(self.text))
            for each in boundaries(table)
        ):
            table.add(Boundary, kind=self.kind, text=self.text)
            table.note(f"Someone adds a {self.kind}. It is in the menu, under “Lines and veils”.", to=EVERYONE)


class RemoveBoundary(Command):
    undoable = False
    erases = True

    boundary: int

    def decide(self, table: Draft) -> None:
        boundary = table.find(Boundary, self.boundary)
        table.delete(boundary)
        table.note(f"The GM takes a {boundary.kind} off the list.", to=EVERYONE)
