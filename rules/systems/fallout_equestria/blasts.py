"""Area attacks: thrown or set off, then placed by the GM, who sees each target's fate before applying it."""

from typing import NamedTuple, Self

from pydantic import Field

from rules.common.tools import use_up
from rules.engine import GM_ALONE, Character, Command, Draft, Line, Question, Reader, Record, Refusal, Tool, View, Who

from .actions import refuse_if, take_action, why_not_act
from .body import PARTS, Part
from .cards import Blow, DamageRolled, Wounded, show_check
from .distances import USUAL_BLAST_DISTANCE, USUAL_RANGE, Feet
from .fight import shift_stance, stance_of
from .gear import Area, roll_dice
from .house_rules import house_rules
from .ladder import HARD, Chance, Flat, Outcome, labelled, roll
from .marksmanship import attack_chance, wielded
from .sheet import Rank
from .splash import Band, Splash, roll_splash, share_percent
from .vitals import Vitals
from .wounds import blows_from, pierce_armour, report, wound

PRONE_DT = 10
DIRECTIONS = ("long", "long and right", "right", "short and right", "short", "short and left", "left", "long and left")
THE_BLAST = Who(id=0, name="Blast")


class Blast(Question):
    thrower: Who | None = None
    name: str = ""
    aimed_at: str = ""
    landing: str = ""
    nonlethal: bool = False
    splash: Splash | None = None
    private: bool = True  # its dice would tell an NPC's skill and gear

    def shown(self, view: View) -> Self | None:
        if self.thrower and view.conceals(self.thrower.id):
            return type(self)()
        return type(self)(thrower=self.thrower, landing=self.landing, name="" if self.private else self.name)


def why_not_launch(name: str, area: Area) -> str | None:
    return f"{name} is not loaded. Reload it." if area.magazine and not area.loaded else None


def _landing(table: Draft, area: Area, outcome: Outcome) -> str:
    if outcome.succeeded:
        return "It lands on target."
    missed = max(1, -outcome.margin)
    feet = 5 * sum(roll_dice(table.dice, missed, 8 if area.magazine else 4))
    return f"It scatters {feet} ft, {DIRECTIONS[table.dice(8) - 1]}."


class Throw(Command):
    """Throws, fires or casts an area attack."""

    sender = "player"

    character: int
    weapon: int
    distance: Feet = USUAL_RANGE
    aimed_at: Line = ""
    nonlethal: bool = False
    modifier: Flat = 0

    def plan(self, table: Reader) -> tuple[Tool, Area, Chance]:
        body = Vitals(table, self.character)
        tool, area = wielded(table, self.character, self.weapon, Area)
        refuse_if(why_not_launch(tool.name, area))
        increment = area.increment or 5 * max(1, body.score("STR") // 2)
        return tool, area, attack_chance(body, area, HARD, self.distance, increment).plus(("Modifier", self.modifier))

    def preview(self, table: View) -> tuple[Area, Chance, int]:
        _, area, chance = self.plan(table)
        return area, chance, share_percent(Vitals(table, self.character).rank(area.skill))

    def decide(self, table: Draft) -> None:
        thrower = table.actor(self.character)
        refuse_if(why_not_act(table, thrower.id))
        tool, area, chance = self.plan(table)
        if not take_action(table, thrower):
            return
        if area.magazine:
            table.update(tool, properties=area.but(loaded=area.loaded - 1))
        elif area.consumed and area.skill != "Magic":
            use_up(table, tool)
        outcome = roll(chance, table.dice)
        landing = _landing(table, area, outcome)
        show_check(table, thrower, "lets fly" + ("" if thrower.npc else f" with {tool.name}"), outcome, remark=landing)
        rank = Vitals(table, thrower).rank(area.skill)
        blast = Blast(
            thrower=thrower.who,
            name=tool.name,
            aimed_at=self.aimed_at,
            landing=landing,
            nonlethal=area.is_nonlethal(self.nonlethal),
            splash=roll_splash(table.dice, area, rank, pairs=house_rules(table).drop_pairs),
            private=thrower.npc,
        )
        table.ask(blast)


class Detonate(Command):
    """A mine, a trap or a fuel tank: a blast that nobody in the scene throws."""

    area: Area = Area()
    rank: Rank = 50

    def decide(self, table: Draft) -> None:
        splash = roll_splash(table.dice, self.area, self.rank, pairs=house_rules(table).drop_pairs)
        table.ask(Blast(name="An explosion", nonlethal=self.area.is_nonlethal(False), splash=splash, private=False))
        table.note("Something is about to explode.")


class Exposure(Record):
    caught: bool = True
    distance: Feet = USUAL_BLAST_DISTANCE
    exposed: tuple[Part, ...] = Field(default=PARTS, max_length=len(PARTS))
    direct: bool = False
    prone: bool = False


class Fate(NamedTuple):
    character: Character
    band: Band | None  # None beyond the radius
    damage: int
    blows: dict[Part, Blow]
    report: Wounded | None


def _fate(table: Reader, blast: Blast, splash: Splash, character: Character, exposure: Exposure) -> Fate:
    band = splash.band_at(exposure.distance, direct=exposure.direct)
    damage = splash.damage(band) if band else 0
    if band is None or character.sheet is None:
        return Fate(character, band, damage, {}, None)
    body = Vitals(table, character)
    shield = PRONE_DT * (exposure.prone or stance_of(table, character.id).prone)
    blows = blows_from(body, damage, exposure.exposed, shield=shield, piercing=splash.area.piercing)
    cause = "Direct hit, knocked down" if exposure.direct else f"Blast at {exposure.distance} ft"
    return Fate(character, band, damage, blows, report(body, blows, cause, blast.nonlethal))


class ApplyBlast(Command):
    prompt: int
    targets: dict[int, Exposure] = Field(default_factory=dict, max_length=200)

    def fates(self, table: Reader) -> tuple[Blast, Splash, list[Fate]]:
        blast = next((blast for prompt, blast in table.questions(Blast) if prompt.id == self.prompt), None)
        if blast is None or blast.splash is None:
            raise Refusal("That blast has already been settled.")
        caught = [(each, self.targets[each.id]) for each in table.cast if each.id in self.targets]
        return blast, blast.splash, [_fate(table, blast, blast.splash, who, how) for who, how in caught if how.caught]

    def preview(self, table: View) -> list[Fate]:
        return self.fates(table)[2]

    def decide(self, table: Draft) -> None:
        blast, splash, fates = self.fates(table)
        table.delete(table.prompt(self.prompt))
        in_reach = [fate for fate in fates if fate.band]
        seen = {fate.band for fate in in_reach if not fate.character.hidden}
        for band in (splash.direct, *splash.bands):
            if any(fate.band == band for fate in in_reach):
                table.tell(_card(blast, splash, band), to=GM_ALONE if blast.private or band not in seen else None)
        if not seen:
            table.note("The blast catches nobody in sight.")
        for fate in in_reach:
            if fate.report:
                wound(table, fate.character, fate.blows, fate.report.cause, nonlethal=blast.nonlethal)
                pierce_armour(table, fate.character, fate.blows)
            else:
                table.note(f"{fate.character.name} is caught in the blast.", fate.character)
            if self.targets[fate.character.id].direct:
                shift_stance(table, fate.character, prone=True)


def _card(blast: Blast, splash: Splash, band: Band) -> DamageRolled:
    return DamageRolled(
        who=THE_BLAST,
        label=f"{blast.name}: {band.label.lower()}",
        sides=band.sides,
        faces=band.faces,
        dropped=band.dropped,
        factors=(f"Skill share {share_percent(splash.rank)}%",),
        parts=labelled(("Rank 100", splash.bonus(band))),
        total=splash.damage(band),
    )
