"""A map's grid and scale. Places on a map are in pixels of its stored image, from the top left."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist, floor, sqrt
from typing import Annotated, Literal

from pydantic import Field

from rules.engine import Record

Coordinate = Annotated[int, Field(ge=-20_000, le=20_000)]
Point = tuple[Coordinate, Coordinate]
Shape = Literal["none", "square", "hex_rows", "hex_columns"]
Diagonals = Literal["straight", "equal", "alternating", "double"]
Unit = Literal["ft", "m", "mi", "km"]
Scale = Annotated[float, Field(ge=0.01, le=10_000)]
Offset = Annotated[float, Field(ge=-10_000, le=10_000)]

FEET: dict[Unit, float] = {"ft": 1, "m": 1 / 0.3048, "mi": 5_280, "km": 1_000 / 0.3048}
UNIT_NAMES: dict[Unit, str] = {"ft": "feet", "m": "metres", "mi": "miles", "km": "kilometres"}
DIAGONAL_NAMES: dict[Diagonals, str] = {
    "straight": "Straight line",
    "equal": "One cell each",
    "alternating": "One cell, then two",
    "double": "Two cells each",
}
HEX_PITCH = sqrt(3) / 2  # between lines of hexes, where neighbours' centres are 1 apart
SMALLEST_CELL = 8


def column_width(shape: Shape) -> float:
    """In cells."""
    return HEX_PITCH if shape == "hex_columns" else 1


class Grid(Record):
    """With no shape there are no lines and no snapping, but a cell still sizes tokens and sets the scale."""

    shape: Shape = "none"
    cell: Annotated[float, Field(ge=SMALLEST_CELL, le=10_000)] = 70.0  # pixels between neighbouring centres
    left: Offset = 0.0
    top: Offset = 0.0
    scale: Scale = 5.0  # units to a cell
    unit: Unit = "ft"
    diagonals: Diagonals = "straight"  # only squares have any

    @property
    def straight(self) -> "Grid":
        """For measuring what is drawn as a circle, such as a blast."""
        return self.but(diagonals="straight")

    @property
    def feet_per_pixel(self) -> float:
        return self.scale * FEET[self.unit] / self.cell

    def pixels(self, one: Point, other: Point) -> float:
        """How far apart two places count as being. `static/js/maps/shapes.js` does the same sum for the ruler."""
        if self.diagonals == "straight" or self.shape != "square":
            return dist(one, other)
        short, long = sorted((abs(one[0] - other[0]), abs(one[1] - other[1])))
        every_second = floor(short / self.cell + 0.5) // 2 * self.cell
        return long + {"equal": 0, "alternating": every_second, "double": short}[self.diagonals]

    def feet(self, one: Point, other: Point) -> int:
        return self.feet_along((one, other))

    def feet_along(self, path: Sequence[Point]) -> int:
        return floor(sum(self.pixels(*leg) for leg in pairwise(path)) * self.feet_per_pixel + 0.5)

    def in_words(self, feet: float) -> str:
        """A length in the map's own unit, rounded as the ruler rounds it."""
        length = feet / FEET[self.unit]
        return f"{floor(length + 0.5) if self.unit == 'ft' else round(length, 1):g} {self.unit}"

    def words_between(self, one: Point, other: Point) -> str:
        return self.in_words(self.pixels(one, other) * self.feet_per_pixel)

    def snapped(self, point: Point, span: float = 1) -> Point:
        """Where a token `span` cells wide comes to rest. On squares, an even span is centred on a corner."""
        x, y = (point[0] - self.left) / self.cell, (point[1] - self.top) / self.cell
        if self.shape == "square":
            x, y = (round(each) if span % 2 == 0 else floor(each) + 0.5 for each in (x, y))
        elif self.shape == "hex_rows":
            x, y = _nearest_hex(x, y)
        elif self.shape == "hex_columns":
            y, x = _nearest_hex(y, x)
        return round(x * self.cell + self.left), round(y * self.cell + self.top)


def _nearest_hex(along: float, across: float) -> tuple[float, float]:
    """One hex is centred on the grid's origin."""
    first = floor(across / HEX_PITCH)
    centres = [(round(along - line % 2 / 2) + line % 2 / 2, line * HEX_PITCH) for line in (first, first + 1)]
    return min(centres, key=lambda centre: dist(centre, (along, across)))
