"""Editing a character's name and story, and asking for or handing over a character."""

from rules.common.characters import PlayRequest, check_name, player_seat
from rules.common.editing import Edit
from rules.common.groups import seat_players, working_in_scene_of
from rules.engine import Command, Draft, Name, Prose, Refusal
from rules.engine.entities import Colour


class EditCharacter(Edit):
    sender = "player"

    character: int
    name: Name | None = None
    colour: Colour | None = None
    description: Prose | None = None
    backstory: Prose | None = None

    def decide(self, table: Draft) -> None:
        character = table.controlled(self.character)
        if self.name and not character.npc:
            check_name(table, self.name, character.id)
        table.update(character, **self.edits(character, "name", "colour", "description", "backstory"))


class AskToPlay(Command):
    """A newcomer asks for a character whom nobody plays. The GM decides, since a character comes with secrets."""

    sender = "player"
    undoable = False

    character: int

    def decide(self, table: Draft) -> None:
        character = table.target(self.character)
        if character.npc or character.seat:
            raise Refusal(f"Somebody already plays {character.name}.")
        PlayRequest(seat=table.seat.who, character=character.who).submit(table)


class AssignCharacter(Command):
    """Hands a character to a seat, or with none back to the GM."""

    undoable = False

    character: int
    player: int | None = None

    def decide(self, table: Draft) -> None:
        character = table.character(self.character)
        if character.npc:
            raise Refusal("NPCs are the GM's to play.")
        seat = player_seat(table, self.player) if self.player else None
        table.update(character, seat=seat.id if seat else None)
        for prompt, request in table.questions(PlayRequest):
            if request.seat.id == self.player or request.character.id == character.id:
                table.delete(prompt)
        seat_players(table)
        with working_in_scene_of(table, character):
            table.note(f"{character.name} is now played by {seat.name if seat else 'the GM'}.", character)
