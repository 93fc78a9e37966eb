"""A seat's private notes. Their commits tell nothing and are no game action, so no log shows them to anyone."""

from typing import Annotated, Self

from rules.common.editing import Edit
from rules.engine import Command, Draft, Entity, Name, Prose, References, Refusal, View


class PrivateNote(Entity):
    limit = 200

    seat: Annotated[int, References("seat")]
    title: Name
    text: Prose = ""

    @property
    def parent(self) -> int:
        return self.seat

    def seen_by(self, view: View) -> Self | None:
        return self if view.private_seat_id == self.seat else None


def _own(table: Draft, note: int) -> PrivateNote:
    """Through the sender's view, since `known` would let a GM name any row."""
    return table.view.find(PrivateNote, note)


class AddNote(Command):
    sender = "player"
    undoable = False

    title: Name
    text: Prose = ""

    def decide(self, table: Draft) -> None:
        if table.seat.witnesses:
            raise Refusal("Your private notes are sealed until another player confirms that it is you.")
        table.add(PrivateNote, seat=table.seat.id, title=self.title, text=self.text)


class EditNote(Edit):
    sender = "player"

    note: int
    title: Name | None = None
    text: Prose | None = None

    def decide(self, table: Draft) -> None:
        note = _own(table, self.note)
        table.update(note, **self.edits(note, "title", "text"))


class DeleteNote(Command):
    sender = "player"
    undoable = False
    erases = True

    note: int

    def decide(self, table: Draft) -> None:
        table.delete(_own(table, self.note))
