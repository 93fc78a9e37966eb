"""Making NPCs."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.engine import Character, Draft, Line, NpcPreset, Reader, Refusal, Sheet, normalise_name
from rules.engine.commands import Sender
from rules.engine.text import NAME_LIMIT

from .characters import NewCharacter, Unfinished

Headcount = Annotated[int, Field(ge=1, le=12)]


def free_names(table: Reader, scene: int, name: str, count: int = 1, *, hidden: bool) -> list[str]:
    """Numbered where they would be confused. The number of one in plain sight does not tell how many are hiding."""
    taken = {normalise_name(each.name) for each in table.cast_of(scene) if hidden or not table.is_hidden(each)}
    if count == 1 and normalise_name(name) not in taken:
        return [name]
    numbers = range(1 + (normalise_name(name) in taken), len(taken) + count + 2)
    names = (f"{name[: NAME_LIMIT - 4]} {number}" for number in numbers)
    return [each for each in names if normalise_name(each) not in taken][:count]


class NewNpc(NewCharacter):
    """The base of a command that makes NPCs."""

    sender: ClassVar[Sender] = "gm"

    npc: Literal[True] = True

    def create_several(self, table: Draft, name: str, sheet: Sheet | None, count: int) -> list[Character]:
        names = free_names(table, self.scene or table.scene_id, name, count, hidden=self.hidden)
        return [self.but(name=each).create(table, sheet) for each in names]


class AddNpc(NewNpc):
    """A game with fields of its own subclasses this under the same name, and draws them in `npc_fields.html`."""

    name: Unfinished = ""
    preset: Line = ""  # with none, only a name for the story
    count: Headcount = 1

    def sheet(self, table: Reader, preset: NpcPreset) -> Sheet:
        """The preset's sheet, with whatever the GM changed."""
        return preset.sheet

    def equip(self, table: Draft, npc: Character, preset: NpcPreset) -> None:
        """Gives one new NPC the preset's gear."""

    def decide(self, table: Draft) -> None:
        presets = table.system.npc_presets(table)
        if preset := presets.get(self.preset):
            for npc in self.create_several(table, self.name or preset.label, self.sheet(table, preset), self.count):
                self.equip(table, npc, preset)
        elif self.preset:
            labels = [each.label for each in presets.values()]
            raise Refusal(f"Choose a kind of NPC: {', '.join([*labels, 'Only a name'])}.")
        elif self.name:
            self.create_several(table, self.name, None, self.count)
        else:
            raise Refusal("Give the NPC a name.")
