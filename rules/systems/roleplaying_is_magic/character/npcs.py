"""The GM's quick NPCs."""

from rules.common import npcs
from rules.engine import NpcPreset, Reader, Sheet

from .sheet import Creature

PRESETS = {
    "creature": NpcPreset(
        "Creature", "Has stats, to take harm or add to an opposed check", Creature(mind=2, body=2, heart=2)
    )
}


class AddNpc(npcs.AddNpc):
    stats: Creature | None = None

    def sheet(self, table: Reader, preset: NpcPreset) -> Sheet:
        return self.stats or preset.sheet
