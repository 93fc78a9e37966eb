"""A tool is graded each time that it is used, and the best of each of the five types counts."""

from collections.abc import Iterable
from typing import Literal, get_args

from pydantic import Field

from rules.engine import Modifier, Tool, ToolKind, ToolProperties, best_of

Grade = Literal["useless", "makeshift", "appropriate", "superior"]
ToolType = Literal["item", "device", "equipment", "vehicle", "location"]
GRADES: dict[Grade, int] = {"useless": 0, "makeshift": 1, "appropriate": 2, "superior": 4}


class Quality(ToolProperties):
    grade: Grade = Field(default="appropriate", title="Usual grade", description="Each check may grade it afresh.")

    @property
    def summary(self) -> str:
        return f"usually {self.grade}, +{GRADES[self.grade]}"


TOOL_KINDS = {kind: ToolKind(kind.title(), Quality) for kind in get_args(ToolType)}

Graded = tuple[Tool, Grade]
STAND_IN = 0  # the id of an ability that counts as a tool, which has no row


def usual_grade(tool: Tool) -> Grade:
    return Quality.of(tool.properties).grade


def raised(grade: Grade) -> Grade:
    grades = list(GRADES)
    return grades[min(grades.index(grade) + 1, len(grades) - 1)]


def _of_type(graded: Iterable[Graded], kind: str) -> list[Graded]:
    return [(tool, grade) for tool, grade in graded if tool.kind == kind]


def tool_bonuses(graded: list[Graded]) -> list[Modifier]:
    rivals: dict[str, list[Modifier]] = {}
    for tool, grade in graded:
        rivals.setdefault(tool.kind, []).append(Modifier(label=tool.name, value=GRADES[grade]))
    return [bonus for kind in TOOL_KINDS if kind in rivals for bonus in best_of(rivals[kind])]


def item_consumed(graded: list[Graded]) -> Tool | None:
    """Only the Item that counts is used up."""
    items = _of_type(graded, "item")
    best = max(items, key=lambda each: GRADES[each[1]])[0] if items else None
    return best if best and best.id != STAND_IN else None
