"""Edits that take account of the segments already along a line, so that rooms can share a wall and its doors."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import dist
from typing import NamedTuple

from rules.engine import Draft, Refusal

from ..grids import Point
from .editing import LayoutCommand
from .entities import Kind, Layout, Segment
from .obstacles import segments_of

TOLERANCE = 2  # pixels


class End(NamedTuple):
    along: float  # pixels from the line's start
    aside: float
    point: Point


class Overlap(NamedTuple):
    first: End
    last: End
    segment: Segment


def overlaps(segments: Iterable[Segment], start: Point, end: Point) -> Iterator[Overlap]:
    """The segments that run along some of the line. Those that only cross or touch it do not count."""
    length = dist(start, end)
    across, down = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    left, right = min(start[0], end[0]) - TOLERANCE, max(start[0], end[0]) + TOLERANCE
    top, bottom = min(start[1], end[1]) - TOLERANCE, max(start[1], end[1]) + TOLERANCE

    def measured(x: int, y: int) -> End:
        right_of, below = x - start[0], y - start[1]
        return End(right_of * across + below * down, below * across - right_of * down, (x, y))

    for each in segments:
        x, y, to_x, to_y, _ = each
        if x < left > to_x or x > right < to_x or y < top > to_y or y > bottom < to_y:
            continue
        first, last = sorted((measured(x, y), measured(to_x, to_y)))
        shared = max(first.along, 0), min(last.along, length)
        if shared[1] - shared[0] > TOLERANCE:
            slope = (last.aside - first.aside) / (last.along - first.along)
            if all(abs(first.aside + slope * (along - first.along)) <= TOLERANCE for along in shared):
                yield Overlap(first, last, each)


def _gaps(segments: Iterable[Segment], start: Point, end: Point) -> Iterator[Segment]:
    """Walls for the parts of the line that have no segment yet."""
    reached = End(0, 0, start)
    for first, last, _ in sorted(overlaps(segments, start, end)):
        if first.along > reached.along:
            yield Segment(*reached.point, *first.point)
        reached = max(reached, last)
    if reached.along < dist(start, end):
        yield Segment(*reached.point, *end)


class BoxRoom(LayoutCommand):
    """Four walls, except where there is already a wall, window or door."""

    corner: Point
    opposite: Point

    def decide(self, table: Draft) -> None:
        (x, y), (to_x, to_y) = self.corner, self.opposite
        if x == to_x or y == to_y:
            raise Refusal("A room needs a width and a height. Pick two opposite corners.")
        there, corners = segments_of(table, self.map), ((x, y), (to_x, y), (to_x, to_y), (x, to_y), (x, y))
        self.change(table, Layout(segments=tuple(gap for side in pairwise(corners) for gap in _gaps(there, *side))))


class SetStretch(LayoutCommand):
    """Makes a line a door, window or wall, or with no kind a gap, cutting it out of whatever runs along it."""

    start: Point
    end: Point
    kind: Kind | None = None

    def decide(self, table: Draft) -> None:
        if self.start == self.end:
            raise Refusal("Pick two different places for its ends.")
        cut = list(overlaps(segments_of(table, self.map), self.start, self.end))
        added = [Segment(*self.start, *self.end, self.kind)] if self.kind else []
        for first, last, segment in cut:
            if first.along < -TOLERANCE:
                added.append(Segment(*first.point, *self.start, segment.kind))
            if last.along > dist(self.start, self.end) + TOLERANCE:
                added.append(Segment(*self.end, *last.point, segment.kind))
        self.change(table, Layout(segments=tuple(added)), Layout(segments=tuple(each.segment for each in cut)))
