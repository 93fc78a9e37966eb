"""The numbers that the game leaves to each group."""

import re
from typing import Self

from pydantic import Field, field_validator, model_validator

from rules.engine import HouseRules, Line, Reader

LOWEST_SCORE_WITH_A_BONUS = 6


class BoardRules(HouseRules):
    sheets_need_approval: bool = Field(
        default=True,
        title="Sheets need approval",
        description="A player’s new or revised character cannot roll until a GM approves the sheet.",
    )
    attribute_points: int = Field(
        default=24, ge=0, le=999, title="Attribute points", description="What a new character’s scores may add up to."
    )
    attribute_minimum: int = Field(default=1, ge=0, le=99, title="Lowest attribute score")
    attribute_cap: int = Field(
        default=10, ge=1, le=99, title="Attribute cap", description="You can give one character another on their sheet."
    )
    attribute_bonus: Line = Field(
        title="Attribute bonus",
        default="1, 1, 2, 2, 3",
        description="What a score of 6, 7, 8 and so on adds to its skills. Higher scores keep the last number.",
    )
    skill_points: int = Field(default=12, ge=0, le=999, title="Skill points", description="For a new character.")
    skill_cap: int = Field(default=5, ge=1, le=99, title="Skill cap", description="The most points in one skill.")
    natural_10_fails: bool = Field(
        default=False, title="A 10 always fails", description="On an attribute roll, however high the score."
    )
    d10_target_as_penalty: bool = Field(
        default=False,
        title="Difficulty changes attribute rolls",
        description="A named difficulty adds its d10 target, less 5, to the penalty. Otherwise it is only a label.",
    )

    @field_validator("attribute_bonus")
    @classmethod
    def _is_a_row_of_numbers(cls, text: str) -> str:
        numbers = [each for each in re.split(r"[\s,;/]+", text) if each]
        if not numbers or not all(re.fullmatch(r"\+?[0-9]{1,2}", each) for each in numbers):
            raise ValueError("Write the attribute bonus as numbers from 0 to 99, one for each score from 6: 1, 1, 2.")
        return ", ".join(str(int(each)) for each in numbers)

    @model_validator(mode="after")
    def _leaves_room_for_a_score(self) -> Self:
        if self.attribute_minimum > self.attribute_cap:
            raise ValueError("The lowest attribute score cannot be above the cap.")
        return self

    def bonus(self, score: int) -> int:
        reached = self.attribute_bonus.split(", ")[: max(0, score - LOWEST_SCORE_WITH_A_BONUS + 1)]
        return int(reached[-1]) if reached else 0


def house_rules(table: Reader) -> BoardRules:
    return BoardRules.of(table.house_rules)
