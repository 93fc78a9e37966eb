"""The GM looks over a player's new or changed sheet."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol, Self, runtime_checkable

from rules.engine import Character, Command, Draft, Line, Prompt, Question, Reader, View, Who

from .telling import player_and_gm


class Allowance(NamedTuple):
    label: str
    held: int
    allowed: int


@runtime_checkable
class Budgeted(Protocol):
    """A `System` whose builder has budgets. A character from a file may have outgrown them, so the GM is only shown."""

    def allowances(self, table: Reader, character: Character) -> Iterable[Allowance]: ...


def excesses_of(table: Reader, character: Character) -> tuple[str, ...]:
    allowances = table.system.allowances(table, character) if isinstance(table.system, Budgeted) else ()
    return tuple(f"{label} {held:,}, not {allowed:,}" for label, held, allowed in allowances if held > allowed)


class SheetReview(Question):
    character: Who
    excesses: tuple[str, ...] = ()  # over a new character, on a sheet that no builder made

    def shown(self, view: View) -> Self | None:
        return self if view.controls(self.character.id) else None


def ask_for_approval(table: Draft, character: Character, excesses: tuple[str, ...] = ()) -> Character:
    """The GM's own work needs none. Whether an unapproved character may act is for the game to say."""
    if table.is_gm:
        return character
    if all(review.character.id != character.id for _, review in table.questions(SheetReview)):
        table.add(Prompt, question=SheetReview(character=character.who, excesses=excesses))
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
        text = f"The GM {verdict} {character.name}’s sheet. {self.note}"
        table.note(text.strip(), character, to=player_and_gm(character))
