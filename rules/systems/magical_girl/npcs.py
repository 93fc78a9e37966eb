"""The GM's quick NPCs."""

from typing import NamedTuple

from rules.common.npcs import NewNpc
from rules.engine import Draft, Name, Refusal

from .creation import new_sheet
from .sheet import Ability, Attributes, Girl, Pool


class Preset(NamedTuple):
    label: str
    sheet: Girl


def _preset(label: str, scores: tuple[int, ...], hp: int, *abilities: Ability, magical: bool = False) -> Preset:
    sheet = Girl(attributes=Attributes.in_order(*scores), hp_human=hp, magical=magical, abilities=abilities)
    return Preset(label, sheet)


PRESETS = {
    "classmate": _preset("Classmate", (5, 5, 5, 5, 5, 5), 8),
    "teacher": _preset("Teacher", (4, 8, 6, 7, 4, 5), 10),
    "imp": _preset("Imp", (4, 3, 2, 6, 7, 3), 6, Ability(name="Fighting", score=4, mastered=True)),
    "demon": _preset("Demon", (8, 6, 6, 6, 5, 2), 20, Ability(name="Fighting", score=7, mastered=True)),
    "rival": _preset(
        "Rival magical girl", (6, 6, 7, 5, 6, 7), 10, Ability(name="Hex", kind="power", score=6, cost=2), magical=True
    ),
}


class AddNpc(NewNpc):
    """A preset, with whatever numbers the GM changed. Without one, a name for the story."""

    preset: Name | None = None
    attributes: Attributes | None = None
    hp: Pool | None = None

    def decide(self, table: Draft) -> None:
        if self.preset is None:
            self.create(table, None)
            return
        if self.preset not in PRESETS:
            raise Refusal(f"Choose a kind of NPC: {', '.join(each.label for each in PRESETS.values())}.")
        base = PRESETS[self.preset].sheet
        hp = base.hp_human if self.hp is None else self.hp
        attributes = self.attributes or base.attributes
        self.create(table, new_sheet(table, attributes, magical=base.magical, hp_human=hp, abilities=base.abilities))
