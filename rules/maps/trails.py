"""The way that a token came, for games that count movement."""

from itertools import pairwise
from math import dist

from rules.engine import Reader, View

from .entities import Token
from .grids import Point

SLACK = 0.05  # pixels by which a point may lengthen a leg and still lie on it


def _lies_on(point: Point, start: Point, end: Point) -> bool:
    return dist(start, point) + dist(point, end) - dist(start, end) < SLACK


def _trail(table: Reader, token: Token) -> tuple[Point, ...]:
    """A view's tokens have no trail, so that all players can share them. A seat may read those of its own."""
    if isinstance(table, View) and table.controls(token.character):
        return table.unfiltered.find(Token, token.id).trail
    return token.trail


def way_from(table: Reader, token: Token, start: Point) -> list[Point]:
    """From when it last stood at `start`. Going back onto its own way undoes the rest, so a slip can be put right."""
    points = (*_trail(table, token), token.point)
    since = max((place + 1 for place, point in enumerate(points) if point == start), default=0)
    way = [start]
    for point in points[since:]:
        kept = next((place + 1 for place, leg in enumerate(pairwise(way)) if _lies_on(point, *leg)), len(way))
        way[kept:] = [point]
    return way
