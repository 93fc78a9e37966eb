"""What a spell is made of, and how hard that makes it."""

from typing import Annotated, Literal, TypeVar, get_args

from pydantic import AfterValidator, Field

from rules.engine import Name, Record

SpellEffect = Literal["Animate", "Combine", "Deceive", "Diminish", "Forge", "Modify", "Reveal", "Separate"]
Subject = Literal[
    "Air", "Animal", "Body", "Construct", "Earth", "Energy", "Force", "Heat", "Light",
    "Magic", "Mind", "Plant", "Sound", "Space", "Time", "Water", "Weather",
]  # fmt: skip
Prime = Literal["Telekinesis", "Channel Friendship", "Move the Heavens"]
Aspect = Literal[SpellEffect, Subject, Prime]
Range = Literal["contact", "amniomorphic", "spectacle"]
Duration = Literal["instant", "concentration", "temporary", "persistent"]

EFFECTS: tuple[Aspect, ...] = get_args(SpellEffect)
SUBJECTS: tuple[Aspect, ...] = get_args(Subject)
PRIMES: tuple[Aspect, ...] = get_args(Prime)
GUARDED_PRIMES = PRIMES[1:]  # the GM decides who may have these
ASPECTS = (*EFFECTS, *SUBJECTS, *PRIMES)
RANGES: dict[Range, int] = {"contact": 0, "amniomorphic": 1, "spectacle": 2}
DURATIONS: dict[Duration, int] = {"instant": 0, "concentration": 0, "temporary": 1, "persistent": 2}

T = TypeVar("T")


def once_each(values: tuple[T, ...]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(values))


Aspects = Annotated[tuple[Aspect, ...], Field(max_length=len(ASPECTS)), AfterValidator(once_each)]


class Design(Record):
    """It may be unfinished, so that a preview can follow the form."""

    aspects: Aspects = ()
    ranges: Annotated[tuple[Range, ...], Field(max_length=len(RANGES)), AfterValidator(once_each)] = ()
    durations: Annotated[tuple[Duration, ...], Field(max_length=len(DURATIONS)), AfterValidator(once_each)] = ()
    further_scenes: Annotated[int, Field(ge=0, le=20)] = 0  # that a temporary spell lasts
    adjustment: Annotated[int, Field(ge=-20, le=20)] = 0  # the GM's

    @property
    def difficulty(self) -> int:
        reach = sum(RANGES[each] for each in self.ranges)
        lasting = -1 if self.durations == ("concentration",) else sum(DURATIONS[each] for each in self.durations)
        further = self.further_scenes if "temporary" in self.durations else 0
        return max(1, len(self.aspects) + reach + lasting + further + self.adjustment)

    @property
    def problem(self) -> str | None:
        aspects = set(self.aspects)
        if aspects & set(PRIMES):
            if len(aspects) > 1:
                return "A Prime is never combined with another aspect."
        elif not (aspects & set(EFFECTS) and aspects & set(SUBJECTS)):
            return "A spell needs at least one Effect and one Subject, or a Prime alone."
        if not self.ranges:
            return "Choose the spell’s range."
        return None if self.durations else "Choose the spell’s duration."

    @property
    def summary(self) -> str:
        scenes = f"temporary for {self.further_scenes + 1} scenes" if self.further_scenes else "temporary"
        durations = (scenes if each == "temporary" else each for each in self.durations)
        return " · ".join(", ".join(part) for part in (self.aspects, self.ranges, durations))


class Spell(Design):
    name: Name
    level: Annotated[int, Field(ge=1, le=999)] = 1


TELEKINESIS = Spell(
    name="Telekinesis", aspects=("Telekinesis",), ranges=("amniomorphic",), durations=("concentration",)
)
