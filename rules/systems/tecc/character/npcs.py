"""The GM's quick NPCs."""

from pydantic import Field

from rules.common import npcs
from rules.engine import Line, NpcPreset, Reader

from ..house_rules.lists import MOST_SKILLS, Key, lists_of
from .creation import by_name
from .sheet import Profile

GRADES = {"ordinary": (5, 1), "capable": (6, 3), "formidable": (8, 5)}  # every attribute, and each chosen skill


def presets(table: Reader) -> dict[str, NpcPreset]:
    return {
        key: NpcPreset(
            key.title(),
            f"Attributes at {score}, chosen skills at {points}",
            Profile(attributes={each.name: score for each in lists_of(table).attributes}, skills={}),
            usual=key == "ordinary",
        )
        for key, (score, points) in GRADES.items()
    }


class AddNpc(npcs.AddNpc):
    species: Line = ""
    skills: tuple[Key, ...] = Field(default=(), max_length=MOST_SKILLS)

    def sheet(self, table: Reader, preset: NpcPreset) -> Profile:
        _, points = GRADES[self.preset]
        skills = by_name(lists_of(table).skills, dict.fromkeys(self.skills, points))
        return Profile.of(preset.sheet).but(species=self.species, skills=skills)
