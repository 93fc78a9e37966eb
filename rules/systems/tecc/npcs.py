"""The GM's quick NPCs."""

from typing import Literal, NamedTuple

from pydantic import Field

from rules.common.npcs import NewNpc
from rules.engine import Draft, Line, Reader

from .creation import by_name
from .lists import MOST_SKILLS, Key, lists_of
from .sheet import Profile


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


class AddNpc(NewNpc):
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
