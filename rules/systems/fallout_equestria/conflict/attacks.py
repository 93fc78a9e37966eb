"""An attack on one target: declared, perhaps defended against, then rolled."""

from fractions import Fraction
from math import floor
from typing import Literal, NamedTuple, Self

from pydantic import Field

from rules.common.prompts import AnswerPrompt
from rules.common.refusing import refuse_if
from rules.engine import (
    Character,
    Command,
    Draft,
    Modifier,
    Prompt,
    Question,
    Reader,
    Record,
    Refusal,
    Tool,
    View,
    Who,
    total_of,
)
from rules.maps import has_line_of_fire

from ..character.sheet import sheet_of
from ..character.vitals import Vitals
from ..checks.cards import show_check, show_dice
from ..checks.dice import HARD, NORMAL, Chance, Flat, Outcome, roll
from ..gear.catalogue import BARE_HOOVES
from ..gear.tools import Weapon, count_and_sides, roll_dice
from ..harm.locations import AIMS, ANY_BODY, FORE, WINGS, Aim, CalledShot, Facing, Part, on_body, random_part
from ..harm.wounds import blows_from, pierce_armour, wound
from ..house_rules import house_rules
from .action_costs import take_action, why_not_able, why_not_act, why_not_react
from .attack_rolls import attack_chance, damage_bonus, stacked, wielded
from .battlefield import Range, range_between, unmeasured, why_not_reach
from .distances import Feet
from .manoeuvres import dodge, dodge_chance
from .state import Cover, fight_in, shift_stance, stance_of
from .walls import check_line_of_fire, place_of

Defence = Literal["none", "dodge", "object", "limb"]
DISARM_PERCENT_A_WOUND = 5


class Strike(Record):
    """An attack as declared. It keeps its own copy of the weapon, which may be gone before it is rolled."""

    tool: int | None
    name: str
    weapon: Weapon
    chance: Chance  # before the target's dodge and cover
    bonus: tuple[Modifier, ...]
    aim: Aim
    facing: Facing | None  # for a random location, where `aim` is only the part hoped for
    nonlethal: bool
    unaware: bool
    secret: bool = False  # as `Range.secret`
    unmeasured: str = ""

    def against(self, table: Reader, target: int) -> Chance:
        stance, chance = stance_of(table, target), self.chance
        dodged = max(0, (stance.dodge or 0) - chance.mfd)
        return chance.harder(("Dodge", dodged)).plus(("Cover", -stance.cover.concealment if stance.cover else 0))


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

    def forecast(self, table: View) -> Forecast:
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
        if not take_action(table, attacker):
            return
        _move_rounds(table, strike, -1)
        if not (self.ignore_walls or has_line_of_fire(table, attacker.id, target.id)):
            table.note(f"Something in the way stops {attacker.name}’s attack on {target.name}.", attacker, target)
        elif _may_defend(table, target, strike):
            table.note(f"{attacker.name} goes for {target.name}.", attacker, target)
            table.ask(
                Incoming(attacker=attacker.who, target=target.who, melee=strike.weapon.is_melee, strike=strike), target
            )
        else:
            _resolve(table, attacker, target, strike)


def _move_rounds(table: Draft, strike: Strike, sign: int) -> None:
    tool = table.get(Tool, strike.tool or 0)
    if tool and isinstance(weapon := tool.properties, Weapon):
        loaded = min(weapon.magazine, weapon.loaded + sign * strike.weapon.rounds_fired)
        table.update(tool, properties=weapon.but(loaded=loaded))


def _may_defend(table: Draft, target: Character, strike: Strike) -> bool:
    if not fight_in(table) or strike.unaware or why_not_react(table, target.id):
        return False
    return not sheet_of(target).minor or house_rules(table).minor_npcs_defend


class Incoming(Question):
    attacker: Who
    target: Who
    melee: bool
    strike: Strike | None  # None as players see an NPC's attack

    @property
    def about_ids(self) -> tuple[int, ...]:
        return (self.attacker.id,)

    def shown(self, view: View) -> Self:
        return self if view.reads_sheet(self.attacker.id) else self.but(strike=None)

    def cancelled(self, table: Draft, prompt: Prompt) -> None:
        if self.strike:
            _move_rounds(table, self.strike, 1)
        shift_stance(table, self.attacker.id, spent=max(0, stance_of(table, self.attacker.id).spent - 1))
        if not table.character(self.attacker.id).is_in(table):
            table.note(f"The attack on {self.target.name} never comes.", self.target.id)


def defence_chance(table: Reader, incoming: Incoming, defence: Defence) -> Chance | None:
    """None for no defence, and for a limb block against an attack whose MFD the reader may not know."""
    body = Vitals(table, incoming.target.id)
    if defence == "dodge":
        return dodge_chance(body)
    if defence == "object":
        return body.chance("Melee", HARD)
    if defence == "limb" and incoming.strike:
        return body.chance("Unarmed", max(0, incoming.strike.against(table, incoming.target.id).rung - 1))
    return None


class Defend(AnswerPrompt):
    sender = "player"

    defence: Defence = "none"

    def decide(self, table: Draft) -> None:
        incoming = self.close(table, Incoming)
        attacker, target = table.character(incoming.attacker.id), table.character(incoming.target.id)
        if self.defence == "limb" and not incoming.melee:
            raise Refusal("A limb blocks only a melee attack.")
        if incoming.strike is None or why_not_able(table, attacker.id):
            table.note(f"The attack on {target.name} never comes.", target)
            return
        chance, blocked = defence_chance(table, incoming, self.defence), False
        if chance and take_action(table, target, reaction=True):
            if self.defence == "dodge":
                dodge(table, target)
            else:
                outcome = roll(chance, table.dice)
                show_check(table, target, "blocks", outcome, secret=self.defence == "limb" and attacker.npc)
                blocked = outcome.succeeded
        _resolve(table, attacker, target, incoming.strike, self.defence if blocked else "none")


def _pierced(outcome: Outcome, cover: Cover | None) -> Cover | None:
    """Flimsy cover, when it alone caused the miss."""
    if outcome.succeeded or not cover or not cover.flimsy:
        return None
    return cover if outcome.but(chance=outcome.chance.plus(("Cover", cover.concealment))).succeeded else None


def _resolve(table: Draft, attacker: Character, target: Character, strike: Strike, block: Defence = "none") -> None:
    outcome = roll(strike.against(table, target.id), table.dice)
    cover = _pierced(outcome, stance_of(table, target.id).cover)
    lands = (outcome.succeeded or cover is not None) and block != "object"
    shot, where = _locate(table, target, strike, outcome) if lands else (AIMS[strike.aim], "")
    remarks = (
        "The target is unaware, so any hit is critical." * strike.unaware,
        "Blocked." * (block == "object"),
        "It goes through the cover." * (lands and cover is not None),
        where,
        shot.effect * lands,
    )
    doing = "attacks" if attacker.npc else f"attacks with {strike.name}"
    remark = " ".join(filter(None, remarks))
    show_check(
        table,
        attacker,
        doing,
        outcome,
        secret=strike.secret,
        against=target.who,
        remark=remark,
        unmeasured=strike.unmeasured,
    )
    if not lands or shot.part is None:
        return
    damage = _roll_damage(table, attacker, strike, shot, outcome, halved=block == "limb")
    if target.sheet is None:
        return
    body = Vitals(table, target)
    blows = blows_from(body, damage, [shot.part], shield=cover.dt if cover else 0, piercing=strike.weapon.piercing)
    struck = body.label(shot.part) if shot == AIMS[shot.part] else shot.label
    wound(table, target, blows, f"Hit: {struck.lower()}", nonlethal=strike.nonlethal)
    pierce_armour(table, target, blows)
    if body.kin.biped and shot.part in FORE and (wounds := blows[shot.part].wounds):
        dropped = table.dice(100) <= DISARM_PERCENT_A_WOUND * wounds
        table.note(f"{target.name} {'drops' if dropped else 'keeps hold of'} what that arm carries.", target)


def _locate(table: Draft, target: Character, strike: Strike, outcome: Outcome) -> tuple[CalledShot, str]:
    sheet = sheet_of(target) if target.sheet else None
    kin, lost = (sheet.kin, sheet.condition.maimed) if sheet else (ANY_BODY, ())
    shot = AIMS[strike.aim]
    if strike.facing:
        shifts, melee = max(0, outcome.margin), strike.weapon.is_melee
        part, face = random_part(
            table.dice, kin, strike.facing, melee=melee, shifts=shifts, wanted=shot.part, lost=lost
        )
        return AIMS[part], f"Location roll {face}, from the {strike.facing}."
    if shot.part and (part := "torso" if shot.part in lost else on_body(kin, shot.part)) != shot.part:
        return AIMS[part], ""
    return shot, ""


def _roll_damage(
    table: Draft, attacker: Character, strike: Strike, shot: CalledShot, outcome: Outcome, *, halved: bool
) -> int:
    weapon, critical = strike.weapon, Fraction(1)
    if strike.unaware or outcome.verdict == "critical_success":
        critical = Fraction(2) if strike.unaware and weapon.critical == 1 else Fraction(str(weapon.critical))
    multiplier = stacked((critical, shot.multiplier), multiply=house_rules(table).multiply_multipliers)
    _, sides = count_and_sides(weapon.damage)
    faces = roll_dice(table.dice, weapon.dice_left, sides)
    total = floor((sum(faces) + total_of(strike.bonus)) * multiplier) // (2 if halved else 1)
    why = " and ".join(label for label, each in (("Critical", critical), (shot.label, shot.multiplier)) if each != 1)
    factors = tuple(filter(None, (why and f"{why} ×{float(multiplier):g}", "Blocked ×½" * halved)))
    label = f"{strike.name} damage"
    show_dice(table, attacker, label=label, sides=sides, faces=faces, parts=strike.bonus, factors=factors, total=total)
    return total
