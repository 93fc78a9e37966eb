"""Checks that wait for a player. Exposure, dozing and lessons are all calls, answered by the one command."""

from collections.abc import Sequence
from typing import Self

from rules.common.checks import BaseAnswerCheck, BaseCallCheck, SoloCheck, WaitingCheck
from rules.common.lists import named
from rules.engine import Character, Draft, Name, Reader, View, normalise_name

from ..character.library import abilities_of
from ..character.sheet import ATTRIBUTES, Bonus, sheet_of
from .dice import Roll
from .rolls import Attempt, Claim, Terms, attempt, roll_check, situation


class Call(SoloCheck):
    @property
    def may_waive(self) -> bool:
        """An illness, a doze or a lesson follows from the roll."""
        return isinstance(self, CalledCheck)

    def terms(self, table: Reader) -> Terms:
        raise NotImplementedError

    def resolve(self, table: Draft, character: Character, roll: Roll) -> None:
        """What follows from the roll."""

    def roll(self, table: Draft, claim: Claim) -> None:
        roll = roll_check(table, table.actor(self.who.id), claim, self.terms(table))
        self.resolve(table, table.character(self.who.id), roll)


def knows(table: Reader, character: Character, using: str) -> bool:
    return normalise_name(using) in ATTRIBUTES or named(abilities_of(table, character), using) is not None


class CalledCheck(Call):
    using: str | None
    modifier: int
    secret: bool

    def terms(self, table: Reader) -> Terms:
        """One who lacks the skill that was called for makes do with something else."""
        using = self.using if self.using and knows(table, table.character(self.who.id), self.using) else None
        return Terms(doing=self.doing, using=using, parts=situation(self.modifier), secret=self.secret)

    def shown(self, view: View) -> Self | None:
        return super().shown(view) and (self.but(modifier=0) if self.secret else self)


class CallCheck(BaseCallCheck):
    using: Name | None = None
    modifier: Bonus = 0
    secret: bool = False

    def what(self, table: Reader) -> str:
        """What an NPC rolls is kept off its card, and so out of the call."""
        return self.using if self.using and not any(each.npc for each in self.rollers(table)) else "a check"

    def ask(self, table: Draft, rollers: Sequence[Character]) -> None:
        for each in rollers:
            sheet_of(each)
            table.ask(CalledCheck(who=each.who, **self.model_dump(exclude={"characters"})), each)


class AnswerCheck(BaseAnswerCheck):
    claim: Claim = Claim()

    def respond(self, table: Draft, check: WaitingCheck, character: Character) -> None:
        Call.of(check).roll(table, self.claim)

    def odds(self, table: View, check: WaitingCheck, character: Character) -> Attempt:
        return attempt(table, character, self.claim, Call.of(check).terms(table))
