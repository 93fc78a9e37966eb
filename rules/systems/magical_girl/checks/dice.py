"""The game's dice: a check rolls at or under its target, and effort, rest and improvement have rules of their own."""

from fractions import Fraction
from functools import lru_cache

from rules.dice import Source, odds
from rules.engine import Modifier, Record, total_of


class Roll(Record):
    face: int
    target: int
    succeeded: bool

    @property
    def margin(self) -> int:
        return self.target - self.face


class Trial(Record):
    """Everything that decides a check but the die."""

    parts: tuple[Modifier, ...]
    one_succeeds: bool = False
    ten_fails: bool = False

    @property
    def target(self) -> int:
        return total_of(self.parts)

    def roll(self, dice: Source) -> Roll:
        face = dice(10)
        succeeded = (face == 1 and self.one_succeeds) or (face <= self.target and not (face == 10 and self.ten_fails))
        return Roll(face=face, target=self.target, succeeded=succeeded)

    @property
    def chance(self) -> Fraction:
        return _chance(self)


@lru_cache(maxsize=1024)
def _chance(trial: Trial) -> Fraction:
    return odds(lambda dice: trial.roll(dice).succeeded).get(True, Fraction(0))


def effort_cost(face: int, stamina: int) -> int:
    return 1 if face <= stamina else 2


def rest_gain(face: int, stamina: int) -> int:
    """One point for the hour, then the margin of a roll under what that makes."""
    return 1 + max(0, stamina + 1 - face)


def improves(face: int, score: int) -> bool:
    return face > score
