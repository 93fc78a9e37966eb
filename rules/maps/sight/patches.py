"""Between polygons and the patches, 8 pixels square, in which fog is painted and tiles are cut."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from ..grids import Point
from ..masks import PATCH, Mask


@lru_cache(maxsize=64)
def fog_area(fog: Mask) -> BaseGeometry:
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
def unexplored_patches(
    outlines: tuple[BaseGeometry, ...], left: int, top: int, size: tuple[int, int], edge: Point
) -> Mask:
    """Every patch that holds even one unexplored pixel. `edge` is the map's far corner, past which are no pixels."""
    right, bottom = min(edge[0], left + size[0] * PATCH), min(edge[1], top + size[1] * PATCH)
    # Growing each side in turn closes the hairline cracks that rounding leaves between two views.
    explored = shapely.buffer(shapely.union_all(outlines), 0.45, quad_segs=1)
    unknown = shapely.buffer(shapely.difference(shapely.box(left, top, right, bottom), explored), 0.4, quad_segs=1)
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
