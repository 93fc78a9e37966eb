"""The walls of a blank grid as lines to draw, since it has no picture that shows them."""

from typing import TYPE_CHECKING

from rules.engine import Reader, View, derived

from ..entities import mask_of
from ..masks import Mask
from ..tiles import SIDE
from .entities import Ends, WallKind
from .obstacles import has_walls, segments_of
from .tiling import explored_tile
from .vision import sight_of

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

EXPLORED_MARGIN, FOG_MARGIN = 2, 6  # pixels. A wall stands on the very edge of what is known.
LONGEST_STUB = 16  # pixels of an unseen wall that those margins can take in


@derived
def _ends_of(whole: Reader, map: int, kind: WallKind) -> tuple[Ends, ...]:
    kinds = ("wall", "secret") if kind == "wall" else (kind,)
    return tuple(sorted(each.ends for each in segments_of(whole, map) if each.kind in kinds))


@derived
def _ends_on_tile(whole: Reader, map: int, kind: WallKind, left: int, top: int) -> tuple[Ends, ...]:
    return tuple(
        (x, y, to_x, to_y)
        for x, y, to_x, to_y in _ends_of(whole, map, kind)
        if x <= left + SIDE and to_x >= left and min(y, to_y) <= top + SIDE and max(y, to_y) >= top
    )


@derived
def _fog_on_tile(whole: Reader, map: int, left: int, top: int) -> Mask:
    return mask_of(whole, map).part(left, top, SIDE)


def _known_area(whole: Reader, map: int, left: int, top: int) -> "BaseGeometry":
    import shapely
    from shapely.affinity import translate

    from .outlines import parsed
    from .patches import fog_area

    known: BaseGeometry = shapely.box(left, top, left + SIDE, top + SIDE)
    if any((fog := _fog_on_tile(whole, map, left, top)).rows):
        known = known.difference(translate(fog_area(fog), left, top)).buffer(FOG_MARGIN, quad_segs=1)
    if sight_of(whole, map):
        tile = explored_tile(whole, map, left, top, SIDE)
        explored = shapely.union_all([parsed(each) for each in tile.outlines] if tile else [])
        known = known.intersection(explored.buffer(EXPLORED_MARGIN, quad_segs=1))
    return known


@derived
def wall_lines(view: View, map: int, kind: WallKind, left: int, top: int) -> str:
    """SVG path data for one tile. A player gets only what the party knows of.

    The segments are joined and straightened, so that no corner marks a secret door or a wall behind this one.
    """
    ends = _ends_on_tile(view.unfiltered, map, kind, left, top) if has_walls(view, map) else ()
    if view.is_gm or not ends:
        return "".join("M{} {} {} {}".format(*each) for each in ends)
    import shapely

    def joined(lines: "BaseGeometry") -> "list[BaseGeometry]":
        return list(shapely.get_parts(shapely.line_merge(lines)))

    lines = shapely.MultiLineString([(each[:2], each[2:]) for each in ends])
    seen = joined(lines.intersection(_known_area(view.unfiltered, map, left, top)))
    whole = joined(shapely.GeometryCollection([each for each in seen if each.length > LONGEST_STUB]))
    points = (shapely.get_coordinates(each.normalize().simplify(1.5)).round().astype(int).ravel() for each in whole)
    return "".join(sorted("M" + " ".join(str(number) for number in each) for each in points))
