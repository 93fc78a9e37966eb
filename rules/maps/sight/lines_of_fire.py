"""Shots and blasts against walls, answered so that a preview or a refusal tells its reader nothing new."""

from rules.engine import Reader, Ref, View, derived, id_of

from ..entities import is_unwatched
from ..grids import Point
from .obstacles import barriers_of, first_hit, has_walls, short_of

CLEARANCE = 3  # pixels from a wall, which is enough to be on one side of it


def is_seen_blocked(table: Reader, map: Ref, start: Point, end: Point) -> bool:
    """Whether a wall or shut door that the reader can see now is between the points. The GM sees them all."""
    return _is_seen_blocked(table, id_of(map), start, end)


@derived
def _is_seen_blocked(table: Reader, map: int, start: Point, end: Point) -> bool:
    if not has_walls(table, map):
        return False
    index, open_doors, _ = barriers_of(table, map, windows=False)
    hits = index.hits(start, end, open_doors)
    if not isinstance(table, View) or table.is_gm:
        return bool(hits)
    faces = (short_of(hit, side, CLEARANCE) for hit in hits for side in (start, end))
    return not all(is_unwatched(table, map, face) for face in faces)


def stopping_place(table: Reader, map: Ref, start: Point, end: Point) -> Point:
    """Where something thrown towards `end` comes down: there, or just before the first wall or shut door."""
    hit = first_hit(table, map, start, end, windows=False)
    if hit is None:
        return end
    place = short_of(hit, start, CLEARANCE)
    return place if first_hit(table, map, start, place, windows=False) is None else start
