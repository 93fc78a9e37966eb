"""Freehand marks on a map, in their seat's colour."""

from rules.engine import Draft, Refusal

from .commands import MapCommand
from .entities import Drawing, Path


class DrawOnMap(MapCommand):
    sender = "player"

    points: Path

    def decide(self, table: Draft) -> None:
        map, seat = self.open_map(table), table.seat
        line = [map.inside(point) for point in self.points]
        table.add(Drawing, map=map.id, seat=seat.id, by_gm=table.is_gm, colour=seat.colour, lines=[line])


class EraseDrawings(MapCommand):
    """With no drawing named, all that the sender may erase: a player's own, or for the GM everyone's."""

    sender = "player"

    drawing: int | None = None

    def decide(self, table: Draft) -> None:
        drawings = table.children(Drawing, self.open_map(table).id)
        erasable = [each for each in drawings if table.is_gm or each.seat == table.seat_id]
        if self.drawing is not None:
            erasable = [each for each in erasable if each.id == self.drawing]
            if not erasable:
                raise Refusal("That drawing is gone, or is not yours to erase.")
        for drawing in erasable:
            table.delete(drawing)
