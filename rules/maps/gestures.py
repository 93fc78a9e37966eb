"""Drags, pings and rulers, which others watch and nobody saves."""

from math import dist
from typing import Annotated

from pydantic import Field

from rules.engine import Seat, View
from rules.engine.gestures import Gesture

from .entities import Map, is_unwatched
from .grids import Point
from .measuring import token_of, tokens_on


class MapGesture(Gesture):
    map: int
    at: Point

    def allowed(self, sender: View) -> bool:
        return sender.role != "spectator" and sender.get(Map, self.map) is not None

    def shown(self, view: View, sender: int) -> dict[str, object] | None:
        seat = view.get(Seat, sender)
        if seat is None or view.get(Map, self.map) is None:
            return None
        return self.model_dump() | {"seat": seat.id, "who": seat.name, "colour": seat.colour}


class PingMap(MapGesture):
    pass


class GatherOnMap(MapGesture):
    """Turns everyone's view to a place."""

    def allowed(self, sender: View) -> bool:
        return super().allowed(sender) and sender.is_gm


class DragToken(MapGesture):
    character: int

    def allowed(self, sender: View) -> bool:
        return super().allowed(sender) and sender.controls(self.character) and (sender.is_gm or not sender.scene.held)

    def shown(self, view: View, sender: int) -> dict[str, object] | None:
        token = token_of(view, self.map, self.character)
        return self.model_dump() if token and token.in_sight(view, self.at) else None


class MeasureMap(MapGesture):
    start: Point
    via: Annotated[tuple[Point, ...], Field(max_length=20)] = ()

    def allowed(self, sender: View) -> bool:
        return super().allowed(sender) and not (sender.is_gm and self._points_at_a_secret(sender))

    def _points_at_a_secret(self, gm: View) -> bool:
        """The GM measures from a lurking monster without showing where it is."""
        map, ends = gm.find(Map, self.map), (self.start, *self.via, self.at)
        hidden = [token for token in tokens_on(gm, map) if gm.member(token.character).hidden]
        near = (dist(token.point, end) < token.size * map.grid.cell for token in hidden for end in ends)
        return any(is_unwatched(gm, map.id, end) for end in ends) or any(near)
