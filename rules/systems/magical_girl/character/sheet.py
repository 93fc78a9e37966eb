"""A character's own facts. Illness and lost sleep are timed effects, and HP, Stamina and MEP are tracks."""

from typing import Annotated, Literal, Self, TypeVar

from pydantic import Field

from rules.common.lists import named
from rules.engine import Character, Line, Name, Record, Refusal, Sheet, View, normalise_name

ATTRIBUTES = ("fitness", "intelligence", "charisma", "perception", "dexterity", "emotions")
MARKS_TO_IMPROVE = 3
BEST_SCORE = 10
MOST_ENTRIES = 60

Attribute = Annotated[int, Field(ge=1, le=BEST_SCORE)]
Score = Annotated[int, Field(ge=0, le=BEST_SCORE)]
Bonus = Annotated[int, Field(ge=-20, le=20)]
Help = Annotated[int, Field(ge=0, le=20)]
Pool = Annotated[int, Field(ge=0, le=999)]
Kind = Literal["skill", "subject", "power"]
KINDS: dict[Kind, str] = {"skill": "Skills", "subject": "School subjects", "power": "Powers"}


class Attributes(Record):
    fitness: Attribute
    intelligence: Attribute
    charisma: Attribute
    perception: Attribute
    dexterity: Attribute
    emotions: Attribute

    @classmethod
    def in_order(cls, *scores: int) -> "Attributes":
        return cls(**dict(zip(ATTRIBUTES, scores, strict=True)))

    @property
    def scores(self) -> dict[str, int]:
        return {key.title(): getattr(self, key) for key in ATTRIBUTES}


class Named(Record):
    name: Name
    note: Line = ""


class Ability(Named):
    """A skill, a school subject or a power. A power's score is its level."""

    kind: Kind = "skill"
    score: Score = 4
    penalty: Score = 0
    mastered: bool = False
    marks: Annotated[int, Field(ge=0, le=MARKS_TO_IMPROVE)] = 0
    cost: Pool = 0  # in MEP

    @property
    def net(self) -> int:
        return self.score - self.penalty

    @property
    def earns_marks(self) -> bool:
        return self.mastered or self.kind == "power"

    @property
    def is_ripe(self) -> bool:
        return self.earns_marks and self.marks == MARKS_TO_IMPROVE

    def once_mastered(self) -> "Ability":
        return self.but(mastered=True, penalty=max(0, self.penalty - 1))


class Trait(Named):
    bonus: Bonus = 0  # on a check where it applies


N = TypeVar("N", bound=Named)


def replacing(entries: tuple[N, ...], entry: N) -> tuple[N, ...]:
    """With the entry in place of its namesake, or else at the end."""
    old = named(entries, entry.name)
    return tuple(entry if each is old else each for each in entries) if old else (*entries, entry)


def without(entries: tuple[N, ...], name: str) -> tuple[N, ...]:
    return tuple(each for each in entries if normalise_name(each.name) != normalise_name(name))


def check_ability_name(name: str) -> None:
    if normalise_name(name) in ATTRIBUTES:
        raise Refusal(f"{name} is an attribute. Give the skill or power another name.")


Abilities = Annotated[tuple[Ability, ...], Field(max_length=MOST_ENTRIES)]
Traits = Annotated[tuple[Trait, ...], Field(max_length=MOST_ENTRIES)]


class Girl(Sheet):
    """Teachers and demons have the same sheet."""

    attributes: Attributes
    magical: bool = False
    transformed: bool = False
    hp_human: Pool = 10
    hp_magical: Pool = 0
    mep: Pool = 0
    abilities: Abilities = ()
    traits: Traits = ()
    immunities: tuple[Name, ...] = ()

    def shown(self, view: View) -> Self:
        return self

    @property
    def summary(self) -> str:
        return "Magical girl" if self.magical else ""

    @property
    def health(self) -> str:
        """The track of the form that she is in."""
        return "hp_magical" if self.transformed else "hp_human"

    def is_immune(self, disease: str) -> bool:
        return normalise_name(disease) in map(normalise_name, self.immunities)

    def knowing(self, ability: Ability) -> "Girl":
        return self.but(abilities=replacing(self.abilities, ability))


def sheet_of(character: Character) -> Girl:
    if not isinstance(character.sheet, Girl):
        raise Refusal(f"{character.name} has no sheet.")
    return character.sheet
