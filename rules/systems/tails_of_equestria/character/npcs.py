"""The GM's quick NPCs: a preset, then any die changed."""

from rules.common import npcs
from rules.engine import NpcPreset, Reader

from ..checks.dice import Size
from .kinds import TalentRows, talents_in
from .sheet import Creature

PRESETS = {
    name: NpcPreset(
        name,
        f"Body d{body}, Mind d{mind}, Charm d{charm}",
        Creature(body=body, mind=mind, charm=charm),
        usual=name == "Townspony",
    )
    for name, body, mind, charm in (
        ("Critter", 4, 4, 4),
        ("Townspony", 6, 6, 6),
        ("Ruffian", 8, 4, 4),
        ("Schemer", 6, 10, 10),
        ("Beast", 12, 4, 4),
        ("Monster", 20, 10, 6),
    )
}


class AddNpc(npcs.AddNpc):
    body: Size | None = None
    mind: Size | None = None
    charm: Size | None = None
    talents: TalentRows

    def sheet(self, table: Reader, preset: NpcPreset) -> Creature:
        dice = self.model_dump(include={"body", "mind", "charm"}, exclude_none=True)
        return Creature.of(preset.sheet).but(talents=talents_in(self.talents), **dice)
