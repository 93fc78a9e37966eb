"""What the party has explored of each tile of a map."""

from hashlib import sha256
from typing import NamedTuple

from rules.engine import Reader, derived

from ..entities import Map, mask_of
from ..masks import Mask
from .entities import CHUNK
from .vision import explored_of


class ExploredTile(NamedTuple):
    outlines: tuple[str, ...]
    version: str  # it changes whenever the pixels that a player may have do


@derived
def _fog_on(whole: Reader, map: int, left: int, top: int, side: int) -> bytes:
    return mask_of(whole, map).part(left, top, side).bits


@derived
def explored_tile(whole: Reader, map: int, left: int, top: int, side: int) -> ExploredTile | None:
    explored = explored_of(whole, map)
    chunks = [(x, y) for y in range(top, top + side, CHUNK) for x in range(left, left + side, CHUNK)]
    outlines = tuple(explored[chunk] for chunk in chunks if chunk in explored)
    if not outlines:
        return None
    text = whole.find(Map, map).version + "".join(outlines)
    return ExploredTile(outlines, sha256(text.encode() + _fog_on(whole, map, left, top, side)).hexdigest()[:12])


def without_the_unexplored(fog: Mask, tile: ExploredTile, map: Map, left: int, top: int) -> Mask:
    """A patch is one block of the JPEG, so it is sent only once all of it has been seen."""
    from .outlines import parsed
    from .patches import unexplored_patches

    unknown = unexplored_patches(
        tuple(parsed(each) for each in tile.outlines), left, top, fog.size, (map.width, map.height)
    )
    return Mask(fog.columns, tuple(one | other for one, other in zip(fog.rows, unknown.rows, strict=True)))
