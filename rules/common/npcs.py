"""Making NPCs, hiding them and moving them between scenes."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.engine import Character, Command, Draft, Line, NpcPreset, Reader, Refusal, Sheet, fold
from rules.engine.clock import move_character
from rules.engine.commands import Sender
from rules.engine.text import NAME_LIMIT

from .characters import NewCharacter, Unfinished
from .groups import beside
from .leaving import withdraw

Headcount = Annotated[int, Field(ge=1, le=12)]


def free_names(table: Reader, scene: int, name: str, count: int = 1, *, hidden: bool) -> list[str]:
    """Numbered where they would be confused. The number of one in plain sight does not tell how many are hiding."""
    taken = {fold(each.name) for each in table.cast_of(scene) if hidden or not table.is_hidden(each)}
    if count == 1 and fold(name) not in taken:
        return [name]
    numbers = range(1 + (fold(name) in taken), len(taken) + count + 2)
    names = (f"{name[: NAME_LIMIT - 4]} {number}" for number in numbers)
    return [each for each in names if fold(each) not in taken][:count]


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


class HideCharacter(Command):
    """Revealing lifts the GM's Hide. With none to lift, it names an NPC who is out of sight, as a voice in the fog."""

    character: int
    hidden: bool

    def decide(self, table: Draft) -> None:
        character = table.character(self.character)
        if not character.npc:
            raise Refusal("Only an NPC can be hidden.")
        if self.hidden or character.hidden:
            changed = table.update(character, hidden=self.hidden, revealed_in=None)
        elif table.is_hidden(character):
            changed = table.update(character, revealed_in=character.scene or table.main_scene)
        else:
            return
        if changed != character:
            shown = "will appear when it comes into sight" if table.is_hidden(changed) else "appears"
            with beside(table, character):
                table.note(f"{character.name} {'is hidden from the players' if self.hidden else shown}.", character)


class MoveNpc(Command):
    """Into a scene, or with none to travel with the party."""

    undoable = False

    character: int
    scene: int | None = None

    def decide(self, table: Draft) -> None:
        character = table.character(self.character)
        if not character.npc:
            raise Refusal("Only an NPC can be moved alone.")
        scene = table.scene_numbered(self.scene).id if self.scene else None
        move_character(table, character, scene)
        if (scene or table.campaign.scene) != (character.scene or table.campaign.scene):
            withdraw(table, character)
