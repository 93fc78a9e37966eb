"""Who a map puts out of the players' sight. Everything else asks `Reader.is_out_of_sight`."""

from rules.engine import Character, Reader
from rules.engine.reader import SIGHT_TESTS

from .entities import mask_of
from .measuring import map_of, token_of


def is_under_fog(table: Reader, character: Character) -> bool:
    """Only the map of the character's own scene counts, and only while it is out."""
    map = map_of(table, character.scene or table.main_scene)
    token = token_of(table, map, character) if map and map.shown else None
    return token is not None and mask_of(table, token.map).covers(token.point)


SIGHT_TESTS.append(is_under_fog)
