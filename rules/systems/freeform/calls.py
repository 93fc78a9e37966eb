"""Rolls that the GM asks for, which wait for their players."""

from collections.abc import Sequence

from rules.common.checks import BaseAnswerCheck, BaseCallCheck, SoloCheck, WaitingCheck
from rules.engine import Character, Draft, Line, Reader, View, fold

from .rolling import Forecast, MakeRoll, rolls_of
from .ruleset import Score


class CalledRoll(SoloCheck):
    saved: str
    target: int | None

    def roll(self, modifier: int) -> MakeRoll:
        return MakeRoll(character=self.who.id, saved=self.saved, modifier=modifier, target=self.target)


class CallCheck(BaseCallCheck):
    saved: Line = ""
    target: Score | None = None

    def why_not_roll(self, table: Reader, character: Character) -> str | None:
        if character.npc:
            return f"Roll for {character.name} yourself, under Act."
        if not self.saved:
            return "Press the roll to call for."
        return (
            None
            if fold(self.saved) in rolls_of(table, character)
            else f"{character.name} has no roll called {self.saved}."
        )

    def what(self, table: Reader) -> str:
        return self.saved if self.target is None else f"{self.saved} against {self.target}"

    def ask(self, table: Draft, rollers: Sequence[Character]) -> None:
        for each in rollers:
            saved = rolls_of(table, each)[fold(self.saved)].name
            table.ask(CalledRoll(who=each.who, doing=self.doing, saved=saved, target=self.target), each)


class AnswerCheck(BaseAnswerCheck):
    modifier: Score = 0

    def respond(self, table: Draft, check: WaitingCheck, character: Character) -> None:
        CalledRoll.of(check).roll(self.modifier).decide(table)

    def odds(self, table: View, check: WaitingCheck, character: Character) -> Forecast:
        return CalledRoll.of(check).roll(self.modifier).preview(table)
