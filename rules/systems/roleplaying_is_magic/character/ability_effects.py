"""What a group's own abilities and flaws are built from. Each field is one effect, and unused when blank."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.engine import Line, Name, Record

from ..gear import Grade, ToolType
from .attributes import Attribute, Harmable, Secondary

Period = Literal["scene", "session", "episode"]
Points = Annotated[int, Field(ge=1, le=99)]


class Effects(Record):
    flaw: bool = False
    cost: Annotated[int, Field(ge=0, le=999)] = 0
    uses: Points | None = None
    per: Period = "scene"

    bonus: Points | None = None
    bonus_attribute: Attribute | None = None
    tool_type: ToolType | None = None
    tool_grade: Grade = "appropriate"
    raises_tools: bool = False
    voids: Attribute | None = None

    prevents: Harmable | None = None
    prevented: Points | None = None
    worsens: Harmable | None = None
    worsened: Points | None = None
    rerolls: Harmable | None = None

    stronger_wind: Points | None = None
    extra_wind: bool = False
    free_faith: bool = False
    pays: Secondary | None = None
    paid: Points | None = None
    restores: Secondary | None = None
    restored: Points | None = None

    @model_validator(mode="after")
    def _has_its_points(self) -> Self:
        if bool(self.prevents) != bool(self.prevented) or bool(self.worsens) != bool(self.worsened):
            raise ValueError("An effect on harm needs both an attribute and a number of points.")
        if len({bool(each) for each in (self.pays, self.paid, self.restores, self.restored)}) > 1:
            raise ValueError("To aid a friend, say what is paid and what is restored, with the points of each.")
        return self

    @property
    def ticked_on_checks(self) -> bool:
        """What raises tools needs no tick unless its uses are counted."""
        always = self.bonus or self.bonus_attribute or self.tool_type or self.voids
        return bool(always or (self.raises_tools and self.uses))

    def ticked_to_resist(self, track: str | None) -> bool:
        return track is not None and self.prevents == track and bool(self.uses)

    @property
    def phrases(self) -> list[str]:
        def named(attribute: str | None) -> str:
            return (attribute or "").title()

        aid = f"pays {self.paid} {named(self.pays)} to restore {self.restored} of a friend’s {named(self.restores)}"
        phrases = (
            (self.bonus, f"+{self.bonus}"),
            (self.bonus_attribute, f"adds {named(self.bonus_attribute)}"),
            (self.tool_type, f"counts as a tool ({self.tool_grade} {self.tool_type})"),
            (self.raises_tools, "raises tools a grade"),
            (self.voids, f"{named(self.voids)} gives no bonus"),
            (self.prevents, f"prevents {self.prevented} harm to {named(self.prevents)}"),
            (self.worsens, f"adds {self.worsened} to every loss of {named(self.worsens)}"),
            (self.rerolls, f"rerolls a failed {named(self.rerolls)} resistance"),
            (self.stronger_wind, f"a second wind restores {self.stronger_wind} more"),
            (self.extra_wind, "one more second wind"),
            (self.free_faith, "restores faith without paying"),
            (self.pays, aid),
        )
        return [phrase for has, phrase in phrases if has]

    @property
    def summary(self) -> str:
        limit = [f"{self.uses} per {self.per}"] if self.uses else []
        return ", ".join([*self.phrases, *limit])


class Held(Effects):
    """An ability or flaw on a sheet."""

    name: Name
    note: Line = ""
    used: Annotated[int, Field(ge=0, le=99)] = 0

    @property
    def ready(self) -> bool:
        return self.uses is None or self.used < self.uses
