"""What a group may choose."""

from typing import Literal

from pydantic import Field

from rules.engine import HouseRules, Reader


class TableRules(HouseRules):
    starting_level: int = Field(
        default=1, ge=0, le=10, title="Starting level", description="Level 0 is a foal with no special talent yet."
    )
    starting_bits: int = Field(
        default=400, ge=0, le=1_000_000, title="Starting bits", description="What a new character has to shop with."
    )
    any_talent: bool = Field(
        default=False,
        title="Any talent for any kind",
        description="Lets an earth pony learn Teleport. The GM always may.",
    )
    advantage_rules: bool = Field(
        default=False,
        title="Advantage rules",
        description="An upgrade rolls two dice and keeps the higher; a downgrade keeps the lower.",
    )
    explode: Literal["impossible", "always"] = Field(
        default="impossible",
        title="When dice explode",
        description="A die that shows its maximum earns a roll of the next die up.",
        json_schema_extra={"labels": {"impossible": "Only when the task is beyond the dice", "always": "Always"}},
    )
    tokens_per_level: Literal["one", "party"] = Field(
        default="one",
        title="Tokens for a new level",
        description="Tokens of Friendship that a character gains on levelling up.",
        json_schema_extra={"labels": {"one": "One", "party": "One for each player and the GM"}},
    )


def house_rules(table: Reader) -> TableRules:
    return TableRules.of(table.house_rules)
