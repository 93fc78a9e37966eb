"""The characters that the GM ticks in a dialog."""

from collections.abc import Iterable

from rules.common.choosing import targets
from rules.engine import Character, Draft, Reader, derived

from .sheet import sheet_of


def each_of(table: Draft, ids: Iterable[int]) -> list[Character]:
    """Once each. All must be in the scene and have a sheet."""
    characters = targets(table, ids)
    for character in characters:
        sheet_of(character)
    return characters


@derived
def choices(table: Reader) -> tuple[tuple[int, str, bool], ...]:
    """The id and name of each who can be ticked, and whether it is an NPC."""
    return tuple((each.id, each.name, each.npc) for each in table.cast if each.sheet)
