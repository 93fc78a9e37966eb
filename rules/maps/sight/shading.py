"""What `maps/sight/now.html` reaches as `shading`.

It is the same for the GM and the players, so it is drawn once. It checks no viewer: only a map's own board shows it.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from rules.engine import Reader, derived

from ..entities import Map
from .vision import Glow, glows_on, in_sight_now, sight_of


class Shading(NamedTuple):
    paths: tuple[str, ...]  # what each of the party sees
    glows: tuple[Glow, ...]  # on a dark map, the lights that are themselves in sight


@lru_cache(maxsize=512)
def path_of(outline: str) -> str:
    """Well-known text lists a ring's points as SVG does."""
    return "".join(f"M{ring}Z" for ring in re.findall(r"\(([^()]+)\)", outline))


@derived
def shading_of(table: Reader, map: int) -> Shading:
    whole, sight, vision = table.unfiltered, sight_of(table, map), in_sight_now(table, map)
    glows = glows_on(whole, whole.find(Map, map)) if sight and sight.dark else ()
    paths = dict.fromkeys(path_of(area.outline) for area in vision.areas if area.outline)
    return Shading(tuple(paths), tuple(sorted(glow for glow in glows if vision.holds(glow.point))))
