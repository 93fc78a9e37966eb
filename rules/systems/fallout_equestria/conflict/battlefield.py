"""What the scene's map says about a fight: ranges, reach, and where a blast lies."""

from math import cos, pi, sin
from typing import NamedTuple

from rules.engine import Character, Draft, Reader, Record, Refusal, View, derived
from rules.maps import blast_of, distance, map_of
from rules.maps.blasts import MarkBlast
from rules.maps.entities import Token
from rules.maps.grids import Point
from rules.maps.measuring import token_of, tokens_on

from .distances import BAND_WIDTH, USUAL_RANGE
from .walls import flight_end

COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
REACH = 1.5  # cells between centres, which takes in a diagonal
STRUCK_WITHIN = 2  # feet of a blast's centre


class Range(NamedTuple):
    feet: int
    measured: bool = False
    secret: bool = False  # it would tell where a token under fog stands


def _token(table: Reader, character: int) -> Token | None:
    map = map_of(table)
    return token_of(table, map, character) if map else None


@derived
def is_on_the_map(table: Reader, character: int) -> bool:
    return _token(table, character) is not None


@derived
def is_fogged(table: Reader, character: int) -> bool:
    return _token(table, character) is not None and table.is_out_of_sight(character)


def _range(measured: int | None, stated: int | None, *, is_gm: bool, secret: bool) -> Range:
    """A player may only add to what the map says, as for height."""
    if measured is None:
        return Range(USUAL_RANGE if stated is None else stated)
    if stated is None:
        return Range(measured, measured=True, secret=secret)
    if stated < measured and not is_gm:
        raise Refusal(f"The map makes it {measured} ft. Only the GM can shorten that.")
    return Range(stated)


def range_between(seen: View | Draft, attacker: int, target: int, stated: int | None) -> Range:
    """A token that the sender cannot see counts as not on the map."""
    secret = is_fogged(seen, attacker) or is_fogged(seen, target)
    return _range(distance(seen, attacker, target), stated, is_gm=seen.is_gm, secret=secret)


def range_to(seen: View, thrower: int, spot: Point | None, stated: int | None) -> Range:
    map, token = map_of(seen), _token(seen, thrower)
    if token and not spot and not (seen.is_gm and stated is not None):
        raise Refusal("Choose whom to aim at, or place the blast on the map.")
    measured = map.grid.feet(token.point, spot) if map and token and spot else None
    return _range(measured, stated, is_gm=seen.is_gm, secret=is_fogged(seen, thrower))


def unmeasured(seen: View | Draft, range: Range, *, melee: bool = False) -> str:
    """What the table is told when a map is in play, yet a player's word gave the distance."""
    if seen.is_gm or range.measured or not map_of(seen):
        return ""
    return "Reach not checked on the map" if melee else f"Range typed, not from the map: {range.feet} ft"


@derived
def why_not_reach(seen: Reader, attacker: int, target: int) -> str | None:
    map, one, other = map_of(seen), _token(seen, attacker), _token(seen, target)
    if not (map and one and other):
        return None
    feet, cell = map.grid.feet(one.point, other.point), max(5, map.grid.cell * map.grid.feet_per_pixel)
    if feet <= REACH * cell * max(1, (one.size + other.size) / 2):
        return None
    away = map.grid.words_between(one.point, other.point)
    return f"{seen.character(target).name} is {away} away. Move next to them first."


def is_in_plain_sight(table: Reader, character: int) -> bool:
    """Whether everyone sees their token. A blast centred on anyone else would give their place away."""
    who = table.get(Character, character)
    if who is None or table.is_hidden(who) or not who.is_in(table):
        return False
    return is_on_the_map(table, character) and not is_fogged(table, character)


def in_plain_sight(table: Reader) -> list[Character]:
    return [each for each in table.cast if is_in_plain_sight(table, each.id)]


def spot_aimed_at(seen: Reader, target: int | None) -> Point | None:
    """The target's token, or without one, the blast that is marked on the map."""
    if target is None:
        return (blast.x, blast.y) if (blast := blast_of(seen)) else None
    token = _token(seen, target) if is_in_plain_sight(seen, target) else None
    if token is None:
        raise Refusal("That target is not in plain sight on the map. Place the blast instead.")
    return token.point


def near(seen: View, spot: Point | None, radius: int) -> list[tuple[Character, int]]:
    """Who a blast there would catch, and at how many feet, nearest first."""
    map = map_of(seen)
    if map is None or spot is None:
        return []
    away = sorted((map.grid.straight.feet(token.point, spot), token.character) for token in tokens_on(seen, map))
    return [(seen.character(id), feet) for feet, id in away if feet <= radius]


def land_blast(table: Draft, spot: Point, radius: int, *, scatter: int = 0, bearing: int = 0) -> None:
    """Marks it, `scatter` feet off the spot towards that point of the compass, or at a wall on the way."""
    if map := map_of(table):
        pixels, angle = scatter / map.grid.feet_per_pixel, 2 * pi * bearing / len(COMPASS)
        end = map.inside((round(spot[0] + pixels * sin(angle)), round(spot[1] - pixels * cos(angle))))
        x, y = flight_end(table, spot, end)
        MarkBlast(map=map.id, x=x, y=y, radius=radius, band=BAND_WIDTH).decide(table)


class Position(Record):
    """Where a token stood at some moment."""

    character: int
    map: int
    point: Point
    seen: bool  # by the players


def positions(table: Reader) -> tuple[Position, ...]:
    map = map_of(table)
    return tuple(
        Position(
            character=each.character, map=each.map, point=each.point, seen=is_in_plain_sight(table, each.character)
        )
        for each in (tokens_on(table, map) if map else ())
    )
