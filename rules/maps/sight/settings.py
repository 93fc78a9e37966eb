"""Turning sight on, making a map dark, giving characters light, and revealing a room by hand."""

from typing import Annotated

from pydantic import Field

from rules.engine import Command, Draft, Refusal

from ..commands import MapCommand
from ..entities import mask_of
from ..grids import FEET, Coordinate, Unit
from ..masks import Mask
from ..painting import lay_fog
from .entities import Senses, Sight
from .obstacles import barriers_of, has_walls
from .remembering import explore
from .vision import senses_of, sight_of

Distance = Annotated[float, Field(ge=0, le=1_000)]


class SetSight(MapCommand):
    """What was explored is kept while sight is off."""

    on: bool = False
    dark: bool = False

    def decide(self, table: Draft) -> None:
        sight = sight_of(table, self.open_map(table).id)
        if sight and self.on:
            table.update(sight, dark=self.dark)
        elif sight:
            table.delete(sight)
        elif self.on:
            table.add(Sight, map=self.map, dark=self.dark)


class SetSenses(Command):
    """How far a character's own light reaches, and how far they see without any. 0 is none."""

    undoable = False

    character: int
    light: Annotated[Distance, Field(title="Carried light")] = 0
    darksight: Annotated[Distance, Field(title="Darksight")] = 0
    unit: Unit = "ft"

    def decide(self, table: Draft) -> None:
        senses = senses_of(table, table.character(self.character).id)
        fields = {"light": self.light * FEET[self.unit], "darksight": self.darksight * FEET[self.unit], "lit": True}
        if senses and not (self.light or self.darksight):
            table.delete(senses)
        elif senses:
            table.update(senses, **fields)
        elif self.light or self.darksight:
            table.add(Senses, character=self.character, **fields)


class SwitchLight(Command):
    sender = "player"
    undoable = False

    character: int
    lit: bool

    def decide(self, table: Draft) -> None:
        character = table.controlled(self.character)
        senses = senses_of(table, character.id)
        if senses is None or not senses.light:
            raise Refusal(f"{character.name} carries no light. The GM can give them one.")
        table.update(senses, lit=self.lit)


class RevealRoom(MapCommand):
    """Lifts the fog from the room around a point, or covers it. With sight on, a revealed room counts as explored."""

    x: Coordinate
    y: Coordinate
    covered: bool = False

    def decide(self, table: Draft) -> None:
        map = self.open_map(table)
        if not has_walls(table, map):
            raise Refusal("This map has no walls, so it has no rooms. Draw some first.")
        from .outlines import Area
        from .patches import patches_in

        room, fog = (
            barriers_of(table, map.id, windows=True).obstacles.room_at(map.inside((self.x, self.y))),
            mask_of(table, map.id),
        )
        pairs = zip(fog.rows, patches_in(room, fog.size).rows, strict=True)
        lay_fog(table, map, Mask(fog.columns, tuple(old | new if self.covered else old & ~new for old, new in pairs)))
        if sight_of(table, map.id) and not self.covered:
            explore(table, map.id, [Area(room)])
