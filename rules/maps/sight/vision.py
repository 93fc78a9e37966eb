"""What the party sees now, and what it has explored. The answers are the same for every reader."""

from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from rules.engine import Draft, Reader, Table, derived

from ..entities import Map, mask_of
from ..grids import Point
from ..measuring import cast_for, token_of
from .caches import Recent
from .entities import CHUNK, LAMPLIGHT, Explored, Light, Senses, Sight
from .obstacles import barriers_of

if TYPE_CHECKING:
    from .outlines import Area

ARMS_REACH = 0.75  # cells that a character makes out with no light at all

_areas: "Recent[Hashable, Area]" = Recent(96)
# A view caches derived answers, but a snapshot and a draft do not, and rules ask about one NPC after another.
_latest: "WeakKeyDictionary[Reader, tuple[Hashable, Area]]" = WeakKeyDictionary()


class Glow(NamedTuple):
    point: Point
    radius: float  # in pixels
    colour: str


@derived
def sight_of(table: Reader, map: int) -> Sight | None:
    """None where sight is off. A player's page may show whether it is, but must not be sent the row."""
    return next(iter(table.unfiltered.children(Sight, map)), None)


def senses_of(table: Reader, character: int) -> Senses | None:
    return next((each for each in table.children(Senses, None) if each.character == character), None)


@derived
def _carriers(whole: Reader, map: int) -> tuple[tuple[int, bool, float, float], ...]:
    """Who sees for the party or carries a light: their id, whether they see, their light and their darksight."""
    senses = {each.character: each for each in whole.children(Senses, None)}
    found = []
    for character in cast_for(whole, whole.find(Map, map)):
        own = senses.get(character.id)
        light = own.light if own and own.lit else 0
        if not character.hidden and (light or not character.npc):
            found.append((character.id, not character.npc, light, own.darksight if own else 0))
    return tuple(found)


def _pixels(map: Map, feet: float) -> float:
    return min(max(1, feet / map.grid.feet_per_pixel), 2 * (map.width + map.height))


@derived
def _fixed_glows(whole: Reader, map: int) -> tuple[Glow, ...]:
    row, lamps = whole.find(Map, map), (light.lamp for light in whole.children(Light, map))
    return tuple(Glow(row.inside(lamp.point), _pixels(row, lamp.radius), lamp.colour) for lamp in lamps)


def glows_on(whole: Reader, map: Map) -> tuple[Glow, ...]:
    """Every light, fixed or carried."""
    carried = ((token_of(whole, map, id), light) for id, _, light, _ in _carriers(whole, map.id) if light)
    glows = (Glow(map.inside(token.point), _pixels(map, light), LAMPLIGHT) for token, light in carried if token)
    return *_fixed_glows(whole, map.id), *glows


def in_sight_now(table: Reader, map: int) -> "Area":
    """For a map with sight on."""
    if not isinstance(table, Draft | Table):
        return _in_sight_now(table.unfiltered, map)
    stamp, latest = (map, table.work if isinstance(table, Draft) else 0), _latest.get(table)
    if latest is None or latest[0] != stamp:
        latest = _latest[table] = stamp, _in_sight_now(table, map)
    return latest[1]


@derived
def _in_sight_now(whole: Reader, map: int) -> "Area":
    from .outlines import party_sight

    row, sight = whole.find(Map, map), sight_of(whole, map)
    placed = ((token_of(whole, map, id), feet) for id, sees, _, feet in _carriers(whole, map) if sees)
    least = ARMS_REACH * row.grid.cell
    eyes = tuple(
        (row.inside(token.point), max(least * token.size, _pixels(row, feet))) for token, feet in placed if token
    )
    lights = tuple((glow.point, glow.radius) for glow in glows_on(whole, row)) if sight and sight.dark else None
    index, open_doors = barriers_of(whole, map, False)
    rest = open_doors, eyes, lights, mask_of(whole, map), (row.width, row.height)
    return _areas.get((index.serial, rest)) or _areas.put((index.serial, rest), party_sight(index, *rest))


@derived
def is_out_of_view(table: Reader, map: int, point: Point) -> bool:
    """Whether walls or darkness keep the party from seeing a place now."""
    return sight_of(table, map) is not None and not in_sight_now(table, map).holds(point)


def explored_of(table: Reader, map: int) -> Mapping[Point, str]:
    """Each chunk's outline, by its corner. What is in sight now is in it, whether or not that has been stored yet."""
    return _explored_of(table.unfiltered, map)


@derived
def _explored_of(whole: Reader, map: int) -> Mapping[Point, str]:
    explored, area = (
        {(row.left, row.top): row.outline for row in whole.children(Explored, map)},
        in_sight_now(whole, map),
    )
    for chunk in area.chunks:
        if outline := area.added_to(chunk, explored.get(chunk, "")):
            explored[chunk] = outline
    return explored


def are_unexplored(table: Reader, map: int, points: tuple[Point, ...]) -> list[bool]:
    """Whether the party has never seen each place. All false where sight is off."""
    if sight_of(table, map) is None:
        return [False] * len(points)
    from .outlines import is_within

    explored = explored_of(table, map)
    return [not is_within(explored.get((x - x % CHUNK, y - y % CHUNK), ""), [(x, y)])[0] for x, y in points]
