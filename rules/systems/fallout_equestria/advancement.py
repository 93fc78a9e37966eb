"""Changes to a sheet in play: levels, temporary attributes and mended armour."""

from typing import Annotated, ClassVar

from pydantic import Field

from rules.common.choosing import Chosen, targets
from rules.common.telling import note_sheet_readers
from rules.engine import MINUTE, Command, Draft, Effect, Ref, Refusal, TimedEffect, View, listed, schedule

from .character.sheet import Rank, amend, sheet_of
from .character.special import HIGHEST_RANK, Attribute, Skill
from .gear.tools import Armour
from .harm.frailty import settle_character


class GrantLevel(Command):
    characters: Chosen

    def decide(self, table: Draft) -> None:
        for character in targets(table, self.characters):
            sheet = sheet_of(character)
            points = 10 + sheet.special["INT"] // 2
            amend(table, character, level=sheet.level + 1, skill_points=sheet.skill_points + points)
            text = f"{character.name} reaches level {sheet.level + 1}, and gains {points} skill points."
            note_sheet_readers(table, character, text)


class SpendSkillPoints(Command):
    sender = "player"

    character: int
    points: dict[Skill, Rank] = Field(default_factory=dict)

    def preview(self, table: View) -> int:
        """The points that would be left."""
        return sheet_of(table.character(self.character)).skill_points - sum(self.points.values())

    def decide(self, table: Draft) -> None:
        character = table.controlled(self.character)
        sheet, spent = sheet_of(character), {skill: points for skill, points in self.points.items() if points}
        if not 0 < sum(spent.values()) <= sheet.skill_points:
            raise Refusal(
                f"{character.name} has {sheet.skill_points} points to spend, and that is {sum(spent.values())}."
            )
        for skill, points in spent.items():
            if skill not in sheet.ranks or sheet.ranks[skill] + points > HIGHEST_RANK:
                raise Refusal(f"{character.name} cannot raise {skill} that far.")
        ranks = {skill: rank + spent.get(skill, 0) for skill, rank in sheet.ranks.items()}
        amend(table, character, ranks=ranks, skill_points=sheet.skill_points - sum(spent.values()))
        note_sheet_readers(table, character, f"{character.name} raises {listed(f'{s} to {ranks[s]}' for s in spent)}.")


def _alter(table: Draft, character: Ref, attribute: Attribute, by: int) -> None:
    temporary = sheet_of(table.character(character)).temporary
    changed = temporary | {attribute: temporary.get(attribute, 0) + by}
    amend(table, character, temporary={each: change for each, change in changed.items() if change})


class WearsOff(Effect):
    outlasts_death: ClassVar[bool] = True
    countdown = True  # Endurance decides when wounds kill

    attribute: Attribute
    by: int

    @property
    def label(self) -> str:
        return f"{self.attribute} {self.by:+} wears off"

    def fall_due(self, table: Draft, timed: TimedEffect) -> None:
        _alter(table, timed.character, self.attribute, -self.by)
        character = table.character(timed.character)
        note_sheet_readers(table, character, f"{character.name}’s {self.label}.")
        settle_character(table, character, blame_wounds=False)


class AlterAttribute(Command):
    character: int
    attribute: Attribute
    by: Annotated[int, Field(ge=-12, le=12)]
    minutes: Annotated[int, Field(ge=0, le=1_000_000)] = 0  # 0 lasts until the GM changes it back

    def decide(self, table: Draft) -> None:
        character = table.target(self.character)
        if not self.by:
            raise Refusal("Say how much it changes.")
        _alter(table, character, self.attribute, self.by)
        if self.minutes:
            schedule(table, character, WearsOff(attribute=self.attribute, by=self.by), after=self.minutes * MINUTE)
        note_sheet_readers(table, character, f"{character.name} has {self.attribute} {self.by:+} for now.")


class MendArmour(Command):
    character: int

    def decide(self, table: Draft) -> None:
        character = table.character(self.character)
        pierced = [
            (tool, each)
            for tool in table.tools(character)
            if isinstance(each := tool.properties, Armour) and each.holes
        ]
        if not pierced:
            raise Refusal(f"{character.name}’s armour is whole.")
        for tool, armour in pierced:
            table.update(tool, properties=armour.but(holes={}))
        note_sheet_readers(table, character, f"{character.name}’s armour is mended.")
