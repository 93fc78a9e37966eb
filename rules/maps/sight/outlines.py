"""Areas of a map as polygons: what the party sees now, what it has explored, and both as fog's patches."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from threading import Lock

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from ..grids import Point
from ..masks import PATCH, Mask
from .entities import CHUNK, Ends
from .geometry import NUDGE, Obstacles

NOTHING = shapely.Polygon()
ROUNDING = 1.0  # pixels by which an outline at whole pixels may differ from the exact one
Circle = tuple[Point, float]  # a centre and a radius, in pixels


class Area:
    """A polygon, with the answers that are asked of it again and again."""

    def __init__(self, exact: BaseGeometry) -> None:
        self.exact = _polygons_of(exact)
        self._lock = Lock()  # GEOS builds a prepared polygon's index as it is used, with the GIL released
        self._merged: dict[tuple[Point, str], str] = {}
        self._doors: dict[Ends, bool] = {}
        shapely.prepare(self.exact)

    def holds(self, point: Point) -> bool:
        with self._lock:
            return bool(shapely.intersects_xy(self.exact, point[0] + NUDGE[0], point[1] + NUDGE[1]))

    def shows(self, doors: Sequence[Ends]) -> list[bool]:
        """Whether some of each door's face is in the area. Its ends do not count: they may only touch a seen wall."""
        with self._lock:
            if new := [door for door in doors if door not in self._doors]:
                ends = np.array(new, float).reshape(-1, 2, 2)
                faces = shapely.linestrings(ends * 0.85 + ends[:, ::-1] * 0.15)
                self._doors.update(zip(new, shapely.dwithin(self.exact, faces, 0.01).tolist(), strict=True))
            return [self._doors[door] for door in doors]

    @cached_property
    def rounded(self) -> BaseGeometry:
        """With no corner on a straight edge, where it would mark a secret door or a wall on the far side."""
        straight = shapely.simplify(self.exact, 0.5, preserve_topology=False)
        return shapely.normalize(shapely.set_precision(shapely.set_precision(straight, 1), 0))

    @cached_property
    def outline(self) -> str:
        return _text(self.rounded)

    @cached_property
    def chunks(self) -> list[Point]:
        """The corners of those that the area reaches into."""
        if self.rounded.is_empty:
            return []
        left, top, right, bottom = (max(0, int(each)) for each in self.rounded.bounds)
        columns, rows = range(left - left % CHUNK, right, CHUNK), range(top - top % CHUNK, bottom, CHUNK)
        corners = np.array([(x, y) for y in rows for x in columns]).reshape(-1, 2)
        with self._lock:
            reached = shapely.intersects(self.exact, shapely.box(*corners.T, *(corners + CHUNK).T))
        return [(x, y) for x, y in corners[reached].tolist()]

    def added_to(self, chunk: Point, explored: str) -> str:
        """A chunk's outline with this area in it. It is the same text unless something new was seen."""
        if (chunk, explored) not in self._merged:
            merged = self._merge(chunk, explored)
            self._merged[chunk, explored] = self._merged[chunk, merged] = merged
        return self._merged[chunk, explored]

    def _merge(self, chunk: Point, explored: str) -> str:
        old, (left, top) = parsed(explored), chunk
        if old.area >= CHUNK**2:
            return explored
        part = shapely.clip_by_rect(self.rounded, left, top, left + CHUNK, top + CHUNK)
        part = _polygons_of(part if part.is_valid else shapely.make_valid(part))
        if part.is_empty or (explored and _grown(explored).covers(part)):
            return explored
        both = _polygons_of(shapely.union(old, part, grid_size=1))
        return _text(shapely.normalize(shapely.simplify(both, 0.25)))


def party_sight(
    walls: Obstacles,
    open_doors: frozenset[int],
    eyes: Sequence[Circle],
    lights: Sequence[Circle] | None,
    fog: Mask,
    size: Point,
) -> Area:
    """An eye's radius is its darksight. With no `lights`, the whole map is lit."""
    seen = _union(tuple(walls.seen_from(point, open_doors) for point, _ in eyes))
    if lights is not None and eyes:
        centres = shapely.points([point for point, _ in lights] or np.empty((0, 2)))
        reaching = shapely.distance(seen, centres) < [radius for _, radius in lights]
        glows = [light for light, reaches in zip(lights, reaching, strict=True) if reaches]
        radii: dict[Point, float] = {}
        for point, radius in (*glows, *eyes):  # All that a darksight reaches is in its owner's line of sight.
            radii[point] = max(radius, radii.get(point, 0))
        lit = _union(tuple(walls.seen_from(point, open_doors, radius) for point, radius in radii.items()))
        seen = _polygons_of(shapely.intersection(seen, lit))
    if any(fog.rows):
        seen = _polygons_of(shapely.difference(seen, _fog_area(fog)))
    left, top, right, bottom = seen.bounds
    if left < 0 or top < 0 or right > size[0] or bottom > size[1]:
        seen = shapely.intersection(seen, shapely.box(0, 0, *size))
    return Area(seen)


class _Same:
    """A cache key that compares polygons by identity, since hashing one costs as much as writing it out."""

    def __init__(self, areas: tuple[BaseGeometry, ...]) -> None:
        self.areas, self._ids = areas, tuple(map(id, areas))

    def __hash__(self) -> int:
        return hash(self._ids)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and self._ids == other._ids


def _union(areas: tuple[BaseGeometry, ...]) -> BaseGeometry:
    """By halves, each cached, so that when one area changes most of the work is already done."""
    return NOTHING if not areas else _polygons_of(areas[0]) if len(areas) == 1 else _union_of_halves(_Same(areas))


@lru_cache(maxsize=1_024)
def _union_of_halves(key: _Same) -> BaseGeometry:
    half = len(key.areas) // 2
    return shapely.union(_union(key.areas[:half]), _union(key.areas[half:]))


def _polygons_of(shape: BaseGeometry) -> BaseGeometry:
    """Without the stray lines and points that are left where two areas only touch."""
    if isinstance(shape, shapely.Polygon | shapely.MultiPolygon):
        return shape
    parts = shapely.get_parts(shapely.get_parts(shape))
    return shapely.MultiPolygon([part for part in parts if isinstance(part, shapely.Polygon)])


def _text(shape: BaseGeometry) -> str:
    return "" if shape.is_empty else str(shapely.to_wkt(shape, rounding_precision=0)).replace(", ", ",")


@lru_cache(maxsize=2_048)
def parsed(outline: str) -> BaseGeometry:
    """An outline that a damaged archive brought counts as unexplored."""
    shape = shapely.from_wkt(outline, on_invalid="ignore") if outline else None
    return shape if shape is not None and shape.is_valid else NOTHING


@lru_cache(maxsize=2_048)
def _grown(outline: str) -> BaseGeometry:
    return shapely.buffer(parsed(outline), ROUNDING, quad_segs=1)


def is_within(outline: str, points: Sequence[tuple[float, float]]) -> list[bool]:
    """Points on its edge count, to within rounding."""
    return list(shapely.intersects_xy(_grown(outline), np.array(points).reshape(-1, 2)).tolist())


@lru_cache(maxsize=64)
def _fog_area(fog: Mask) -> BaseGeometry:
    def boxes() -> Iterator[tuple[int, int, int, int]]:
        top = 0
        for row, alike in groupby(fog.rows):
            bottom = top + len(list(alike))
            yield from ((run.start(), top, run.end(), bottom) for run in re.finditer("1+", f"{row:b}"[::-1]))
            top = bottom

    return shapely.simplify(shapely.union_all(shapely.box(*(np.array(list(boxes())) * PATCH).T)), 0)


def _patches(shape: BaseGeometry, left: int, top: int, columns: int, rows: int) -> NDArray[np.bool_]:
    """Whether the middle of each patch is in the shape, which no other thread may be using."""
    shapely.prepare(shape)
    x, y = (start + PATCH * (np.arange(count) + 0.5) for start, count in ((left, columns), (top, rows)))
    return np.asarray(shapely.intersects_xy(shape, x[None, :], y[:, None]))


def _bit_rows(patches: NDArray[np.bool_]) -> tuple[int, ...]:
    return tuple(int.from_bytes(row.tobytes(), "little") for row in np.packbits(patches, axis=1, bitorder="little"))


def patches_in(shape: BaseGeometry, size: tuple[int, int]) -> Mask:
    """Those whose middle is in it, as for a stroke of fog."""
    return Mask(size[0], _bit_rows(_patches(shape, 0, 0, *size)))


@lru_cache(maxsize=64)  # A table's players all ask for the same tile at once.
def unexplored_patches(outlines: tuple[str, ...], left: int, top: int, size: tuple[int, int], edge: Point) -> Mask:
    """Every patch that holds even one unexplored pixel. `edge` is the map's far corner, past which are no pixels."""
    right, bottom = min(edge[0], left + size[0] * PATCH), min(edge[1], top + size[1] * PATCH)
    # Less than half a pixel of slack closes cracks, and takes in no pixel's centre.
    explored = shapely.buffer(shapely.union_all([parsed(each) for each in outlines]), 0.45, quad_segs=1)
    unknown = shapely.difference(shapely.box(left, top, right, bottom), explored)
    covered = _patches(unknown, left, top, *size)
    columns, rows = (grid.ravel() for grid in np.meshgrid(np.arange(size[0]), np.arange(size[1])))
    if not unknown.is_empty:
        # A patch that the edge runs through is at most one away from a patch that holds one of these points.
        along = (shapely.get_coordinates(shapely.segmentize(unknown.boundary, PATCH)) - (left, top)) // PATCH
        near = np.zeros((size[1] + 3, size[0] + 3), bool)
        for down in range(3):
            for across in range(3):
                near[along[:, 1].astype(int) + down, along[:, 0].astype(int) + across] = True
        doubtful = (near[1:-2, 1:-2] & ~covered).ravel()
        x, y = left + columns[doubtful] * PATCH, top + rows[doubtful] * PATCH
        covered[rows[doubtful], columns[doubtful]] = shapely.intersects(
            unknown, shapely.box(x, y, x + PATCH, y + PATCH)
        )
    return Mask(size[0], _bit_rows(covered))
