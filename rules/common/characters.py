"""Characters, as far as they are alike in every game."""

from typing import Any, ClassVar, Literal, Self

from pydantic import field_validator

from rules.engine import (
    Audience,
    Character,
    Command,
    Draft,
    Line,
    Name,
    Prompt,
    Prose,
    Question,
    Refusal,
    Scene,
    Seat,
    Sheet,
    View,
    Who,
    fold,
)
from rules.engine.commands import Sender
from rules.engine.entities import COLOURS, Colour

from .editing import Edit
from .groups import beside, place_of, seat_players

CHARACTERS_PER_PLAYER = 10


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
            scene = table.find(Scene, self.scene or table.scene_id).id
            return add_character(table, self.name, sheet, npc=True, hidden=self.hidden, scene=scene, **texts)
        seat = (_player(table, self.player) if self.player else None) if table.is_gm else table.seat
        _check_name(table, self.name)
        if seat and sum(each.seat == seat.id for each in table.whole_party) >= CHARACTERS_PER_PLAYER:
            raise Refusal(f"A seat plays at most {CHARACTERS_PER_PLAYER} characters. Retire one first.")
        character = add_character(table, self.name, sheet, seat=seat, scene=place_of(table, table.scene_id), **texts)
        seat_players(table)
        table.note(f"{character.name} joins the story.", character)
        return ask_for_approval(table, character) if self.needs_approval else character


def _player(table: Draft, id: int) -> Seat:
    seat = table.find(Seat, id)
    if seat.removed or seat.role == "spectator":
        raise Refusal(f"{seat.name} is not a player at this table.")
    return seat


def _check_name(table: Draft, name: str, renaming: int = 0) -> None:
    if any(fold(each.name) == fold(name) and each.id != renaming for each in table.whole_party):
        raise Refusal(f"The party already has a character called {name}.")


class AddExtra(NewCharacter):
    """An NPC with no sheet: a name for the story."""

    sender = "gm"

    npc: Literal[True] = True

    def decide(self, table: Draft) -> None:
        self.create(table, None)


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
            _check_name(table, self.name, character.id)
        table.update(character, **self.edits(character, "name", "colour", "description", "backstory"))


class HideCharacter(Command):
    character: int
    hidden: bool

    def decide(self, table: Draft) -> None:
        character = table.character(self.character)
        if not character.npc:
            raise Refusal("Only an NPC can be hidden.")
        table.update(character, hidden=self.hidden)
        if character.hidden != self.hidden:
            table.note(f"{character.name} {'is hidden from the players' if self.hidden else 'appears'}.", character)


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
        seat_players(table)
        with beside(table, character):
            table.note(f"{character.name} is now played by {seat.name if seat else 'the GM'}.", character)


class MoveNpc(Command):
    """Into a scene, or with none to travel with the party."""

    undoable = False

    character: int
    scene: int | None = None

    def decide(self, table: Draft) -> None:
        character = table.character(self.character)
        if not character.npc:
            raise Refusal("Only an NPC can be moved alone.")
        _withdraw(table, character)
        table.update(character, scene=table.find(Scene, self.scene).id if self.scene else None)


class RetireCharacter(Command):
    sender = "player"
    undoable = False

    character: int
    retired: bool = True

    def decide(self, table: Draft) -> None:
        character = table.controlled(self.character)
        if character.retired == self.retired:
            return
        if self.retired:
            _withdraw(table, character)
        elif not table.is_gm:
            raise Refusal("Only the GM can bring a retired character back.")
        elif not character.npc:
            _check_name(table, character.name)
            character = table.update(character, scene=place_of(table, table.scene_id))
        with beside(table, character):
            table.note(f"{character.name} {'leaves' if self.retired else 'returns to'} the story.", character)
        table.update(character, retired=self.retired)
        seat_players(table)


def _withdraw(table: Draft, character: Character) -> None:
    for prompt in table.children(Prompt, None):
        if isinstance(prompt.question, SheetReview) and prompt.question.character.id == character.id:
            table.cancel(prompt)
    for scene in (None, character.scene or table.campaign.scene):
        excuse(table, character, scene)


def excuse(table: Draft, character: Character, scene: int | None) -> None:
    """Stops a scene's prompts from waiting for a character who is leaving it."""
    for prompt in table.children(Prompt, scene):
        if prompt.characters == (character.id,):
            table.cancel(prompt)
        elif character.id in prompt.characters and table.get(Prompt, prompt.id):
            table.update(prompt, characters=tuple(each for each in prompt.characters if each != character.id))


class SheetReview(Question):
    character: Who

    def shown(self, view: View) -> Self | None:
        return self if view.controls(self.character.id) else None


def ask_for_approval(table: Draft, character: Character) -> Character:
    """The GM's own work needs none. Whether an unapproved character may act is for the game to say."""
    if table.is_gm:
        return character
    if all(review.character.id != character.id for _, review in table.questions(SheetReview)):
        table.add(Prompt, question=SheetReview(character=character.who))
    return table.update(character, approved=False)


class ReviewSheet(Command):
    undoable = False

    character: int
    approve: bool
    note: Line = ""

    def decide(self, table: Draft) -> None:
        character = table.update(table.character(self.character), approved=self.approve)
        for prompt, review in table.questions(SheetReview):
            if review.character.id == character.id:
                table.delete(prompt)
        verdict = "approves" if self.approve else "asks for changes to"
        audience = Audience(gm=True, seats=(character.seat,) if character.seat else ())
        table.note(f"The GM {verdict} {character.name}’s sheet. {self.note}".strip(), character, to=audience)
