"""The GM calls for a roll."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from pydantic import Field

from rules.common.checks import BaseCallCheck
from rules.common.lists import look_up
from rules.engine import Character, Command, Draft, Line, Reader, Refusal, View, Who

from .checks import Check, CheckSet, card_for
from .difficulties import difficulties
from .house_rules import house_rules
from .lists import Attribute, Key, lists_of
from .rolls import Roll, Terms, roll_for
from .sheet import Adjustment, sheet_of
from .targets import AVERAGE, BANDS, HIGHEST_TARGET, band_of

Target = Annotated[int, Field(ge=0, le=HIGHEST_TARGET)]


class Forecast(NamedTuple):
    name: str
    roll: Roll
    at_each_difficulty: dict[str, Roll]  # by its number


class SetsTerms(Command):
    doing: Line = ""
    using: Key = ""
    band: Annotated[int, Field(ge=1, le=len(BANDS))] | None = None  # by its d10 target
    target: Target | None = None
    penalty: Adjustment = 0
    circumstances: Adjustment = 0

    def terms(self, table: Reader, usual_target: int | None = None) -> Terms:
        band = BANDS[self.band - 1] if self.band else None
        terms = Terms(doing=self.doing, using=self.using)
        if self.using and isinstance(look_up(lists_of(table).rollable, self.using), Attribute):
            from_band = band.as_penalty if band and house_rules(table).d10_target_as_penalty else 0
            return terms.but(penalty=self.penalty + from_band, difficulty=band.name if band else "")
        target = self.target if self.target is not None else band.lowest if band else usual_target
        difficulty = "" if target is None else band_of(target).name
        return terms.but(target=target, difficulty=difficulty, circumstances=self.circumstances)


class CallCheck(SetsTerms, BaseCallCheck):
    hidden: bool = False
    opposed: bool = False

    def check(self, table: Reader) -> Check:
        return Check(terms=self.terms(table, AVERAGE.lowest).but(hidden=self.hidden), opposed=self.opposed)

    def announcement(self, table: Reader, asked: tuple[Who, ...], *, for_gm: bool) -> CheckSet:
        card = card_for(table, self.check(table), asked)
        return card if for_gm else card.but(terms=card.terms.public)

    def ask(self, table: Draft, rollers: Sequence[Character]) -> None:
        if self.opposed and len(rollers) < 2:
            raise Refusal("An opposed roll takes two characters or more.")
        for character in rollers:
            sheet_of(character)
        table.ask(self.check(table), *rollers)

    def preview(self, table: View) -> list[Forecast]:
        return [self._forecast(table, each) for each in self.rollers(table)]

    def _forecast(self, table: View, character: Character) -> Forecast:
        roll = roll_for(table, character, self.terms(table, AVERAGE.lowest))
        calls = {each.number: self.but(**each.fields) for each in difficulties(table, roll.under)}
        rolls = {number: roll_for(table, character, call.terms(table)) for number, call in calls.items()}
        return Forecast(character.name, roll, rolls)
