"""Upgrades of what earlier releases stored."""

from collections.abc import Iterator

from rules.engine import CampaignState, Data, upgrade
from rules.library import ListedTool
from rules.library.seeding import Seed, fields_of, old_lists

from .character.kinds import Kind


class OldLists(CampaignState, stored_as="tails_of_equestria.almanac"):
    """Version 1 held the kinds and the shop, which are now in the library."""

    version = 2


@upgrade(OldLists.tag, 1)
def almanac_is_emptied(data: Data) -> Data:
    return {}


@old_lists(OldLists.tag)
def kinds_and_wares(data: Data) -> Iterator[Seed]:
    for kind in data["kinds"]:
        yield Seed(kind["name"], fields_of(Kind, kind))
    for ware in data["wares"]:
        yield Seed(ware["name"], fields_of(ListedTool, ware), ware["note"])
