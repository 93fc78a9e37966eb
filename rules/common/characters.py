"""Characters, as far as they are alike in every game."""

from typing import Annotated, Any, ClassVar

from pydantic import Field, field_validator

from rules.engine import Character, Command, Draft, Line, Name, Prose, Reader, Refusal, Seat, Sheet, Who, fold
from rules.engine.commands import Sender
from rules.engine.entities import COLOURS, Colour
from rules.engine.text import NAME_LIMIT

from .approval import ask_for_approval
from .editing import Edit
from .groups import beside, place_of, seat_players
from .requests import SeatRequest, close_requests

CHARACTERS_PER_PLAYER = 10
Unfinished = Annotated[
    Line, Field(max_length=NAME_LIMIT)
]  # a name that may still be blank, so that a form has a preview


def every_character(table: Reader) -> list[Character]:
    """The retired and those in other scenes too, for when the rules change under them."""
    scenes = [scene.id for status in ("live", "prepared", "archived") for scene in table.scenes(status)]
    return [character for place in (None, "retired", *scenes) for character in table.children(Character, place)]


def add_character(
    table: Draft, name: str, sheet: Sheet | None, *, seat: Seat | None = None, **fields: object
) -> Character:
    fields.setdefault("colour", seat.colour if seat else len(table.cast) % COLOURS)
    return table.add(Character, name=name, sheet=sheet, seat=seat.id if seat else None, **fields)


class NewCharacter(Command):
    """The base of a game's builder. A player builds their own; the GM builds for any seat, or an NPC."""

    sender: ClassVar[Sender] = "player"
    undoable = False
    needs_approval: ClassVar[bool] = False

    name: Name
    description: Prose = ""
    backstory: Prose = ""
    player: int | None = None
    npc: bool = False
    hidden: bool = False
    scene: int | None = None  # where an NPC waits, when that is not here

    @field_validator("npc", mode="before")
    @classmethod
    def _as_a_form_sends_it(cls, value: object) -> object:
        """A subclass that narrows the field to `Literal[True]` would otherwise refuse a hidden input's text."""
        return True if value == "true" else value

    def create(self, table: Draft, sheet: Sheet | None) -> Character:
        texts: dict[str, Any] = {"description": self.description, "backstory": self.backstory}
        if not table.is_gm and (self.npc or self.hidden or self.scene or self.player not in (None, table.seat_id)):
            raise Refusal("Only the GM can make NPCs and other players' characters.")
        if self.npc:
            scene = table.scene_numbered(self.scene or table.scene_id).id
            return add_character(table, self.name, sheet, npc=True, hidden=self.hidden, scene=scene, **texts)
        seat = (_player(table, self.player) if self.player else None) if table.is_gm else table.seat
        check_name(table, self.name)
        if seat and sum(each.seat == seat.id for each in table.whole_party) >= CHARACTERS_PER_PLAYER:
            raise Refusal(f"A seat plays at most {CHARACTERS_PER_PLAYER} characters. Retire one first.")
        character = add_character(table, self.name, sheet, seat=seat, scene=place_of(table, table.scene_id), **texts)
        close_requests(table, PlayRequest, character.seat)
        seat_players(table)
        table.note(f"{character.name} joins the story.", character)
        return ask_for_approval(table, character) if self.needs_approval else character


def _player(table: Draft, id: int) -> Seat:
    seat = table.find(Seat, id)
    if seat.removed or seat.role == "spectator":
        raise Refusal(f"{seat.name} is not a player at this table.")
    return seat


def check_name(table: Draft, name: str, renaming: int = 0) -> None:
    if any(fold(each.name) == fold(name) and each.id != renaming for each in table.whole_party):
        raise Refusal(f"The party already has a character called {name}.")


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


class PlayRequest(SeatRequest):
    character: Who

    @property
    def wording(self) -> str:
        return f"play {self.character.name}"

    @property
    def about_ids(self) -> tuple[int, ...]:
        return (self.character.id,)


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
        seat = _player(table, self.player) if self.player else None
        table.update(character, seat=seat.id if seat else None)
        for prompt, request in table.questions(PlayRequest):
            if request.seat.id == self.player or request.character.id == character.id:
                table.delete(prompt)
        seat_players(table)
        with beside(table, character):
            table.note(f"{character.name} is now played by {seat.name if seat else 'the GM'}.", character)
