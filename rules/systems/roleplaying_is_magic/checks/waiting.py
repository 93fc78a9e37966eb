"""A check that waits to be rolled. Tasks, reactions, resistance and defence are each a kind of it."""

from typing import ClassVar, Literal, Self

from rules.common.prompts import CharacterQuestion
from rules.engine import Draft, Line, Prompt, Reader, Record, View, Who, derived

from ..character.attributes import Basis, Harmable
from ..conflict.state import spend_actions, why_not_able
from .bonuses import Claim
from .difficulty import Difficulty

Weakness = Literal["pulled_punches", "overextending", "all_or_nothing"]


class Intent(Record):
    outcome: Line = ""
    secondary: Line = ""
    weakness: Weakness | None = None

    @property
    def stated(self) -> bool:
        return bool(self.outcome or self.secondary or self.weakness)


class Attempt(CharacterQuestion):
    waiting: ClassVar[str] = "To roll"  # the badge on the character

    doing: str
    intent: Intent = Intent()
    difficulty: Difficulty = Difficulty()
    basis: Basis = ()  # when it is not the player's to pick
    claim: Claim = Claim()
    ruled: bool = False  # the GM has ruled on the claim, so only the Willpower is still to choose
    active: bool = False  # it takes the character's action
    helpers: tuple[Who, ...] = ()
    lenders: tuple[int, ...] = ()  # the helpers who offer a Willpower, to lend an aspect
    opponent: Who | None = None

    @property
    def resisted(self) -> Harmable | None:
        """The attribute at risk, if this is a resistance check."""
        return None

    def shown(self, view: View) -> Self | None:
        return super().shown(view) and (
            self.but(difficulty=self.difficulty.shown()) if self.difficulty.hidden else self
        )

    def why_not_roll(self, table: Reader) -> str | None:
        return why_not_able(table, self.who.id) if self.active else None

    def able_helpers(self, table: Reader) -> list[Who]:
        """A friend who has since been sidelined, or whose turn has passed, adds nothing."""
        if not self.helpers:
            return []
        here = {character.id for character in table.cast}
        return [helper for helper in self.helpers if helper.id in here and not why_not_able(table, helper.id)]

    def take_actions(self, table: Draft) -> None:
        helpers = [helper.id for helper in self.able_helpers(table)]
        spend_actions(table, [self.who.id, *helpers] if self.active else helpers)

    def lapse(self, table: Draft, prompt: Prompt) -> None:
        """Runs while the character is sidelined."""
        table.delete(prompt)
        table.note(f"{self.who.name} is sidelined, and cannot make the check.", self.who.id)


@derived
def why_not_free(table: Reader, character: int) -> str | None:
    """An open task holds the action of its character and their helpers until it is rolled or dropped."""
    name = table.character(character).name
    for _, attempt in table.questions(Attempt):
        if attempt.active and attempt.who.id == character:
            return f"{name} is already in the middle of a task."
        if any(helper.id == character for helper in attempt.helpers):
            return f"{name} is assisting a friend."
    return None


@derived
def why_not_act(table: Reader, character: int) -> str | None:
    return why_not_able(table, character) or why_not_free(table, character)
