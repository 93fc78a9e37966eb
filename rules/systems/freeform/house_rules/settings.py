"""What a group may settle differently."""

from typing import Literal

from pydantic import Field

from rules.engine import HouseRules, Reader


class FreeformRules(HouseRules, stored_as="freeform.customs"):
    success: Literal["high", "low"] = Field(
        default="high",
        title="A roll succeeds when it is",
        json_schema_extra={"labels": {"high": "The target or more", "low": "The target or less"}},
    )
    first: Literal["high", "low"] = Field(
        default="high",
        title="First to act is",
        json_schema_extra={"labels": {"high": "The highest initiative", "low": "The lowest initiative"}},
    )
    reroll: bool = Field(default=False, title="Roll initiative again each round")
    round_seconds: int = Field(default=6, ge=0, le=3_600, title="Seconds in a round", description="On the game clock.")


def house_rules(table: Reader) -> FreeformRules:
    return FreeformRules.of(table.house_rules)
