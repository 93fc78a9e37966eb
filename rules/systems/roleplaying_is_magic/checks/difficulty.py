"""What a check must meet, as the GM sets it and as players may know it."""

from typing import Annotated, Literal, Self

from pydantic import Field

from rules.engine import Modifier, Reader, Record, Refusal, total_of

from ..gear import Grade, tool_bonuses
from ..house_rules import Scale, house_rules

Target = Annotated[int, Field(ge=1, le=999)]
SCALES: dict[Scale, tuple[int, ...]] = {
    "casual": (5, 10, 15, 20, 25, 30, 35, 40),
    "standard": (5, 10, 15, 20, 30, 40, 50, 70),
    "hardcore": (5, 10, 15, 25, 35, 45, 65, 85),
}
USUAL_DIFFICULTY = 15
BEYOND_ANY_TOTAL = 1_000_000


def scale(table: Reader) -> tuple[int, ...]:
    return SCALES[house_rules(table).scale]


class Difficulty(Record):
    base: int | None = None  # None where it is hidden from the reader, or there is none
    hidden: bool = False
    hindrances: tuple[Modifier, ...] = ()
    hindering: tuple[int, ...] = ()  # the tools behind the hindrances, which cannot also help

    @property
    def hindrance(self) -> int:
        return total_of(self.hindrances)

    @property
    def target(self) -> int | None:
        return None if self.base is None else self.base + self.hindrance

    @property
    def impossible(self) -> bool:
        """Only a natural 20 succeeds."""
        return self.base == BEYOND_ANY_TOTAL

    def shown(self) -> Self:
        return self.but(base=None) if self.hidden else self


class Setting(Record):
    """The GM's form: a step of the scale, a number of their own, or "impossible"."""

    step: Target | Literal["other", "impossible"] | None = (
        None  # None, as Enter sends it: the number, or the usual step
    )
    number: Target | None = None
    hidden: bool = False
    hindering: dict[int, Grade] = Field(default_factory=dict, max_length=100)

    @property
    def base(self) -> int:
        if self.step == "impossible":
            return BEYOND_ANY_TOTAL
        base = self.number if self.step == "other" else self.step or self.number or USUAL_DIFFICULTY
        if base is None:
            raise Refusal("Type the difficulty, or pick one from the scale.")
        return base

    def facing(self, table: Reader, character: int) -> Difficulty:
        at_hand = table.tools_at_hand(character)
        graded = [(tool, self.hindering[tool.id]) for tool in at_hand if tool.id in self.hindering]
        return Difficulty(
            base=self.base,
            hidden=self.hidden or self.step == "impossible",
            hindrances=tuple(tool_bonuses(graded)),
            hindering=tuple(tool.id for tool, _ in graded),
        )
