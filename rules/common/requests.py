"""What a player asks of the GM. Each game writes only how a request is made and allowed."""

from typing import ClassVar, Self

from rules.engine import Audience, Draft, Prompt, Question, View, Who

from .prompts import CharacterQuestion
from .telling import note_sheet_readers


class BaseRequest(Question):
    """Its card has Decline for the GM and Withdraw for whoever asked."""

    undoable: ClassVar[bool] = True  # whether declining or withdrawing it is a game action

    @property
    def asker(self) -> Who:
        raise NotImplementedError

    @property
    def wording(self) -> str:
        """Ends "Maren asks to …"."""
        raise NotImplementedError

    @property
    def about_ids(self) -> tuple[int, ...]:
        return (self.asker.id,)

    def replaces(self, earlier: Self) -> bool:
        """Given an open request of the same type and asker."""
        return True

    def may_withdraw(self, view: View) -> bool:
        return view.controls(self.asker.id)

    def note(self, table: Draft, text: str) -> None:
        note_sheet_readers(table, table.character(self.asker.id), text)

    def submit(self, table: Draft) -> None:
        for prompt, earlier in table.questions(type(self)):
            if earlier.asker.id == self.asker.id and self.replaces(earlier):
                table.delete(prompt)
        self.open(table)

    def open(self, table: Draft) -> None:
        table.ask(self)
        self.note(table, f"{self.asker.name} asks to {self.wording}.")


class Request(CharacterQuestion, BaseRequest):
    """Made for a character, `who`."""

    @property
    def asker(self) -> Who:
        return self.who


class SeatRequest(BaseRequest):
    """Made outside the story, so it outlasts the scene, and only that seat and the GM know of it."""

    undoable = False

    seat: Who

    @property
    def asker(self) -> Who:
        return self.seat

    @property
    def about_ids(self) -> tuple[int, ...]:
        return ()

    def shown(self, view: View) -> Self | None:
        return self if self.may_withdraw(view) else None

    def may_withdraw(self, view: View) -> bool:
        return view.seat_id == self.seat.id

    def note(self, table: Draft, text: str) -> None:
        table.note(text, to=Audience(gm=True, seats=(self.seat.id,)))

    def open(self, table: Draft) -> None:
        table.add(Prompt, question=self)


def close_requests(table: Draft, kind: type[BaseRequest], asker: int | None) -> None:
    """Closes, without a word, what a character or seat no longer needs an answer to."""
    for prompt, request in table.questions(kind):
        if request.asker.id == asker:
            table.delete(prompt)
