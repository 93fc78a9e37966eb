"""What the party sees now, and what it has explored. The answers are the same for every reader."""

from collections.abc import Hashable, Iterable, Mapping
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
    from .outlines import Area, Circle

FARTHEST = 20_000  # pixels, which is past the far corner of any map
ARMS_REACH = 0.75  # cells that a character makes out with no light at all

_areas: "Recent[Hashable, dict[Circle, Area]]" = Recent(1_500)  # weighed in areas
# A view caches derived answers, but a snapshot and a draft do not, and rules ask about one NPC after another.
_latest: "WeakKeyDictionary[Reader, tuple[Hashable, Vision]]" = WeakKeyDictionary()


class Vision(NamedTuple):
    """What each of the party sees. The areas are never joined, which would cost more than all the rest of a move."""

    areas: tuple["Area", ...]

    def holds(self, point: Point) -> bool:
        return any(area.holds(point) for area in self.areas)

    @property
    def doors(self) -> frozenset[int]:
        """Numbered as in `Barriers.doors`."""
        return frozenset().union(*(area.doors for area in self.areas))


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
    return min(max(1, feet / map.grid.feet_per_pixel), FARTHEST)


@derived
def _fixed_glows(whole: Reader, map: int) -> tuple[Glow, ...]:
    scale, lamps = whole.find(Map, map).grid.feet_per_pixel, [light.lamp for light in whole.children(Light, map)]
    return tuple([Glow((lamp.x, lamp.y), min(lamp.radius / scale, FARTHEST), lamp.colour) for lamp in lamps])


def glows_on(whole: Reader, map: Map) -> tuple[Glow, ...]:
    """Every light, fixed or carried."""
    carried = ((token_of(whole, map, id), light) for id, _, light, _ in _carriers(whole, map.id) if light)
    glows = (Glow(map.inside(token.point), _pixels(map, light), LAMPLIGHT) for token, light in carried if token)
    return *_fixed_glows(whole, map.id), *glows


def in_sight_now(table: Reader, map: int) -> Vision:
    """For a map with sight on."""
    if not isinstance(table, Draft | Table):
        return _in_sight_now(table.unfiltered, map)
    stamp, latest = (map, table.work if isinstance(table, Draft) else 0), _latest.get(table)
    if latest is None or latest[0] != stamp:
        latest = _latest[table] = stamp, _in_sight_now(table, map)
    return latest[1]


@derived
def _in_sight_now(whole: Reader, map: int) -> Vision:
    """All that a character's own light reaches is in their own sight, so it changes nobody else's area."""
    from .outlines import seen_by_one

    row, sight, fog = whole.find(Map, map), sight_of(whole, map), mask_of(whole, map)
    dark = sight is not None and sight.dark
    eyes, lights = [], [(glow.point, glow.radius) for glow in (_fixed_glows(whole, map) if dark else ())]
    for id, sees, light, darksight in _carriers(whole, map):
        if token := token_of(whole, map, id):
            least = ARMS_REACH * row.grid.cell * token.size
            if sees:
                eyes.append((row.inside(token.point), max(least, _pixels(row, max(light, darksight)))))
            else:
                lights.append((row.inside(token.point), _pixels(row, light)))
    obstacles, open_doors, _ = barriers_of(whole, map, windows=False)
    scene = tuple(lights) if dark else None, fog if any(fog.rows) else None, (row.width, row.height)
    known = _areas.get(key := (obstacles.serial, open_doors, scene)) or {}
    areas = {eye: known.get(eye) or seen_by_one(obstacles, open_doors, eye, *scene) for eye in eyes}
    if areas.keys() - known.keys():  # The areas from before a move are kept, since both moments are asked about.
        kept = dict(list(known.items())[-2 * len(areas) :])
        _areas.put(key, {eye: area for eye, area in kept.items() if eye not in areas} | areas, 3 * len(areas))
    return Vision(tuple(areas.values()))


@derived
def is_out_of_view(table: Reader, map: int, point: Point) -> bool:
    """Whether walls or darkness keep the party from seeing a place now."""
    return sight_of(table, map) is not None and not in_sight_now(table, map).holds(point)


def explored_of(table: Reader, map: int) -> Mapping[Point, str]:
    """Each chunk's outline, by its corner. What is in sight now is in it, whether or not that has been stored yet."""
    return _explored_of(table.unfiltered, map)


@derived
def _explored_of(whole: Reader, map: int) -> Mapping[Point, str]:
    stored = {(row.left, row.top): row.outline for row in whole.children(Explored, map)}
    return explored_with(stored, in_sight_now(whole, map).areas)


def explored_with(stored: Mapping[Point, str], areas: Iterable["Area"]) -> dict[Point, str]:
    from .outlines import merged

    adding: dict[Point, list[Area]] = {}
    for area in areas:
        for chunk in area.chunks:
            if area.adds_to(chunk, stored.get(chunk, "")):
                adding.setdefault(chunk, []).append(area)
    outlines = ((chunk, merged(chunk, stored.get(chunk, ""), tuple(new))) for chunk, new in adding.items())
    return {**stored, **{chunk: outline for chunk, outline in outlines if outline}}


def are_unexplored(table: Reader, map: int, points: tuple[Point, ...]) -> list[bool]:
    """Whether the party has never seen each place. All false where sight is off."""
    if sight_of(table, map) is None:
        return [False] * len(points)
    from .outlines import is_within

    explored = explored_of(table, map)
    return [not is_within(explored.get((x - x % CHUNK, y - y % CHUNK), ""), [(x, y)])[0] for x, y in points]
