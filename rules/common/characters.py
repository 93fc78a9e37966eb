"""Making characters, as far as that is alike in every game."""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar

from pydantic import Field, field_validator

from rules.engine import Character, Command, Draft, Line, Name, Prose, Reader, Refusal, Seat, Sheet, Who, normalise_name
from rules.engine.commands import Sender
from rules.engine.entities import COLOURS
from rules.engine.text import NAME_LIMIT
from rules.looks import LookCode

from .approval import ask_for_approval
from .groups import place_of, seat_players
from .requests import SeatRequest, close_requests

CHARACTERS_PER_PLAYER = 10
Unfinished = Annotated[
    Line, Field(max_length=NAME_LIMIT)
]  # a name that may still be blank, so that a form has a preview

# A feature with something to give each new NPC adds a function here.
ON_NEW_NPC: list[Callable[[Draft, Character], None]] = []


def every_character(table: Reader) -> list[Character]:
    """The retired and those in other scenes too, for when the rules change under them."""
    scenes = [scene.id for status in ("live", "prepared", "archived") for scene in table.scenes(status)]
    return [character for place in (None, "retired", *scenes) for character in table.children(Character, place)]


def add_character(
    table: Draft, name: str, sheet: Sheet | None, *, seat: Seat | None = None, **fields: object
) -> Character:
    fields.setdefault("colour", seat.colour if seat else len(table.cast) % COLOURS)
    character = table.add(Character, name=name, sheet=sheet, seat=seat.id if seat else None, **fields)
    for hook in ON_NEW_NPC if character.npc else ():
        hook(table, character)
    return table.character(character)


class NewCharacter(Command):
    """The base of a game's builder. A player builds their own; the GM builds for any seat, or an NPC."""

    sender: ClassVar[Sender] = "player"
    undoable = False
    needs_approval: ClassVar[bool] = False

    name: Name
    description: Prose = ""
    backstory: Prose = ""
    look: LookCode = ""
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
        texts: dict[str, Any] = {"description": self.description, "backstory": self.backstory, "look": self.look}
        if not table.is_gm and (self.npc or self.hidden or self.scene or self.player not in (None, table.seat_id)):
            raise Refusal("Only the GM can make NPCs and other players' characters.")
        if self.npc:
            scene = table.scene_numbered(self.scene or table.scene_id).id
            return add_character(table, self.name, sheet, npc=True, hidden=self.hidden, scene=scene, **texts)
        seat = (player_seat(table, self.player) if self.player else None) if table.is_gm else table.seat
        check_name(table, self.name)
        if seat and sum(each.seat == seat.id for each in table.whole_party) >= CHARACTERS_PER_PLAYER:
            raise Refusal(f"A seat plays at most {CHARACTERS_PER_PLAYER} characters. Retire one first.")
        character = add_character(table, self.name, sheet, seat=seat, scene=place_of(table, table.scene_id), **texts)
        close_requests(table, PlayRequest, character.seat)
        seat_players(table)
        table.note(f"{character.name} joins the story.", character)
        return ask_for_approval(table, character) if self.needs_approval else character


def player_seat(table: Draft, id: int) -> Seat:
    seat = table.find(Seat, id)
    if seat.removed or seat.role == "spectator":
        raise Refusal(f"{seat.name} is not a player at this table.")
    return seat


def check_name(table: Draft, name: str, renaming: int = 0) -> None:
    if any(normalise_name(each.name) == normalise_name(name) and each.id != renaming for each in table.whole_party):
        raise Refusal(f"The party already has a character called {name}.")


class PlayRequest(SeatRequest):
    character: Who

    @property
    def wording(self) -> str:
        return f"play {self.character.name}"

    @property
    def about_ids(self) -> tuple[int, ...]:
        return (self.character.id,)
