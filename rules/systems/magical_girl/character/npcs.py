"""The GM's quick NPCs."""

from rules.common import npcs
from rules.engine import NpcPreset, Reader

from .creation import new_sheet
from .sheet import Ability, Attributes, Girl, Pool


def _preset(label: str, scores: tuple[int, ...], hp: int, *abilities: Ability, magical: bool = False) -> NpcPreset:
    sheet = Girl(attributes=Attributes.in_order(*scores), hp_human=hp, magical=magical, abilities=abilities)
    summary = ", ".join([f"{hp} HP", *(f"{each.name} {each.score}" for each in abilities)])
    return NpcPreset(label, summary, sheet, usual=label == "Classmate")


PRESETS = {
    "classmate": _preset("Classmate", (5, 5, 5, 5, 5, 5), 8),
    "teacher": _preset("Teacher", (4, 8, 6, 7, 4, 5), 10),
    "imp": _preset("Imp", (4, 3, 2, 6, 7, 3), 6, Ability(name="Fighting", score=4, mastered=True)),
    "demon": _preset("Demon", (8, 6, 6, 6, 5, 2), 20, Ability(name="Fighting", score=7, mastered=True)),
    "rival": _preset(
        "Rival magical girl", (6, 6, 7, 5, 6, 7), 10, Ability(name="Hex", kind="power", score=6, cost=2), magical=True
    ),
}


class AddNpc(npcs.AddNpc):
    attributes: Attributes | None = None
    hp: Pool | None = None

    def sheet(self, table: Reader, preset: NpcPreset) -> Girl:
        base = Girl.of(preset.sheet)
        hp = base.hp_human if self.hp is None else self.hp
        attributes = self.attributes or base.attributes
        return new_sheet(table, attributes, magical=base.magical, hp_human=hp, abilities=base.abilities)
