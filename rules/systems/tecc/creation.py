"""New characters: a player's from the budgets, an NPC from a preset."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rules.common.characters import NewCharacter, ask_for_approval
from rules.engine import Character, Draft, Line, Reader, Refusal

from .budgets import Spending, spending
from .house_rules import rules_of
from .lists import MOST_ATTRIBUTES, MOST_SKILLS, Key, Listing, listing, lists_of
from .sheet import Points, Profile

Scores = Annotated[dict[Key, Points], Field(default_factory=dict, max_length=MOST_ATTRIBUTES)]
SkillPoints = Annotated[dict[Key, Points], Field(default_factory=dict, max_length=MOST_SKILLS)]


def by_name(listings: tuple[Listing, ...], numbers: Mapping[str, int]) -> dict[str, int]:
    return {listing(listings, key).name: number for key, number in numbers.items()}


def even_share(table: Reader) -> int:
    """The score that the builder starts each attribute at."""
    rules = rules_of(table)
    share = rules.attribute_points // len(lists_of(table).attributes)
    return max(rules.attribute_minimum, min(share, rules.attribute_cap))


def submit_sheet(table: Draft, character: Character) -> None:
    if rules_of(table).sheets_need_approval:
        ask_for_approval(table, character)


class BuildCharacter(NewCharacter):
    name: Line = ""  # The preview runs before it is filled in.
    species: Line = ""
    attributes: Scores
    skills: SkillPoints

    def preview(self, table: Reader) -> Spending:
        lists, rules = lists_of(table), rules_of(table)
        lowest = {each.name: rules.attribute_minimum for each in lists.attributes}
        sheet = Profile(
            species=self.species,
            attributes=lowest | by_name(lists.attributes, self.attributes),
            skills={name: points for name, points in by_name(lists.skills, self.skills).items() if points},
        )
        return spending(rules, sheet)

    def decide(self, table: Draft) -> None:
        plan = self.preview(table)
        if plan.problem:
            raise Refusal(plan.problem)
        submit_sheet(table, self.create(table, plan.sheet))


class Preset(NamedTuple):
    label: str
    score: int
    points: int


PresetKey = Literal["ordinary", "capable", "formidable"]
PRESETS: dict[PresetKey, Preset] = {
    "ordinary": Preset("Ordinary", 5, 1),
    "capable": Preset("Capable", 6, 3),
    "formidable": Preset("Formidable", 8, 5),
}


class AddNpc(NewCharacter):
    sender = "gm"

    npc: Literal[True] = True
    species: Line = ""
    preset: PresetKey | None = None  # with none, only a name for the story
    skills: tuple[Key, ...] = Field(default=(), max_length=MOST_SKILLS)

    def decide(self, table: Draft) -> None:
        self.create(
            table, preset_sheet(table, PRESETS[self.preset], self.skills, self.species) if self.preset else None
        )


def preset_sheet(table: Reader, preset: Preset, skills: tuple[str, ...], species: str) -> Profile:
    lists = lists_of(table)
    return Profile(
        species=species,
        attributes={each.name: preset.score for each in lists.attributes},
        skills=by_name(lists.skills, dict.fromkeys(skills, preset.points)),
    )
