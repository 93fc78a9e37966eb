"""What a player says applies to a check, and the bonuses that follow from it."""

from collections.abc import Container
from typing import Literal, Self

from pydantic import Field

from rules.engine import Character, Modifier, Name, Reader, Record, Refusal, Tool, best_of, derived

from ..character.ability_effects import Held
from ..character.ability_uses import ready_abilities
from ..character.attributes import Attribute, Basis
from ..character.origins import TALENTS, Talent
from ..character.sheet import FLIGHT_ATTRIBUTES, Bonuses, Creature, FlightAttribute, Pony, Training, pony_of, stats_of
from ..character.spells import Design
from ..gear import STAND_IN, Grade, Graded, raised, tool_bonuses, usual_grade
from .dice import half_rounded_up


class Claim(Record):
    attributes: Basis = ()
    talents: tuple[Talent, ...] = Field(default=(), max_length=len(TALENTS))
    jobs: tuple[Name, ...] = Field(default=(), max_length=20)
    skills: tuple[Name, ...] = Field(default=(), max_length=50)
    tools: tuple[int, ...] = Field(default=(), max_length=50)
    grades: dict[int, Grade] = Field(default_factory=dict, max_length=500)  # where not the tool's usual one
    purpose: bool = False
    flight: tuple[FlightAttribute, ...] = Field(default=(), max_length=len(FLIGHT_ATTRIBUTES))
    reputation: bool = False
    abilities: tuple[Name, ...] = Field(default=(), max_length=40)
    spell: Name | None = None
    improvise: bool = False
    design: Design = Design()
    willpower: bool = False
    reroll: Literal["failure", "critical_failure"] | None = None  # the best resistance that is rolled again

    def with_only(self, **fields: object) -> Self:
        """As `but`, without making a copy of the usual claim, which needs no change."""
        return self if fields.items() <= self.__dict__.items() else self.but(**fields)

    def ticked(self, character: Character) -> list[Held]:
        return [each for each in ready_abilities(character) if each.name in self.abilities] if self.abilities else []

    def in_force(self, character: Character) -> list[Held]:
        """The ticked abilities, and those that cost nothing to leave on."""
        return [each for each in ready_abilities(character) if each.name in self.abilities or not each.uses]

    def graded_tools(self, at_hand: list[Tool], character: Character) -> list[Graded]:
        graded = [(tool, self.grades.get(tool.id) or usual_grade(tool)) for tool in at_hand if tool.id in self.tools]
        for each in self.ticked(character):
            if each.tool_type:
                graded.append((Tool(id=STAND_IN, name=each.name, kind=each.tool_type), each.tool_grade))
        if any(each.raises_tools for each in self.in_force(character)):
            return [(tool, raised(grade)) for tool, grade in graded]
        return graded

    def held(self, at_hand: list[Tool], character: Character) -> Self:
        """As much of the claim as the character really has."""
        tools = _among(self.tools, [tool.id for tool in at_hand])
        stats = stats_of(character)
        if stats is None:
            return type(self)(tools=tools, grades=self.grades)
        pony = pony_of(character)
        may_try = bool(pony and pony.crusade and not pony.crusade.tried)
        return self.with_only(
            tools=tools,
            talents=_among(self.talents, stats.talents),
            jobs=_among(self.jobs, [job.name for job in stats.jobs]),
            skills=_among(self.skills, [skill.name for skill in stats.skills]),
            purpose=self.purpose and (bool(stats.purpose) or may_try),
            flight=tuple(each for each in self.flight if pony and pony.wings and getattr(pony.wings, each)),
            reputation=self.reputation and bool(pony and pony.known_in),
            abilities=_among(self.abilities, [each.name for each in self.ticked(character)]),
            spell=self.spell if self.spell and pony and pony.spell(self.spell) else None,
            improvise=self.improvise and bool(pony and pony.magic),
        )


def _among(claimed: tuple[object, ...], held: Container[object]) -> tuple[object, ...]:
    return tuple([each for each in claimed if each in held])


def harmony_bonus(helpers: int) -> int:
    """Each friend adds one more than the last."""
    return helpers * (helpers + 1) // 2


def willpower_bonus(table: Reader, character: Character) -> int:
    """As much as is held before the point is spent. The last point is worth the maximum."""
    track = table.track(character, "willpower")
    return (track.maximum or 0) if track.current == 1 else track.current


@derived
def willpower_to_spare(table: Reader, character: int) -> int:
    """None, the last point, or 2 for any more: all that decides which control is drawn."""
    return min(table.track(character, "willpower").current, 2)


def score(table: Reader, character: Character, attribute: Attribute) -> int:
    """A Secondary Attribute counts as it stands now."""
    match attribute:
        case "mind" | "body" | "heart":
            return Creature.of(character.sheet).score(attribute)
        case _:
            return table.track(character, attribute).current


def _attribute_bonus(table: Reader, character: Character, claim: Claim) -> Modifier:
    basis, void = claim.attributes, {each.voids: each.name for each in claim.ticked(character)}
    if not basis:
        raise Refusal("Pick an attribute, or two for a split check.")
    total = sum(score(table, character, attribute) for attribute in basis if attribute not in void)
    label = "/".join(f"{each.title()} ({void[each]})" if each in void else each.title() for each in basis)
    return Modifier(label=label, value=half_rounded_up(total) if len(basis) > 1 else total)


def _highest(trainings: tuple[Training, ...], claimed: tuple[str, ...]) -> list[Modifier]:
    return best_of(Modifier(label=each.name, value=each.level) for each in trainings if each.name in claimed)


def _any(label: str, value: int) -> list[Modifier]:
    return [Modifier(label=label, value=value)] if value else []


def _gifts(table: Reader, character: Character, pony: Pony, claim: Claim) -> list[Modifier]:
    """What goes on top of the attribute. Of two flight attributes, the higher counts."""
    flight = (Modifier(label=each.title(), value=getattr(pony.wings, each)) for each in dict.fromkeys(claim.flight))
    gifts = [*(best_of(flight) if claim.flight else ()), *_any("Reputation", pony.heart if claim.reputation else 0)]
    for each in claim.ticked(character):
        added = score(table, character, each.bonus_attribute) if each.bonus_attribute else 0
        gifts += _any(each.name, (each.bonus or 0) + added)
    return gifts


def bonuses(table: Reader, character: Character, claim: Claim, helpers: int, graded: list[Graded]) -> list[Modifier]:
    """Every step that needs no die, in the rulebook's order. An NPC with no stats has only friends and tools."""
    harmony = _any("Harmony", harmony_bonus(helpers))
    tools = tool_bonuses(graded)
    stats = stats_of(character)
    if stats is None:
        return [*harmony, *tools]
    if claim.willpower and not willpower_bonus(table, character):
        raise Refusal(f"{character.name} has no Willpower left to spend.")
    pony = pony_of(character)
    this_scene, spell = (pony.bonuses, pony.spell(claim.spell) if claim.spell else None) if pony else (Bonuses(), None)
    return [
        *harmony,
        *_any("Willpower spent", willpower_bonus(table, character) if claim.willpower else 0),
        *_any("Experience", this_scene.experience),
        *tools,
        _attribute_bonus(table, character, claim),
        *(_gifts(table, character, pony, claim) if pony else ()),
        *_highest(stats.jobs, claim.jobs),
        *_highest(stats.skills, claim.skills),
        *(_any(spell.name, spell.level) if spell else ()),
        *_any("Dragonheart", this_scene.dragonheart),
    ]
