"""The GM's quick NPCs: a preset, then any die changed."""

from typing import Annotated

from pydantic import Field

from rules.common.npcs import Headcount, NewNpc
from rules.engine import Draft, Refusal

from .kinds import TalentRows, talents_in
from .ladder import Size
from .sheet import Creature

PRESETS = {
    "Critter": Creature(body=4, mind=4, charm=4),
    "Townspony": Creature(body=6, mind=6, charm=6),
    "Ruffian": Creature(body=8, mind=4, charm=4),
    "Schemer": Creature(body=6, mind=10, charm=10),
    "Beast": Creature(body=12, mind=4, charm=4),
    "Monster": Creature(body=20, mind=10, charm=6),
}


class AddNpc(NewNpc):
    preset: Annotated[str, Field(max_length=20)] = "Townspony"
    body: Size | None = None
    mind: Size | None = None
    charm: Size | None = None
    talents: TalentRows
    count: Headcount = 1

    def decide(self, table: Draft) -> None:
        if self.preset not in PRESETS:
            raise Refusal(f"Start from one of these: {', '.join(PRESETS)}.")
        base = PRESETS[self.preset]
        sheet = Creature(
            body=self.body or base.body,
            mind=self.mind or base.mind,
            charm=self.charm or base.charm,
            talents=talents_in(self.talents),
        )
        self.create_several(table, self.name, sheet, self.count)
