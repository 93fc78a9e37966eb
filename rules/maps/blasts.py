"""A blast is only a place and a size. What it does to those in it is each game's business."""

from typing import Annotated

from pydantic import Field

from rules.engine import Draft

from .commands import MapCommand
from .entities import Blast
from .grids import FEET, Coordinate, Unit
from .measuring import blast_of

Length = Annotated[float, Field(ge=0.1, le=100_000)]


def clear_blast(table: Draft) -> None:
    """For a game to call once it has resolved the blast."""
    if blast := blast_of(table):
        table.delete(blast)


class MarkBlast(MapCommand):
    """A map has one blast, so this moves any that is there."""

    sender = "player"
    blocks_retcon = False

    x: Coordinate
    y: Coordinate
    radius: Length
    band: Length | None = None
    unit: Unit = "ft"

    def decide(self, table: Draft) -> None:
        map = self.open_map(table)
        x, y = map.inside((self.x, self.y))
        radius, band = (each * FEET[self.unit] for each in (self.radius, self.band or self.radius))
        fields = {"x": x, "y": y, "radius": radius, "band": band}
        if blasts := table.children(Blast, map.id):
            table.update(blasts[0], **fields)
        else:
            table.add(Blast, map=map.id, **fields)


class UnmarkBlast(MapCommand):
    sender = "player"
    blocks_retcon = False

    def decide(self, table: Draft) -> None:
        for blast in table.children(Blast, self.open_map(table).id):
            table.delete(blast)
