"""Which patches of a map are covered: a bit for each, so that no amount of painting makes fog slower."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import pairwise
from math import ceil, dist, floor, sqrt
from operator import and_

from .grids import Point

PATCH = 8  # pixels a side: one block of the stored JPEG, which holds nothing of its neighbours

Span = tuple[int, float, float]  # a row of patches, and the pixels from and to which it is painted


@dataclass(frozen=True, slots=True)
class Mask:
    columns: int
    rows: tuple[int, ...]  # the lowest bit is the leftmost patch

    @classmethod
    def filled(cls, width: int, height: int, *, covered: bool) -> "Mask":
        columns = ceil(width / PATCH)
        return cls(columns, ((1 << columns) - 1 if covered else 0,) * ceil(height / PATCH))

    @property
    def size(self) -> tuple[int, int]:
        return self.columns, len(self.rows)

    def covers(self, point: Point) -> bool:
        """What lies off the map counts as covered."""
        column, row = point[0] // PATCH, point[1] // PATCH
        return not (0 <= column < self.columns and 0 <= row < len(self.rows)) or bool(self.rows[row] >> column & 1)

    def clear_runs(self, line: tuple[Point, ...]) -> list[tuple[Point, ...]]:
        """The stretches of a line whose points are uncovered. `covers` is written out, since lines are long."""
        rows, width, height = self.rows, self.columns * PATCH, len(self.rows) * PATCH
        covered = [
            place
            for place, (x, y) in enumerate(line)
            if not (0 <= x < width and 0 <= y < height) or rows[y // PATCH] >> x // PATCH & 1
        ]
        return [line[start + 1 : end] for start, end in pairwise([-1, *covered, len(line)]) if end > start + 1]

    @property
    def covers_all(self) -> bool:
        return set(self.rows) == {(1 << self.columns) - 1}

    @property
    def opening(self) -> tuple[int, int, int, int]:
        """The left, top, right and bottom of all that is uncovered, in pixels; or of the whole, if nothing is."""
        full = (1 << self.columns) - 1
        rows = [place for place, row in enumerate(self.rows) if row != full] or [0, len(self.rows) - 1]
        columns = full & ~reduce(and_, self.rows, full) or full
        left = (columns & -columns).bit_length() - 1
        return left * PATCH, rows[0] * PATCH, columns.bit_length() * PATCH, (rows[-1] + 1) * PATCH

    def painted(self, spans: Iterable[Span], *, covered: bool) -> "Mask":
        """Paints each patch whose middle is in a span."""
        paint, full = [0] * len(self.rows), (1 << self.columns) - 1
        for row, start, end in spans:
            if 0 <= row < len(paint) and end > 0:
                paint[row] |= (1 << int(end / PATCH + 0.5)) - (1 << int(start / PATCH + 0.5) if start > 0 else 1)
        pairs = zip(self.rows, paint, strict=True)
        return Mask(self.columns, tuple(old | new & full if covered else old & ~new for old, new in pairs))

    def part(self, left: int, top: int, side: int) -> "Mask":
        """A square of it, in pixels that are whole patches."""
        columns = max(0, min(side // PATCH, self.columns - left // PATCH))
        rows = self.rows[top // PATCH : (top + side) // PATCH]
        return Mask(columns, tuple(row >> left // PATCH & (1 << columns) - 1 for row in rows))

    @property
    def bits(self) -> bytes:
        return b"".join(row.to_bytes(ceil(self.columns / 8), "little") for row in self.rows)

    @property
    def packed(self) -> str:
        return b64encode(zlib.compress(self.bits)).decode()


@lru_cache(maxsize=128)
def unpacked(text: str, columns: int, rows: int) -> Mask:
    stride = ceil(columns / 8)
    try:
        bits = zlib.decompressobj().decompress(b64decode(text), stride * rows + 1)
    except zlib.error:
        raise ValueError("The fog is damaged.") from None
    if len(bits) != stride * rows:
        raise ValueError("The fog does not fit its map.")
    return Mask(columns, tuple(int.from_bytes(bits[at : at + stride], "little") for at in range(0, len(bits), stride)))


def box(corner: Point, opposite: Point) -> Iterator[Span]:
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(corner, opposite, strict=True))
    return ((row, left, right) for row in range(round(top / PATCH), round(bottom / PATCH)))


def stroke(points: Sequence[Point], radius: int) -> Iterator[Span]:
    """All that lies within `radius` of the path."""
    for start, end in _legs(points):
        yield from _leg(start, end, radius)


def spans_in_stroke(points: Sequence[Point], radius: int) -> int:
    """About how many spans `stroke` gives, which is what painting it costs."""
    return sum(abs(end[1] - start[1]) + 2 * radius for start, end in _legs(points)) // PATCH


def _legs(points: Sequence[Point]) -> list[tuple[Point, Point]]:
    return list(pairwise(points)) or [(points[0], points[0])]


def _leg(start: Point, end: Point, radius: int) -> Iterator[Span]:
    """Each side of a leg is an arc about its upper end, a straight edge, and an arc about its lower end."""
    (x, y), (to_x, to_y) = (start, end) if start[1] <= end[1] else (end, start)
    length, slope, square = dist(start, end) or 1, (to_x - x) / (to_y - y or 1), radius**2
    rows = range(ceil((y - radius) / PATCH - 0.5), floor((to_y + radius) / PATCH - 0.5) + 1)
    middles = range(rows.start * PATCH + PATCH // 2, rows.stop * PATCH, PATCH)

    def side(sign: int) -> list[float]:
        across, down = sign * radius * (to_y - y) / length, sign * radius * (x - to_x) / length
        upper, lower = y + down, to_y + down
        return [
            x + sign * sqrt(square - (middle - y) ** 2)
            if middle <= upper
            else to_x + sign * sqrt(square - (middle - to_y) ** 2)
            if middle >= lower
            else x + across + (middle - upper) * slope
            for middle in middles
        ]

    return zip(rows, side(-1), side(1), strict=True)
