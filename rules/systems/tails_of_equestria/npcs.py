"""The GM's quick NPCs: a preset, then any die changed."""

from typing import Annotated, Literal

from pydantic import Field

from rules.common.characters import NewCharacter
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


class AddNpc(NewCharacter):
    sender = "gm"

    npc: Literal[True] = True
    preset: Annotated[str, Field(max_length=20)] = "Townspony"
    body: Size | None = None
    mind: Size | None = None
    charm: Size | None = None
    talents: TalentRows
    count: Annotated[int, Field(ge=1, le=12)] = 1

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
        for number in range(1, self.count + 1):
            self.but(name=f"{self.name} {number}" if self.count > 1 else self.name).create(table, sheet)
