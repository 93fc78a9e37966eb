"""What becomes of walls and sight when a map is made, replaced, copied or removed."""

from rules.engine import Draft, Entity, Reader

from ..entities import Map
from .editing import change_layout, lamps_of
from .entities import Door, Explored, Layout, Light, Segment, Sight, WallEdit, Walls
from .obstacles import segments_of
from .vision import sight_of

SAME_SHAPE = 0.02  # by how much two images' proportions may differ


def sight_rows(table: Reader, map: int) -> list[Entity]:
    return [row for kind in (Sight, Walls, Door, Light, Explored, WallEdit) for row in table.children(kind, map)]


def layout_for(table: Reader, map: Map, width: int, height: int) -> Layout | None:
    """A map's walls, doors and lights, stretched to another size. None if that is another shape."""
    across, down, sight = width / map.width, height / map.height, sight_of(table, map.id)
    if abs(across / down - 1) > SAME_SHAPE:
        return None
    segments = tuple(
        Segment(round(x * across), round(y * down), round(to_x * across), round(to_y * down), kind)
        for x, y, to_x, to_y, kind in segments_of(table, map)
    )
    lights = tuple(lamp.but(x=round(lamp.x * across), y=round(lamp.y * down)) for lamp in lamps_of(table, map.id))
    return Layout(segments=segments, lights=lights, sight=sight is not None, dark=bool(sight and sight.dark))


def bring_layout(table: Draft, map: Map, layout: Layout) -> None:
    change_layout(table, map, layout)
    if layout.sight:
        table.add(Sight, map=map.id, dark=layout.dark)


def copy_sight(table: Draft, original: int, copy: int) -> None:
    """The copy is unexplored."""
    map = table.find(Map, original)
    if layout := layout_for(table, map, map.width, map.height):
        bring_layout(table, table.find(Map, copy), layout)
