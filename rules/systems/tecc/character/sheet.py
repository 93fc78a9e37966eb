"""A character's scores and skill points, by name, so that a sheet reads on its own."""

from typing import Annotated, Self

from pydantic import Field

from rules.engine import Character, Line, Name, Record, Refusal, Sheet, View

from ..house_rules.lists import Key

Points = Annotated[int, Field(ge=0, le=99)]
Award = Annotated[int, Field(ge=0, le=999)]
Adjustment = Annotated[int, Field(ge=-99, le=99)]
MOST_TRAITS = 20


class Trait(Record):
    """A modifier of the character's own: their species, a gift, an ineptitude."""

    name: Name
    value: Adjustment
    on: Key = ""  # an attribute or skill that it always changes; with none, it is ticked where it applies


class Profile(Sheet):
    species: Line = ""
    attributes: dict[str, Points]
    skills: dict[str, Points] = Field(default_factory=dict)
    traits: tuple[Trait, ...] = ()
    own_attribute_cap: Points = 0  # 0 leaves it to the house rules
    earned_attribute_points: Award = 0
    earned_skill_points: Award = 0

    def shown(self, view: View) -> Self:
        return self

    @property
    def summary(self) -> str:
        return self.species

    @property
    def occasional_traits(self) -> list[Trait]:
        return [trait for trait in self.traits if not trait.on]


def sheet_of(character: Character) -> Profile:
    if not isinstance(character.sheet, Profile):
        raise Refusal(f"{character.name} has no sheet.")
    return character.sheet
