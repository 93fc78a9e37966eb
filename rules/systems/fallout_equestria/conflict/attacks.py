"""Declaring an attack on one target, and its odds."""

from typing import NamedTuple

from pydantic import Field

from rules.common.refusing import refuse_if
from rules.engine import (
    Character,
    Command,
    Draft,
    Refusal,
    View,
)
from rules.maps import has_line_of_fire

from ..character.vitals import Vitals
from ..checks.dice import NORMAL, Chance, Flat
from ..gear.catalogue import BARE_HOOVES
from ..gear.tools import Weapon
from ..harm.locations import AIMS, WINGS, Aim, Facing, Part
from .action_costs import take_action, why_not_able, why_not_act
from .attack_rolls import attack_chance, damage_bonus, wielded
from .battlefield import Range, range_between, unmeasured, why_not_reach
from .defences import Declared, launch
from .distances import Feet
from .manoeuvres import Manoeuvre
from .state import LastAttack, fight_in, remember
from .strikes import Strike, move_rounds
from .walls import check_line_of_fire, place_of


class Forecast(NamedTuple):
    strike: Strike
    chance: Chance
    range: Range


def why_not_fire(name: str, weapon: Weapon) -> str | None:
    return None if weapon.dice_left else f"{name} has too few rounds to fire. Reload it."


class Attack(Command):
    sender = "player"

    character: int
    target: int | None = None
    weapon: int | None = None  # with none, or 0, bare hooves
    distance: Feet | None = None  # blank takes it from the map
    aims: dict[int, Part] = Field(default_factory=dict, max_length=200)  # the part chosen on each target's diagram
    aim: Aim | None = None  # in place of that
    facing: Facing | None = None
    wings_spread: bool = False
    nonlethal: bool = False
    unaware: bool = False
    ignore_walls: bool = False  # the GM's ruling
    modifier: Flat = 0
    move_first: bool = False  # spends a Move too, for a token that has been dragged

    def forecast(self, table: View | Draft) -> Forecast:
        if self.target in (None, self.character):
            raise Refusal("Choose a target.")
        target = table.character(self.target or 0)
        body, name, weapon = Vitals(table, self.character), "Bare hooves", BARE_HOOVES
        if self.weapon:
            tool, weapon = wielded(table, self.character, self.weapon, Weapon)
            name = tool.name
        refuse_if(why_not_fire(name, weapon))
        aim = self.aim or self.aims.get(target.id, "torso")
        shot, fight = AIMS[aim], fight_in(table)
        free = self.facing or (self.wings_spread and aim in WINGS)
        check_line_of_fire(table, self.character, place_of(table, target.id), ignore_walls=self.ignore_walls)
        if weapon.is_melee and not table.is_gm:
            refuse_if(why_not_reach(table, self.character, target.id))
        range = range_between(table, self.character, target.id, None if weapon.is_melee else self.distance)
        chance = attack_chance(body, weapon, NORMAL, range.feet, weapon.increment)
        strike = Strike(
            tool=self.weapon or None,
            name=name,
            weapon=weapon,
            chance=chance.harder((shot.label, 0 if free else shot.steps)).plus(("Modifier", self.modifier)),
            bonus=damage_bonus(body, weapon),
            aim=aim,
            facing=self.facing,
            nonlethal=weapon.is_nonlethal(self.nonlethal),
            unaware=self.unaware or bool(fight and fight.is_surprised(target.id)),
            secret=range.secret and not weapon.is_melee,
            unmeasured=unmeasured(table, range, melee=weapon.is_melee),
        )
        return Forecast(strike, strike.against(table, target.id), range)

    def preview(self, table: View) -> Forecast:
        return self.forecast(table)

    def decide(self, table: Draft) -> None:
        attacker = table.actor(self.character)
        target = table.target(self.target or attacker)
        refuse_if(why_not_act(table, attacker.id))
        strike = self.forecast(table.view).strike
        last = LastAttack(
            target=target.id, weapon=self.weapon or 0, aim=strike.aim, facing=self.facing, nonlethal=self.nonlethal
        )
        remember(table, attacker.id, last)
        if declared := self.declare(table, target, strike):
            launch(table, target, [declared])

    def declare(self, table: Draft, target: Character, strike: Strike) -> Declared | None:
        """Spends the action and the rounds. None if the attacker passes out first, or a wall stops the attack."""
        attacker = table.character(self.character)
        if self.move_first:
            Manoeuvre(character=attacker.id, deed="move").decide(table)
        if why_not_able(table, attacker.id) or not take_action(table, attacker):
            return None
        move_rounds(table, strike, -1)
        if not (self.ignore_walls or has_line_of_fire(table, attacker.id, target.id)):
            table.note(f"Something in the way stops {attacker.name}’s attack on {target.name}.", attacker, target)
            return None
        return Declared(attacker=attacker.who, melee=strike.weapon.is_melee, strike=strike)
