"""What a girl can start with or take up: the catalogue, and what the GM has put on show in the library."""

from collections.abc import Iterator

from rules.engine import Content, Reader, fold
from rules.library import listings

from .catalogue import catalogue
from .library import LibraryAbility, LibraryDisease, LibraryTrait
from .sheet import ATTRIBUTES, Ability, N, Trait


def _shelved(table: Reader, shelf: type[Content], kind: type[N], taken: set[str]) -> Iterator[N]:
    for listing in listings(table, shelf):
        if not listing.hidden and fold(listing.name) not in taken:
            yield kind(name=listing.name, note=listing.note, **dict(listing.content))


def offered_abilities(table: Reader) -> tuple[Ability, ...]:
    """Of two with one name the catalogue's stands, since that is what the untrained roll."""
    listed = catalogue(table).abilities
    return (*listed, *_shelved(table, LibraryAbility, Ability, {*ATTRIBUTES, *(fold(each.name) for each in listed)}))


def offered_traits(table: Reader) -> tuple[Trait, ...]:
    listed = catalogue(table).traits
    return (*listed, *_shelved(table, LibraryTrait, Trait, {fold(each.name) for each in listed}))


def known_diseases(table: Reader) -> list[tuple[str, int]]:
    """The name and virulence of each in the library."""
    return sorted((each.name, LibraryDisease.of(each.content).virulence) for each in listings(table, LibraryDisease))
