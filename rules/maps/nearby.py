"""A map's tokens as a list, for a screen reader or for anyone who would rather read than look."""

from math import atan2, dist, tau
from typing import NamedTuple

from rules.common.turn_order import acting
from rules.engine import Member, View, derived

from .entities import Map
from .grids import Point
from .measuring import feet_between, token_of, tokens_on

BEARINGS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")


class Nearby(NamedTuple):
    character: int
    where: str  # such as "25 ft north-east", where north is the top of the map. Empty for whoever it is measured from.


@derived
def actor_for(view: View) -> Member | None:
    """Whom the seat would act as: the one of its own whose turn it is, or else a player's first character."""
    own = [each for each in acting(view) if each.seat is None] if view.is_gm else list(view.my_roster)
    return next((each for each in own if each in acting(view)), own[0] if own else None)


def _bearing(start: Point, end: Point) -> str:
    turns = atan2(end[1] - start[1], end[0] - start[0]) / tau
    return BEARINGS[round(turns * len(BEARINGS)) % len(BEARINGS)]


def by_distance(view: View, map: Map, character: int | None) -> list[Nearby]:
    """Nearest first. With nobody on the map to measure from, in the order of the cast."""
    tokens, origin = tokens_on(view, map), token_of(view, map, character) if character else None
    if origin is None:
        return [Nearby(token.character, "") for token in tokens]
    start = origin.point
    others = [token for token in tokens if token != origin]
    others.sort(key=lambda token: (feet_between(map.grid, origin, token), dist(start, token.point)))
    wheres = (
        f"{map.grid.in_words(feet_between(map.grid, origin, token))} {_bearing(start, token.point)}"
        if token.point != start
        else "in the same place"
        for token in others
    )
    return [
        Nearby(origin.character, ""),
        *(Nearby(token.character, where) for token, where in zip(others, wheres, strict=True)),
    ]
