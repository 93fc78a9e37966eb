"""What a group may settle differently."""

from typing import Literal

from pydantic import Field

from rules.engine import HouseRules, Reader

Scale = Literal["casual", "standard", "hardcore"]


class TableRules(HouseRules):
    scale: Scale = Field(
        default="standard", title="Difficulty scale", description="The difficulties that the GM is offered."
    )
    crusade_points: bool = Field(
        default=True, title="Count Crusade Points", description="Without them, the GM says when a cutie mark is earned."
    )
    advance_any_time: bool = Field(
        default=False, title="Advance during sessions", description="Players may spend XP on advancements at any time."
    )


def house_rules(table: Reader) -> TableRules:
    return TableRules.of(table.house_rules)
