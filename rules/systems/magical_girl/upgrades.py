"""Upgrades of what earlier releases stored."""

from collections.abc import Iterator

from rules.engine import Data, upgrade
from rules.library.seeding import Seed, fields_of, old_lists

from .character.library import LibraryAbility, LibraryTrait


@upgrade("magical_girl.catalogue", to="magical_girl.unused_dice")
def catalogue_keeps_only_its_dice(data: Data) -> Data:
    return {"by_seat": data.get("attribute_dice", {})}


@old_lists("magical_girl.catalogue")
def abilities_and_traits(data: Data) -> Iterator[Seed]:
    for shelf, kind in (("abilities", LibraryAbility), ("traits", LibraryTrait)):
        yield from (Seed(each["name"], fields_of(kind, each), each["note"]) for each in data[shelf])


@upgrade("magical_girl.library_ability", 1)
def only_the_catalogues_could_be_tried_unmastered(data: Data) -> Data:
    return data | {"untrained": False}
