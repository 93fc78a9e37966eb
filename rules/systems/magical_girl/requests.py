"""What a player asks of the GM."""

from typing import Self

from rules.common.telling import note_sheet_readers
from rules.engine import Character, Command, Draft, Line, Question, Refusal, View, Who


class Request(Question):
    who: Who
    name: str

    def shown(self, view: View) -> Self | None:
        return self if view.reads_sheet(self.who.id) else None

    def submit(self, table: Draft, character: Character, wish: str) -> None:
        waiting = [each for _, each in table.questions(type(self)) if each.who.id == character.id]
        if waiting:
            raise Refusal(f"The GM has yet to answer about {waiting[0].name}.")
        table.ask(self)
        note_sheet_readers(table, character, f"{character.name} hopes to {wish} {self.name}.")


class Decline(Command):
    prompt: int
    reason: Line = ""

    def decide(self, table: Draft) -> None:
        prompt, request = table.answering(self.prompt, Request)
        table.delete(prompt)
        character = table.character(request.who.id)
        note_sheet_readers(
            table, character, f"For {character.name}, {request.name} will have to wait. {self.reason}".strip()
        )
