"""The GM's changes to a map's walls, doors and lights."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import dist
from typing import Annotated

from pydantic import Field

from rules.engine import Draft, Reader, Refusal

from ..blasts import Length
from ..commands import MapCommand
from ..entities import Map, Path
from ..grids import FEET, Coordinate, Point, Unit
from .entities import (
    EDITS_KEPT,
    LAMPLIGHT,
    MOST_DOORS,
    MOST_LIGHTS,
    MOST_SEGMENTS,
    SEGMENTS_A_ROW,
    Door,
    Ends,
    Kind,
    Lamp,
    Layout,
    Light,
    Segment,
    Tint,
    WallEdit,
    WallKind,
    Walls,
)
from .obstacles import segments_of

WALL_KINDS: tuple[WallKind, ...] = ("wall", "window")
MOST_LENGTH = 400  # times the map's width plus its height. It bounds how often walls can cross.
SPOT, MOST_ENDS_ON_A_SPOT = 16, 200  # Closing gaps compares each end with all that is near it.
NO_LAYOUT = Layout()

Segments = Annotated[tuple[Segment, ...], Field(max_length=2_000)]


def lamps_of(table: Reader, map: int) -> list[Lamp]:
    """A player's view has none."""
    return [light.lamp for light in table.children(Light, map)]


def change_layout(table: Draft, map: Map, add: Layout, erase: Layout = NO_LAYOUT) -> tuple[Layout, Layout]:
    """Erases, then adds. Gives what was really added and erased, which includes whatever was replaced."""
    segments = _change_segments(table, map, add.segments, erase.segments)
    lamps = _change_lights(table, map, add.lights, erase.lights)
    return Layout(segments=segments[0], lights=lamps[0]), Layout(segments=segments[1], lights=lamps[1])


def _change_segments(
    table: Draft, map: Map, add: Sequence[Segment], erase: Sequence[Segment]
) -> tuple[tuple[Segment, ...], tuple[Segment, ...]]:
    if not add and not erase:
        return (), ()
    old = {each.ends: each.kind for each in segments_of(table, map)}
    gone = {each.ends for each in erase}
    new = {ends: kind for ends, kind in old.items() if ends not in gone}
    for each in add:
        start, end = _on_map(map, each.x, each.y), _on_map(map, each.to_x, each.to_y)
        if start != end:
            new[Segment(*start, *end).ends] = each.kind
    added = {ends: kind for ends, kind in new.items() if old.get(ends) != kind}
    erased = {ends: kind for ends, kind in old.items() if new.get(ends) != kind}
    if added:
        _check_limits(map, new)
    for door in table.children(Door, map.id):
        if door.ends in erased:
            table.delete(door)
    for ends, kind in added.items():
        if kind not in WALL_KINDS:
            table.add(Door, map=map.id, ends=ends, state=kind)
    for wall_kind in WALL_KINDS:
        _store_walls(table, map, wall_kind, [ends for ends, kind in added.items() if kind == wall_kind], set(erased))
    return _listed(added), _listed(erased)


def _listed(segments: dict[Ends, Kind]) -> tuple[Segment, ...]:
    return tuple(Segment(*ends, kind) for ends, kind in segments.items())


def _on_map(map: Map, x: int, y: int) -> Point:
    """A wall may reach the far edge, one past the last pixel."""
    return min(max(x, 0), map.width), min(max(y, 0), map.height)


def _check_limits(map: Map, segments: dict[Ends, Kind]) -> None:
    if len(segments) > MOST_SEGMENTS:
        raise Refusal(f"A map can have {MOST_SEGMENTS:,} wall segments, and that would make {len(segments):,}.")
    if (doors := sum(kind not in WALL_KINDS for kind in segments.values())) > MOST_DOORS:
        raise Refusal(f"A map can have {MOST_DOORS:,} doors, and that would make {doors:,}.")
    if sum(dist(ends[:2], ends[2:]) for ends in segments) > MOST_LENGTH * (map.width + map.height):
        raise Refusal(f"A map’s walls, end to end, can be {MOST_LENGTH} times its width and height together.")
    spots = Counter((x // SPOT, y // SPOT) for ends in segments for x, y in (ends[:2], ends[2:]))
    if max(spots.values()) > MOST_ENDS_ON_A_SPOT:
        raise Refusal(f"Too many walls are piled on one spot: at most {MOST_ENDS_ON_A_SPOT} can end there.")


def _store_walls(table: Draft, map: Map, kind: WallKind, added: list[Ends], erased: set[Ends]) -> None:
    def text(segments: Iterable[Ends]) -> str:
        return "".join("{} {} {} {};".format(*ends) for ends in segments)

    for row in (each for each in table.children(Walls, map.id) if each.kind == kind):
        kept = [ends for ends in row.ends if ends not in erased]
        room = SEGMENTS_A_ROW - len(kept)
        kept, added = kept + added[:room], added[room:]
        if not kept:
            table.delete(row)
        elif (segments := text(kept)) != row.segments:
            table.update(row, segments=segments)
    for start in range(0, len(added), SEGMENTS_A_ROW):
        table.add(Walls, map=map.id, kind=kind, segments=text(added[start : start + SEGMENTS_A_ROW]))


def _change_lights(
    table: Draft, map: Map, add: Sequence[Lamp], erase: Sequence[Lamp]
) -> tuple[tuple[Lamp, ...], tuple[Lamp, ...]]:
    added = {point: lamp.but(x=point[0], y=point[1]) for lamp in add if (point := map.inside(lamp.point))}
    lights, gone = table.children(Light, map.id), {*added, *(lamp.point for lamp in erase)}
    erased = [light for light in lights if light.lamp.point in gone]
    if (count := len(lights) - len(erased) + len(added)) > MOST_LIGHTS:
        raise Refusal(f"A map can have {MOST_LIGHTS:,} lights, and that would make {count:,}.")
    for light in erased:
        table.delete(light)
    for lamp in added.values():
        table.add(Light, map=map.id, lamp=lamp)
    return tuple(added.values()), tuple(light.lamp for light in erased)


class LayoutCommand(MapCommand):
    def change(self, table: Draft, add: Layout, erase: Layout = NO_LAYOUT) -> None:
        map = self.open_map(table)
        added, erased = change_layout(table, map, add, erase)
        if added != erased:
            for edit in table.children(WallEdit, map.id)[: 1 - EDITS_KEPT]:
                table.delete(edit)
            table.add(WallEdit, map=map.id, added=added, erased=erased)


class AddWalls(LayoutCommand):
    """A run through the points. To box a room, end it where it began."""

    points: Path
    kind: Kind = "wall"

    def decide(self, table: Draft) -> None:
        self.change(table, Layout(segments=tuple(Segment(*one, *two, self.kind) for one, two in pairwise(self.points))))


class EditWalls(LayoutCommand):
    """One step to undo. A segment added with the ends of another replaces it, which is how a wall becomes a door."""

    erase: Segments = ()
    add: Segments = ()

    def decide(self, table: Draft) -> None:
        self.change(table, Layout(segments=self.add), Layout(segments=self.erase))


class MoveCorner(LayoutCommand):
    """Moves the end of every segment that ends there."""

    at: Point
    to: Point

    def decide(self, table: Draft) -> None:
        meeting = tuple(each for each in segments_of(table, self.map) if self.at in (each[:2], each[2:4]))
        if not meeting:
            raise Refusal("No wall ends there any more.")
        moved = (Segment(*(each[2:4] if each[:2] == self.at else each[:2]), *self.to, each.kind) for each in meeting)
        self.change(table, Layout(segments=tuple(moved)), Layout(segments=meeting))


class PlaceLight(LayoutCommand):
    """It replaces any light at that place, and the one at `moved_from`."""

    x: Coordinate
    y: Coordinate
    radius: Length
    unit: Unit = "ft"
    colour: Tint = LAMPLIGHT
    moved_from: Point | None = None

    def decide(self, table: Draft) -> None:
        lamp = Lamp(x=self.x, y=self.y, radius=self.radius * FEET[self.unit], colour=self.colour)
        moved = tuple(each for each in lamps_of(table, self.map) if each.point == self.moved_from)
        self.change(table, Layout(lights=(lamp,)), Layout(lights=moved))


class EraseLight(LayoutCommand):
    x: Coordinate
    y: Coordinate

    def decide(self, table: Draft) -> None:
        there = tuple(each for each in lamps_of(table, self.map) if each.point == (self.x, self.y))
        self.change(table, NO_LAYOUT, Layout(lights=there))


class EraseAllWalls(LayoutCommand):
    """With the doors, windows and lights."""

    def decide(self, table: Draft) -> None:
        self.change(table, NO_LAYOUT, layout_of(table, self.map))


class UndoWallEdit(MapCommand):
    def decide(self, table: Draft) -> None:
        map = self.open_map(table)
        edits = table.children(WallEdit, map.id)
        if not edits:
            raise Refusal("There is no change to the walls or lights left to undo.")
        change_layout(table, map, edits[-1].erased, edits[-1].added)
        table.delete(edits[-1])


def layout_of(table: Reader, map: int) -> Layout:
    return Layout(segments=tuple(segments_of(table, map)), lights=tuple(lamps_of(table, map)))
