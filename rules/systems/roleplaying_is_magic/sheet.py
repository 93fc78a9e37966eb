"""A character's own facts. The Secondary Attributes are tracks, and only their maxima follow from here."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine import Character, Line, Name, Record, Sheet

from .attributes import SECONDARIES, Primary, Secondary
from .origins import RACES, TALENTS, Age, Race, Talent

Score = Annotated[int, Field(ge=1, le=99)]
Bonus = Annotated[int, Field(ge=0, le=99)]
Element = Literal["Kindness", "Generosity", "Laughter", "Magic", "Honesty", "Loyalty"]

# The Secondary Attribute whose second wind each Guiding Element strengthens.
ELEMENTS: dict[Element, Secondary] = {
    "Kindness": "fortitude",
    "Generosity": "fortitude",
    "Laughter": "energy",
    "Magic": "energy",
    "Honesty": "courage",
    "Loyalty": "courage",
}


class Training(Record):
    """A Job or a Skill."""

    name: Name
    level: Score = 1


class Bonuses(Record):
    """Plain numbers that a player keeps up to date."""

    experience: Bonus = 0
    spell_level: Bonus = 0
    dragonheart: Bonus = 0


BONUS_LABELS = {"experience": "Experience bonus", "spell_level": "Spell level", "dragonheart": "Dragonheart"}


class Creature(Sheet):
    """All that a check needs, and all that an NPC with stats has."""

    mind: Score
    body: Score
    heart: Score
    talents: tuple[Talent, ...] = Field(default=(), max_length=len(TALENTS))
    jobs: tuple[Training, ...] = Field(default=(), max_length=20)
    skills: tuple[Training, ...] = Field(default=(), max_length=50)
    purpose: Line = ""
    bonuses: Bonuses = Bonuses()

    def score(self, primary: Primary) -> int:
        return {"mind": self.mind, "body": self.body, "heart": self.heart}[primary]

    def maximum(self, secondary: Secondary) -> int:
        return sum(map(self.score, SECONDARIES[secondary]))

    @property
    def summary(self) -> str:
        return f"Mind {self.mind}, Body {self.body}, Heart {self.heart}"


class Pony(Creature):
    """A player's character, even one who is a dragon."""

    race: Race
    age: Age
    element: Element
    cutie_mark: Line = ""

    @property
    def summary(self) -> str:
        return f"{RACES[self.race].label} {self.age}"

    @property
    def possible_bonuses(self) -> list[str]:
        possible = (True, RACES[self.race].casts_spells, self.race == "dragon")
        return [bonus for bonus, has in zip(BONUS_LABELS, possible, strict=True) if has]


def stats_of(character: Character) -> Creature | None:
    return Creature.of(character.sheet) if character.sheet else None
