"""Making characters: the players' guided builder, and the GM's quick NPCs."""

from math import ceil
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rules.common.characters import NewCharacter
from rules.engine import Draft, Line, Record, Refusal, View, fold
from rules.engine.text import NAME_LIMIT

from .attributes import PRIMARIES, Primary
from .origins import (
    ATTRIBUTE_POINTS,
    RACES,
    TALENTS,
    TALENTS_TO_CHOOSE,
    Age,
    DragonAge,
    DrakeTalent,
    PonyAge,
    Race,
    Talent,
    starting_score,
)
from .sheet import Creature, Element, Pony, Score, Training

Unfinished = Annotated[Line, Field(max_length=NAME_LIMIT)]  # a name that may still be blank


class Row(Record):
    """A line of the form for a Job or Skill. One with no name is unused."""

    name: Unfinished = ""
    level: Score = 1


Rows = Annotated[dict[str, Row], Field(default_factory=dict, max_length=20)]


def _filled(rows: dict[str, Row]) -> tuple[Training, ...]:
    return tuple(Training(name=row.name, level=row.level) for row in rows.values() if row.name)


def why_not_named(trainings: tuple[Training, ...]) -> str | None:
    names = [fold(each.name) for each in trainings]
    twice = next((each for each in trainings if names.count(fold(each.name)) > 1), None)
    return f"{twice.name} is listed twice. List it once, at a higher level." if twice else None


class Budget(NamedTuple):
    unit: str
    spent: int
    allowed: int

    @property
    def left(self) -> int:
        return self.allowed - self.spent

    @property
    def problem(self) -> str | None:
        count = f"{abs(self.left)} {self.unit}{'s' * (abs(self.left) > 1)}"
        if self.left < 0:
            return f"That is {count} too many."
        return f"You have {count} left to use." if self.left else None


class Plan(NamedTuple):
    stats: Creature
    budgets: list[Budget]
    problem: str | None


class BuildPony(NewCharacter):
    """Every field may be unfinished, so that the preview can follow the form from its first step."""

    needs_approval = True

    name: Unfinished = ""
    npc: Literal[False] = False
    race: Race = "earth_pony"
    age: PonyAge = "mare"
    dragon_age: DragonAge = "hatchling"
    points: dict[Primary, Annotated[int, Field(ge=0, le=9)]] = Field(default_factory=dict)
    talents: tuple[Talent, ...] = Field(default=(), max_length=len(TALENTS))
    drake_talent: DrakeTalent | None = None
    jobs: Rows
    skills: Rows
    purpose: Line = ""
    cutie_mark: Line = ""
    element: Element | None = None

    @property
    def is_dragon(self) -> bool:
        return self.race == "dragon"

    @property
    def chosen_age(self) -> Age:
        return self.dragon_age if self.is_dragon else self.age

    @property
    def talent_of_age(self) -> Talent | None:
        if self.chosen_age == "foal":
            return "Tireless"
        return self.drake_talent if self.chosen_age == "drake" else None

    def stats(self) -> Creature:
        scores = {each: starting_score(self.race, self.chosen_age, each) for each in PRIMARIES}
        return Creature.model_validate(
            {each: score + self.points.get(each, 0) for each, score in scores.items()}
            | {
                "talents": tuple(dict.fromkeys(filter(None, (*self.talents, self.talent_of_age)))),
                "jobs": _filled(self.jobs),
                "skills": _filled(self.skills),
                "purpose": "" if self.is_dragon else self.purpose,
            }
        )

    def budgets(self, stats: Creature) -> list[Budget]:
        race = RACES[self.race]
        skill_points = ceil(race.skill_points_per_mind * stats.mind)
        return [
            Budget("attribute point", sum(self.points.values()), ATTRIBUTE_POINTS[self.chosen_age]),
            Budget("Talent", len(set(self.talents)), TALENTS_TO_CHOOSE),
            Budget("Job point", sum(job.level for job in stats.jobs), race.job_points),
            Budget("Skill point", sum(skill.level for skill in stats.skills), skill_points),
        ]

    def why_not(self, stats: Creature) -> str | None:
        if self.talent_of_age in self.talents:
            return f"This {self.chosen_age} already has {self.talent_of_age}. Choose another Talent."
        overspent_first = sorted(self.budgets(stats), key=lambda budget: budget.left >= 0)
        problems = (
            *(budget.problem for budget in overspent_first),
            "Choose the drake's extra Talent." if self.chosen_age == "drake" and not self.drake_talent else None,
            why_not_named(stats.jobs),
            why_not_named(stats.skills),
            None if self.purpose or self.is_dragon else "Write a Special Purpose.",
            None if self.element else "Choose a Guiding Element.",
            None if self.name else "Give your character a name.",
        )
        return next(filter(None, problems), None)

    def preview(self, table: View) -> Plan:
        stats = self.stats()
        return Plan(stats, self.budgets(stats), self.why_not(stats))

    def decide(self, table: Draft) -> None:
        stats = self.stats()
        if reason := self.why_not(stats):
            raise Refusal(reason)
        mark = "" if self.is_dragon else self.cutie_mark
        facts = {"race": self.race, "age": self.chosen_age, "element": self.element, "cutie_mark": mark}
        self.create(table, Pony.model_validate(stats.__dict__ | facts))


class AddNpc(NewCharacter):
    """Stats matter only to an NPC who rolls in an opposed check or takes harm."""

    sender = "gm"

    npc: Literal[True] = True
    has_stats: bool = False
    stats: Creature = Creature(mind=2, body=2, heart=2)

    def decide(self, table: Draft) -> None:
        self.create(table, self.stats if self.has_stats else None)
