"""Making a roll, and its odds."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules.dice import DiceError, Roll, Source, odds, roll, roller
from rules.engine import Character, Command, Draft, Event, Line, Reader, Refusal, View, Who, fold

from .formulas import checked, filled
from .house_rules import house_rules
from .ruleset import SavedRoll, Score, ruleset
from .sheet import sheet_of

MOST_OUTCOMES = 2_000  # four d6s or three d12s take some 30 ms, and the whole table waits for a preview


class RollMade(Event):
    topic = "rolls"

    who: Who
    name: str
    total: int
    roll: Roll | None = None  # an NPC's would give its scores away
    target: int | None = None
    succeeded: bool | None = None


def tell_roll(table: Draft, character: Character, made: RollMade) -> None:
    if character.npc:
        table.tell(made.but(roll=None), for_gm=made)
    else:
        table.tell(made)


def rolls_of(table: Reader, character: Character) -> dict[str, SavedRoll]:
    """By folded name. A character's own roll takes the place of the campaign's of the same name."""
    return {fold(each.name): each for each in (*ruleset(table).rolls, *sheet_of(character).rolls)}


class TooManyOutcomes(Exception):
    pass


@lru_cache(1_000)
def totals(notation: str) -> dict[int, Fraction] | None:
    def total(source: Source) -> int:
        ways = 1

        def counted(sides: int) -> int:
            nonlocal ways
            if (ways := ways * sides) > MOST_OUTCOMES:
                raise TooManyOutcomes
            return source(sides)

        return roll_it(counted).total

    try:
        roll_it = roller(notation)
        return odds(total)
    except (TooManyOutcomes, DiceError):
        return None


class Forecast(NamedTuple):
    notation: str
    chance: Fraction | None
    spread: tuple[int, int] | None
    target: int | None


class MakeRoll(Command):
    """A saved roll by name, or with none a formula."""

    sender = "player"

    character: int
    saved: Line = ""
    formula: Line = ""
    modifier: Score = 0
    target: Score | None = None

    def decide(self, table: Draft) -> None:
        character = table.actor(self.character)
        name, notation = self._chosen(table, character)
        rolled = roll(self._modified(notation), table.dice)
        made = RollMade(who=character.who, name=name, total=rolled.total, roll=rolled, target=self.target)
        tell_roll(table, character, made.but(succeeded=self._succeeds(table, rolled.total)))

    def preview(self, table: View) -> Forecast:
        _, notation = self._chosen(table, table.character(self.character))
        chances = {total + self.modifier: chance for total, chance in (totals(notation) or {}).items()}
        chance = sum((each for total, each in chances.items() if self._succeeds(table, total)), Fraction())
        spread = (min(chances), max(chances)) if chances else None
        known = chances and self.target is not None
        return Forecast(self._modified(notation), chance if known else None, spread, self.target)

    def _chosen(self, table: Reader, character: Character) -> tuple[str, str]:
        rules, scores = ruleset(table), sheet_of(character).scores
        if saved := rolls_of(table, character).get(fold(self.saved)):
            return saved.name, filled(saved.formula, rules, scores)
        if self.saved:
            raise Refusal(f"There is no longer a roll called {self.saved}.")
        if not self.formula:
            raise Refusal("Write what to roll, such as 2d6 + 1.")
        return "", filled(checked(self.formula, rules), rules, scores)

    def _modified(self, notation: str) -> str:
        return f"{notation} {self.modifier:+}[modifier]" if self.modifier else notation

    def _succeeds(self, table: Reader, total: int) -> bool | None:
        if self.target is None:
            return None
        return total >= self.target if house_rules(table).success == "high" else total <= self.target
