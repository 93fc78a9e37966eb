"""A newcomer asks for a character whom nobody plays. The GM decides, since a character comes with secrets."""

from typing import Self

from rules.engine import Audience, Command, Draft, Prompt, Question, Refusal, View, Who


class PlayRequest(Question):
    seat: Who
    character: Who

    def shown(self, view: View) -> Self | None:
        return self if view.seat_id == self.seat.id else None

    def cancelled(self, table: Draft, prompt: Prompt) -> None:
        table.note(f"{self.character.name} stays with the GM.", to=Audience(gm=True, seats=(self.seat.id,)))


def close_requests(table: Draft, *, seat: int | None, character: int | None = None) -> None:
    for prompt, request in table.questions(PlayRequest):
        if request.seat.id == seat or request.character.id == character:
            table.delete(prompt)


class AskToPlay(Command):
    """It replaces the seat's earlier request."""

    sender = "player"
    undoable = False

    character: int

    def decide(self, table: Draft) -> None:
        character = table.target(self.character)
        if character.npc or character.seat:
            raise Refusal(f"Somebody already plays {character.name}.")
        close_requests(table, seat=table.seat.id)
        table.add(Prompt, question=PlayRequest(seat=table.seat.who, character=character.who))
