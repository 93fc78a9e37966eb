"""What a player says applies to a check, and the bonuses that follow from it."""

from typing import Self

from pydantic import Field

from rules.engine import Character, Modifier, Name, Reader, Record, Refusal, best_of

from .attributes import Attribute, Basis
from .d20 import half_rounded_up
from .origins import TALENTS, Talent
from .sheet import Creature, Training, stats_of
from .tools import Grade, Graded, tool_bonuses, usual_grade


class Claim(Record):
    attributes: Basis = ()
    talents: tuple[Talent, ...] = Field(default=(), max_length=len(TALENTS))
    jobs: tuple[Name, ...] = Field(default=(), max_length=20)
    skills: tuple[Name, ...] = Field(default=(), max_length=50)
    tools: tuple[int, ...] = Field(default=(), max_length=50)
    grades: dict[int, Grade] = Field(default_factory=dict, max_length=500)  # where not the tool's usual one
    purpose: bool = False
    spell: bool = False
    willpower: bool = False

    def graded_tools(self, table: Reader, character: Character) -> list[Graded]:
        used = (tool for tool in table.tools_at_hand(character) if tool.id in self.tools)
        return [(tool, self.grades.get(tool.id, usual_grade(tool))) for tool in used]

    def held(self, table: Reader, character: Character) -> Self:
        """As much of the claim as the character really has."""
        at_hand = {tool.id for tool in table.tools_at_hand(character)}
        tools = tuple(tool for tool in self.tools if tool in at_hand)
        stats = stats_of(character)
        if stats is None:
            return type(self)(tools=tools, grades=self.grades)
        return self.but(
            tools=tools,
            talents=tuple(talent for talent in self.talents if talent in stats.talents),
            jobs=tuple(name for name in self.jobs if any(job.name == name for job in stats.jobs)),
            skills=tuple(name for name in self.skills if any(skill.name == name for skill in stats.skills)),
            purpose=self.purpose and bool(stats.purpose),
            spell=self.spell and bool(stats.bonuses.spell_level),
        )


def harmony_bonus(helpers: int) -> int:
    """Each friend adds one more than the last."""
    return helpers * (helpers + 1) // 2


def willpower_bonus(table: Reader, character: Character) -> int:
    """As much as is held before the point is spent. The last point is worth the maximum."""
    track = table.track(character, "willpower")
    return (track.maximum or 0) if track.current == 1 else track.current


def score(table: Reader, character: Character, attribute: Attribute) -> int:
    """A Secondary Attribute counts as it stands now."""
    match attribute:
        case "mind" | "body" | "heart":
            return Creature.of(character.sheet).score(attribute)
        case _:
            return table.track(character, attribute).current


def _attribute_bonus(table: Reader, character: Character, basis: tuple[Attribute, ...]) -> Modifier:
    if not basis:
        raise Refusal("Pick an attribute, or two for a split check.")
    total = sum(score(table, character, attribute) for attribute in basis)
    return Modifier(label="/".join(basis).title(), value=half_rounded_up(total) if len(basis) > 1 else total)


def _highest(trainings: tuple[Training, ...], claimed: tuple[str, ...]) -> list[Modifier]:
    return best_of(Modifier(label=each.name, value=each.level) for each in trainings if each.name in claimed)


def _any(label: str, value: int) -> list[Modifier]:
    return [Modifier(label=label, value=value)] if value else []


def bonuses(table: Reader, character: Character, claim: Claim, helpers: int) -> list[Modifier]:
    """Every step that needs no die, in the rulebook's order. An NPC with no stats has only friends and tools."""
    harmony = _any("Harmony", harmony_bonus(helpers))
    tools = tool_bonuses(claim.graded_tools(table, character))
    stats = stats_of(character)
    if stats is None:
        return [*harmony, *tools]
    if claim.willpower and not willpower_bonus(table, character):
        raise Refusal(f"{character.name} has no Willpower left to spend.")
    return [
        *harmony,
        *_any("Willpower spent", willpower_bonus(table, character) if claim.willpower else 0),
        *_any("Experience", stats.bonuses.experience),
        *tools,
        _attribute_bonus(table, character, claim.attributes),
        *_highest(stats.jobs, claim.jobs),
        *_highest(stats.skills, claim.skills),
        *_any("Spell", stats.bonuses.spell_level if claim.spell else 0),
        *_any("Dragonheart", stats.bonuses.dragonheart),
    ]
