"""NPCs from a preset, with any of its numbers changed."""

from typing import Annotated, NamedTuple

from pydantic import Field

from rules.common.characters import Unfinished
from rules.common.npcs import Headcount, NewNpc
from rules.engine import Draft

from .catalogue import CATALOGUE, equip, one_of
from .sheet import Level, Rank, Score, Threshold, Wastelander
from .special import ATTRIBUTES, Race, skills_of


class Preset(NamedTuple):
    label: str
    race: Race
    special: tuple[int, ...]  # in the order of the word
    rank: int
    gear: tuple[str, ...]
    natural_dt: int = 0

    @property
    def summary(self) -> str:
        gear = ", ".join(CATALOGUE[key].name for key in self.gear[:2])
        return f"END {self.special[2]}, skills {self.rank}. {gear}"

    def sheet(self, **changes: object) -> Wastelander:
        special = dict(zip(ATTRIBUTES, self.special, strict=True))
        ranks = dict.fromkeys(skills_of(self.race), self.rank)
        return Wastelander(race=self.race, special=special, ranks=ranks, natural_dt=self.natural_dt).but(**changes)


PRESETS = {
    "raider": Preset("Raider", "earth_pony", (5, 4, 4, 3, 3, 5, 4), 25, ("pistol", "knife", "9mm")),
    "guard": Preset("Guard", "earth_pony", (6, 6, 6, 4, 4, 5, 5), 40, ("rifle", "leather", "helmet", "rifle_rounds")),
    "bomber": Preset("Bomber", "unicorn", (4, 7, 4, 3, 6, 5, 5), 55, ("frag_grenade", "knife", "stun_grenade")),
    "mercenary": Preset("Mercenary", "griffin", (6, 7, 6, 4, 5, 7, 5), 60, ("beam_pistol", "combat", "cell")),
    "brute": Preset("Brute", "hellhound", (9, 6, 9, 2, 3, 6, 4), 50, ("knife",), natural_dt=10),
    "settler": Preset("Settler", "earth_pony", (4, 5, 4, 5, 5, 4, 5), 15, ("knife",)),
}


class AddNpc(NewNpc):
    name: Unfinished = ""
    preset: Annotated[str, Field(max_length=30), one_of(PRESETS, "a kind of NPC")] = "raider"
    count: Headcount = 1
    important: bool = False
    large: bool = False
    race: Race | None = None
    level: Level = 1
    endurance: Annotated[Score, Field(ge=1)] | None = None
    rank: Rank | None = None
    natural_dt: Threshold | None = None

    def decide(self, table: Draft) -> None:
        changes = self.model_dump(include={"race", "rank", "natural_dt"}, exclude_none=True)
        preset = PRESETS[self.preset]._replace(**changes)
        sheet = preset.sheet(level=self.level, large=self.large, minor=not self.important)
        sheet = sheet.but(special=sheet.special | {"END": self.endurance or sheet.special["END"]})
        for npc in self.create_several(table, self.name or preset.label, sheet, self.count):
            equip(table, npc, *preset.gear)
