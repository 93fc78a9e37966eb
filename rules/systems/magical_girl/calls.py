"""Checks that wait for a player. Exposure, dozing and lessons are all calls, answered by the one command."""

from typing import Self

from pydantic import Field

from rules.common.choosing import MOST_CHOSEN
from rules.common.lists import named
from rules.common.prompts import question_in
from rules.engine import (
    GM_ALONE,
    Character,
    Command,
    Draft,
    Line,
    Name,
    Question,
    Reader,
    Refusal,
    View,
    Who,
    fold,
    listed,
)

from .catalogue import abilities_of
from .checks import Attempt, Claim, Terms, attempt, roll_check, situation
from .choosing import each_of
from .d10 import Roll
from .sheet import ATTRIBUTES, Bonus


class Call(Question):
    who: Who

    def terms(self, table: Reader) -> Terms:
        raise NotImplementedError

    def resolve(self, table: Draft, character: Character, roll: Roll) -> None:
        """What follows from the roll."""

    def shown(self, view: View) -> Self | None:
        return self if view.reads_sheet(self.who.id) else None

    def roll(self, table: Draft, claim: Claim) -> None:
        roll = roll_check(table, table.actor(self.who.id), claim, self.terms(table))
        self.resolve(table, table.character(self.who.id), roll)


def knows(table: Reader, character: Character, using: str) -> bool:
    return fold(using) in ATTRIBUTES or named(abilities_of(table, character), using) is not None


class CalledCheck(Call):
    doing: str
    using: str | None
    modifier: int
    secret: bool

    def terms(self, table: Reader) -> Terms:
        """One who lacks the skill that was called for makes do with something else."""
        using = self.using if self.using and knows(table, table.character(self.who.id), self.using) else None
        return Terms(doing=self.doing, using=using, parts=situation(self.modifier), secret=self.secret)

    def shown(self, view: View) -> Self | None:
        return super().shown(view) and (self.but(modifier=0) if self.secret else self)


class CallCheck(Command):
    """With nobody chosen, the whole party rolls."""

    characters: tuple[int, ...] = Field(default=(), max_length=MOST_CHOSEN)
    doing: Line = ""
    using: Name | None = None
    modifier: Bonus = 0
    secret: bool = False

    def decide(self, table: Draft) -> None:
        characters = each_of(table, self.characters or [each.id for each in table.party])
        if not characters:
            raise Refusal("The party is not here. Choose who rolls.")
        for character in characters:
            table.ask(CalledCheck(who=character.who, **self.model_dump(exclude={"characters"})), character)
        if party := [each for each in characters if not each.npc]:
            table.note(self._announcement(party))
        if npcs := [each for each in characters if each.npc]:
            table.note(self._announcement(npcs), to=GM_ALONE)

    def _announcement(self, characters: list[Character]) -> str:
        purpose = f": {self.doing.rstrip('.')}" if self.doing else ""
        return f"The GM calls on {listed(each.name for each in characters)} to roll {self.using or 'a check'}{purpose}."


class AnswerCall(Command):
    sender = "player"

    prompt: int
    claim: Claim = Claim()

    def preview(self, table: View) -> Attempt:
        call = question_in(table, self.prompt, Call)
        return attempt(table, table.character(call.who.id), self.claim, call.terms(table))

    def decide(self, table: Draft) -> None:
        prompt, call = table.answering(self.prompt, Call)
        table.delete(prompt)
        call.roll(table, self.claim)
