"""What walls do to shots and throws.

A wall that the sender can see refuses the attack. One that they cannot see changes no odds and no refusal: the attack
is made, and the wall stops it.
"""

from rules.engine import Draft, Reader, Refusal, View, derived
from rules.maps import is_seen_blocked, map_of, stopping_place
from rules.maps.grids import Point
from rules.maps.measuring import token_of


def place_of(table: Reader, character: int) -> Point | None:
    map = map_of(table)
    token = token_of(table, map, character) if map else None
    return token.point if token else None


def is_walled_off(seen: Reader, start: Point | None, end: Point | None) -> bool:
    map = map_of(seen)
    return bool(map and start and end and is_seen_blocked(seen, map, start, end))


@derived
def is_behind_a_wall(seen: Reader, attacker: int, target: int) -> bool:
    return is_walled_off(seen, place_of(seen, attacker), place_of(seen, target))


def behind_walls(seen: Reader, attacker: int) -> list[int]:
    return [each.id for each in seen.cast if is_behind_a_wall(seen, attacker, each.id)]


def check_line_of_fire(seen: View | Draft, attacker: int, spot: Point | None, *, ignore_walls: bool) -> None:
    if ignore_walls and not seen.is_gm:
        raise Refusal("Only the GM can let an attack past a wall.")
    if not ignore_walls and is_walled_off(seen, place_of(seen, attacker), spot):
        advice = "Tick “Ignore walls” to allow it." if seen.is_gm else "Move, or ask the GM."
        raise Refusal(f"There is no line of fire: a wall or shut door is in the way. {advice}")


def flight_end(table: Reader, start: Point | None, end: Point) -> Point:
    map = map_of(table)
    return stopping_place(table, map, start, end) if map and start else end
