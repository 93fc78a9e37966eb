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
        rows = list(self.rows)
        for row, start, end in spans:
            first, past = max(0, round(start / PATCH)), min(self.columns, round(end / PATCH))
            if 0 <= row < len(rows) and first < past:
                run = (1 << past) - (1 << first)
                rows[row] = rows[row] | run if covered else rows[row] & ~run
        return Mask(self.columns, tuple(rows))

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
    """A round brush, pressed down often enough along the way to leave no scallops."""
    yield from _disc(*points[0], radius)
    for (x, y), (to_x, to_y) in pairwise(points):
        steps = ceil(dist((x, y), (to_x, to_y)) / max(PATCH, radius / 3))
        for step in range(1, steps + 1):
            yield from _disc(x + (to_x - x) * step / steps, y + (to_y - y) * step / steps, radius)


def _disc(x: float, y: float, radius: int) -> Iterator[Span]:
    for row in range(floor((y - radius) / PATCH), ceil((y + radius) / PATCH)):
        reach = sqrt(max(0, radius**2 - ((row + 0.5) * PATCH - y) ** 2))
        yield row, x - reach, x + reach
