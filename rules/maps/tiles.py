"""A map reaches a page in square tiles, so that a stroke of fog costs only the tiles that it touches."""

from hashlib import sha256
from typing import NamedTuple

from rules.engine import View

from .entities import Map, mask_of
from .masks import Mask
from .sight.tiling import explored_tile, without_the_unexplored
from .sight.vision import sight_of

SIDE = 1_024


class Tile(NamedTuple):
    left: int
    top: int
    width: int
    height: int
    mask: Mask  # what must be cut out of it for this viewer
    version: str
    by_sight: bool = False  # whether the page draws its edge finer than the mask


def version_of(map: Map, mask: Mask) -> str:
    return sha256(map.version.encode() + mask.bits).hexdigest()[:12]


def tile_at(view: View, map: Map, left: int, top: int) -> Tile | None:
    """None where the viewer has nothing to see."""
    if map.blank or left not in range(0, map.width, SIDE) or top not in range(0, map.height, SIDE):
        return None
    width, height = min(SIDE, map.width - left), min(SIDE, map.height - top)
    clear = Mask.filled(map.width, map.height, covered=False)
    fog = clear if view.is_gm else mask_of(view, map.id)
    if fog.size != clear.size:  # only a damaged archive could bring this about
        return None
    mask = fog.part(left, top, SIDE)
    if not view.is_gm and sight_of(view, map.id):
        explored = explored_tile(view.unfiltered, map.id, left, top, SIDE)
        if explored is None:
            return None
        mask = without_the_unexplored(mask, explored, map, left, top)
        return Tile(left, top, width, height, mask, explored.version, by_sight=True)
    return None if mask.covers_all else Tile(left, top, width, height, mask, version_of(map, mask))


def tiles_of(view: View, map: Map) -> list[Tile]:
    """Where sight is on, a player's are listed by `sight/tile.html` instead, one at a time."""
    if not view.is_gm and sight_of(view, map.id):
        return []
    corners = [(left, top) for top in range(0, map.height, SIDE) for left in range(0, map.width, SIDE)]
    return [tile for corner in corners if (tile := tile_at(view, map, *corner))]
