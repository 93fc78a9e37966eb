"""What race and age give a new character."""

from math import ceil
from typing import Literal, NamedTuple, get_args

from .attributes import Primary

Talent = Literal[
    "Strong",
    "Tough",
    "Fast",
    "Agile",
    "Wary",
    "Smart",
    "Adaptable",
    "Creative",
    "Charismatic",
    "Sensitive",
    "Willful",
    "Tireless",
]
DrakeTalent = Literal["Strong", "Tough", "Fast", "Agile"]
Race = Literal["earth_pony", "pegasus", "unicorn", "dragon"]
PonyAge = Literal["foal", "filly", "colt", "mare", "stallion"]
DragonAge = Literal["hatchling", "drake"]
Age = Literal[PonyAge, DragonAge]
Heritage = Literal["draconic", "equestrian"]
Tail = Literal["Club", "Spade", "Spikes"]

TALENTS: tuple[Talent, ...] = get_args(Talent)
DRAKE_TALENTS: tuple[DrakeTalent, ...] = get_args(DrakeTalent)
TALENTS_TO_CHOOSE = 2


class RaceTraits(NamedTuple):
    label: str
    bonuses: dict[Primary, int]
    job_points: int = 1
    skill_points_per_mind: float = 1
    extra_xp: int = 0

    def skill_points(self, mind: int) -> int:
        return ceil(self.skill_points_per_mind * mind)


RACES: dict[Race, RaceTraits] = {
    "earth_pony": RaceTraits(
        "Earth pony", {"mind": 1, "heart": 2}, job_points=2, skill_points_per_mind=1.5, extra_xp=10
    ),
    "pegasus": RaceTraits("Pegasus", {"body": 2, "heart": 1}),
    "unicorn": RaceTraits("Unicorn", {"mind": 2, "body": 1}),
    "dragon": RaceTraits("Dragon", {"mind": 1, "body": 1, "heart": 1}),
}

ATTRIBUTE_POINTS: dict[Age, int] = {
    "foal": 1,
    "filly": 2,
    "colt": 2,
    "mare": 3,
    "stallion": 3,
    "hatchling": 2,
    "drake": 3,
}

STARTING_XP: dict[Age, int] = {
    "foal": 0,
    "filly": 25,
    "colt": 25,
    "mare": 50,
    "stallion": 50,
    "hatchling": 15,
    "drake": 35,
}
NEXT_AGES: dict[Age, tuple[Age, ...]] = {
    "foal": ("filly", "colt"),
    "filly": ("mare",),
    "colt": ("stallion",),
    "hatchling": ("drake",),
}


def starting_score(race: Race, age: Age, primary: Primary) -> int:
    """Before any attribute point is spent."""
    return 1 + RACES[race].bonuses.get(primary, 0) + (age == "drake" and primary == "body")
