"""What the map's templates reach as `maps`."""

from .entities import Blast, Drawing, Map, mask_of
from .grids import Point
from .measuring import blast_of, cast_for, caught_in_blast, distance, has_token, map_of, token_of
from .tiles import tiles_of, version_of

__all__ = [
    "Blast",
    "Drawing",
    "Map",
    "blast_of",
    "cast_for",
    "caught_in_blast",
    "distance",
    "has_token",
    "map_of",
    "mask_of",
    "path_of",
    "tiles_of",
    "token_of",
    "version_of",
]


def path_of(lines: tuple[tuple[Point, ...], ...]) -> str:
    """As SVG path data. The closing `h0` makes a dot of a line with one point."""
    return "".join("M" + " ".join(f"{x},{y}" for x, y in line) + "h0" for line in lines)
