"""The game's two rolls: a d10 under an attribute, and a d20 plus a skill against a target."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from rules.common.lists import look_up
from rules.dice import Source, odds
from rules.engine import Character, Modifier, Reader, Record, Refusal, total_of

from ..character.sheet import Profile, sheet_of
from ..house_rules.lists import Attribute, Skill, lists_of
from ..house_rules.settings import house_rules


class Terms(Record):
    """What is asked of a roll. An attribute roll has a penalty, and a skill roll a target and circumstances."""

    doing: str = ""
    using: str = ""  # with none, any skill that the player chooses
    target: int | None = None
    penalty: int = 0
    circumstances: int = 0
    difficulty: str = ""
    hidden: bool = False

    @property
    def public(self) -> "Terms":
        return self.but(target=None, penalty=0, difficulty="") if self.hidden else self


class Throw(NamedTuple):
    face: int
    margin: int | None  # None when no target was set


class Chance(NamedTuple):
    success: Fraction
    faces: list[int]  # those that succeed


@dataclass(frozen=True)
class Roll:
    using: str
    parts: tuple[Modifier, ...]
    under: bool = False
    target: int | None = None
    ten_fails: bool = False

    @property
    def sides(self) -> int:
        return 10 if self.under else 20

    @property
    def level(self) -> int:
        """The effective score to roll under, or what is added to the d20."""
        return total_of(self.parts)

    def throw(self, dice: Source) -> Throw:
        face = dice(self.sides)
        if not self.under:
            return Throw(face, None if self.target is None else face + self.level - self.target)
        margin = self.level - face
        return Throw(face, min(margin, -1) if self.ten_fails and face == 10 else margin)

    @property
    def chance(self) -> Chance | None:
        if not self.under and self.target is None:
            return None
        passing = {each.face: odd for each, odd in odds(self.throw).items() if (each.margin or 0) >= 0}
        return Chance(sum(passing.values(), Fraction()), sorted(passing))


def why_not_roll(table: Reader, character: Character) -> str | None:
    if not character.approved and house_rules(table).sheets_need_approval:
        return f"{character.name} can roll once the GM has approved the sheet."
    return None


def _traits_on(sheet: Profile, key: str) -> list[Modifier]:
    return [Modifier(label=trait.name, value=trait.value) for trait in sheet.traits if trait.on == key]


def _attribute_parts(sheet: Profile, attribute: Attribute) -> list[Modifier]:
    return [Modifier(label=attribute.name, value=sheet.attributes[attribute.name]), *_traits_on(sheet, attribute.key)]


def score_of(sheet: Profile, attribute: Attribute) -> int:
    return total_of(_attribute_parts(sheet, attribute))


def _skill_parts(table: Reader, sheet: Profile, skill: Skill) -> list[Modifier]:
    parts = [Modifier(label=skill.name, value=sheet.skills.get(skill.name, 0))]
    for attribute in lists_of(table).attributes:
        if attribute.key == skill.attribute and (bonus := house_rules(table).bonus(score_of(sheet, attribute))):
            parts.append(Modifier(label=f"{attribute.name} bonus", value=bonus))
    return parts + _traits_on(sheet, skill.key)


class SkillLevel(NamedTuple):
    skill: Skill
    trained: bool
    parts: list[Modifier]

    @property
    def level(self) -> int:
        return total_of(self.parts)


def skill_levels(table: Reader, sheet: Profile) -> list[SkillLevel]:
    return [
        SkillLevel(skill, bool(sheet.skills.get(skill.name)), _skill_parts(table, sheet, skill))
        for skill in lists_of(table).skills
    ]


def _ticked(sheet: Profile, names: tuple[str, ...]) -> list[Modifier]:
    traits = [trait for trait in sheet.occasional_traits if trait.name in names]
    if len(traits) < len(set(names)):
        raise Refusal("One of those modifiers is no longer on the sheet. Choose again.")
    return [Modifier(label=trait.name, value=trait.value) for trait in traits]


def roll_for(table: Reader, character: Character, terms: Terms, traits: tuple[str, ...] = ()) -> Roll:
    sheet = sheet_of(character)
    using = look_up(lists_of(table).rollable, terms.using) if terms.using else None
    ticked = _ticked(sheet, traits)
    if isinstance(using, Attribute):
        penalty = [Modifier(label="Penalty", value=-terms.penalty)] if terms.penalty else []
        parts = (*_attribute_parts(sheet, using), *ticked, *penalty)
        return Roll(using.name, parts, under=True, ten_fails=house_rules(table).natural_10_fails)
    circumstances = [Modifier(label="Circumstances", value=terms.circumstances)] if terms.circumstances else []
    parts = (*(_skill_parts(table, sheet, using) if using else ()), *ticked, *circumstances)
    return Roll(using.name if using else "No skill", parts, target=terms.target)
