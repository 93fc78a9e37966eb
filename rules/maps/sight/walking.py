"""Where a player may take a token on a map with walls. The GM goes anywhere."""

from collections.abc import Sequence
from itertools import pairwise

from rules.engine import Draft, Refusal

from ..entities import Map, Token, is_unknown
from ..grids import Point
from .obstacles import first_hit, has_walls, leg_is_clear, short_of
from .remembering import remember
from .vision import is_out_of_view, sight_of


def walk(table: Draft, map: Map, token: Token, path: Sequence[Point]) -> list[Point]:
    """As much of a path from its own place as a token walks. The party remembers what it sees from each waypoint.

    A wall that the party knows of refuses the move. At one that it does not, the token stops short instead, since a
    refusal would let a player feel out the whole map without taking a step.
    """
    if table.is_gm or not has_walls(table, map):
        return list(path)
    reached = list(path[1:])
    for place, (start, end) in enumerate(pairwise(path)):
        if hit := first_hit(table, map, start, end, windows=True):
            if not is_unknown(table.before, map.id, short_of(hit, start, 3)):
                raise Refusal("Something solid is in the way. Go round it, or open the door.")
            reached[place:] = [_resting_place(table, map, token, start, hit)]
            break
    for x, y in reached[:-1] if sight_of(table, map.id) else ():
        table.update(token, x=x, y=y)
        remember(table, map.id, table)
    return [path[0], *reached]


def _resting_place(table: Draft, map: Map, token: Token, start: Point, hit: tuple[float, float]) -> Point:
    near = short_of(hit, start, map.grid.cell / 2)
    places = map.inside(map.grid.snapped(near, token.size)), near
    return next((place for place in places if leg_is_clear(table, map, start, place)), start)


def check_placing(table: Draft, map: Map, point: Point) -> None:
    """Otherwise a player could look into any room by taking their token off the map and putting it there."""
    if not table.is_gm and is_out_of_view(table.before, map.id, point):
        raise Refusal("Place your token where the party can see, or ask the GM to place it.")
