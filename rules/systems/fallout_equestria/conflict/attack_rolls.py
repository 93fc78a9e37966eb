"""What every attack shares: its chance, its damage bonus and its multipliers."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil, prod
from typing import TypeVar

from rules.engine import Modifier, Reader, Refusal, Tool

from ..character.vitals import Vitals
from ..checks.dice import Chance, labelled
from ..gear.tools import Arms, Weapon, at_hand
from .distances import increments_beyond_first

HIGHEST_MULTIPLIER = Fraction(15, 2)
A = TypeVar("A", bound=Arms)


def wielded(table: Reader, character: int, tool: int, kind: type[A]) -> tuple[Tool, A]:
    for row, arms in at_hand(table, character, kind):
        if row.id == tool:
            return row, arms
    raise Refusal(f"{table.character(character).name} has no such weapon to hand.")


def weight_steps(body: Vitals, arms: Arms) -> int:
    return max(0, ceil((arms.weight - 2 * body.score("STR")) / 2))


def attack_chance(body: Vitals, arms: Arms, mfd: int, distance: int, increment: int) -> Chance:
    range_steps = increments_beyond_first(distance, increment) if increment else 0
    chance = body.chance(arms.skill, mfd, attack=True, saddle=arms.saddle)
    return chance.harder(("Too heavy", weight_steps(body, arms)), (f"Range {distance} ft", range_steps))


def damage_bonus(body: Vitals, weapon: Weapon) -> tuple[Modifier, ...]:
    rank, skilled = body.rank(weapon.skill), ("", 0)
    if weapon.skill in ("Small Guns", "Big Guns", "Energy Weapons"):
        skilled = (weapon.skill, rank // 10)
    elif weapon.skill in ("Melee", "Unarmed") and rank and not weight_steps(body, weapon):
        times = 1 + rank // 25
        skilled = (f"STR ×{times}", times * body.score("STR"))
    return labelled(("Weapon", weapon.bonus), skilled)


def stacked(multipliers: Iterable[Fraction], *, multiply: bool) -> Fraction:
    counted = [each for each in multipliers if each != 1] or [Fraction(1)]
    return min(HIGHEST_MULTIPLIER, Fraction(prod(counted) if multiply else sum(counted)))
