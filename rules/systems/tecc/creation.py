"""The players' builder."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from rules.common.approval import ask_for_approval
from rules.common.characters import NewCharacter, Unfinished
from rules.common.lists import look_up
from rules.common.refusing import refuse_if
from rules.engine import Character, Draft, Line, Reader

from .budgets import Spending, spending
from .house_rules import house_rules
from .lists import MOST_ATTRIBUTES, MOST_SKILLS, Key, Listing, lists_of
from .sheet import Points, Profile

Scores = Annotated[dict[Key, Points], Field(default_factory=dict, max_length=MOST_ATTRIBUTES)]
SkillPoints = Annotated[dict[Key, Points], Field(default_factory=dict, max_length=MOST_SKILLS)]


def by_name(listings: tuple[Listing, ...], numbers: Mapping[str, int]) -> dict[str, int]:
    return {look_up(listings, key).name: number for key, number in numbers.items()}


def even_share(table: Reader) -> int:
    """The score that the builder starts each attribute at."""
    rules = house_rules(table)
    share = rules.attribute_points // len(lists_of(table).attributes)
    return max(rules.attribute_minimum, min(share, rules.attribute_cap))


def submit_sheet(table: Draft, character: Character) -> None:
    if house_rules(table).sheets_need_approval:
        ask_for_approval(table, character)


class BuildCharacter(NewCharacter):
    name: Unfinished = ""
    species: Line = ""
    attributes: Scores
    skills: SkillPoints

    def preview(self, table: Reader) -> Spending:
        lists, rules = lists_of(table), house_rules(table)
        lowest = {each.name: rules.attribute_minimum for each in lists.attributes}
        sheet = Profile(
            species=self.species,
            attributes=lowest | by_name(lists.attributes, self.attributes),
            skills={name: points for name, points in by_name(lists.skills, self.skills).items() if points},
        )
        return spending(rules, sheet)

    def decide(self, table: Draft) -> None:
        plan = self.preview(table)
        refuse_if(plan.problem)
        submit_sheet(table, self.create(table, plan.sheet))
