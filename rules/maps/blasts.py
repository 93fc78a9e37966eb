"""A blast is only a place and a size. What it does to those in it is each game's business."""

from rules.engine import Draft

from .commands import MapCommand
from .entities import Blast, Feet
from .grids import Coordinate
from .measuring import blast_of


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
    radius: Feet
    band: Feet | None = None

    def decide(self, table: Draft) -> None:
        map = self.open_map(table)
        x, y = map.inside((self.x, self.y))
        fields = {"x": x, "y": y, "radius": self.radius, "band": self.band or self.radius}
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
