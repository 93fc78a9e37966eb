"""The characters that the GM ticks in a dialog."""

from collections.abc import Iterable

from rules.common.choosing import targets
from rules.engine import Character, Draft, Member, Reader, derived

from .sheet import sheet_of


def each_of(table: Draft, ids: Iterable[int]) -> list[Character]:
    """Once each. All must be in the scene and have a sheet."""
    characters = targets(table, ids)
    for character in characters:
        sheet_of(character)
    return characters


@derived
def choices(table: Reader) -> tuple[Member, ...]:
    """Those who can be ticked."""
    return tuple(each for each in table.roster if table.character(each.id).sheet)
