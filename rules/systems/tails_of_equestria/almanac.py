"""What a group edits for its own world: the kinds that can be played, and the shop."""

from typing import Annotated, Self, TypeVar

from pydantic import Field

from rules.common.lists import with_row
from rules.engine import CampaignState, Draft, Line, Name, Reader, Record, Refusal, Stored, ToolProperties, View, fold

from .gear import Armour, Remedy
from .ladder import D4
from .talents import STOUT_HEART, Talent, Tribe

Price = Annotated[int, Field(ge=0, le=1_000_000)]


class Listing(Record):
    key: int
    name: Name


class Kind(Listing):
    tribe: Tribe | None = None  # only ponies have one, and with it a special talent
    crystal: bool = False
    talents: tuple[Talent, ...] = ()
    quirk: Line = ""


class Ware(Listing):
    price: Price
    kind: str = "item"
    quantity: Annotated[int, Field(ge=1, le=1_000)] = 1
    note: Line = ""
    properties: Annotated[ToolProperties, Stored] | None = None

    @property
    def summary(self) -> str:
        return " · ".join(filter(None, [self.properties.summary if self.properties else "", self.note]))


def _talents(*names: str, **fields: object) -> tuple[Talent, ...]:
    return tuple(Talent.model_validate({"name": name, **fields}) for name in names)


PONY_KINDS = (
    Kind(key=1, name="Earth pony", tribe="earth", talents=_talents(STOUT_HEART)),
    Kind(key=2, name="Unicorn", tribe="unicorn", talents=_talents("Telekinesis")),
    Kind(key=3, name="Pegasus", tribe="pegasus", talents=_talents("Fly")),
)
KINDS = (
    *PONY_KINDS,
    *(
        each.but(key=each.key + 3, name=f"Crystal {each.name.lower()}", crystal=True, quirk="Crystal Heart")
        for each in PONY_KINDS
    ),
    Kind(key=7, name="Dragon", talents=_talents("Fly", "Fire Breath"), quirk="Dragon Greed"),
    Kind(key=8, name="Griffon", talents=_talents("Fly", "Talons")),
    Kind(key=9, name="Hippogriff", talents=(*_talents("Fly", speciality="Swimming, in water"), *_talents("Honorable"))),
    Kind(key=10, name="Diamond dog", talents=_talents("Burrow", "Tracking")),
    Kind(
        key=11,
        name="Changeling",
        talents=(*_talents("Morph"), *_talents("Fly", "Telekinesis", STOUT_HEART, die=D4)),
        quirk="Changeling",
    ),
    Kind(key=12, name="Kirin", talents=_talents("Telekinesis", "Kirin Heart"), quirk="Nirik"),
)
WARES = (
    Ware(key=1, name="Snack", price=1),
    Ware(key=2, name="Hot meal", price=3, kind="remedy", properties=Remedy()),
    Ware(key=3, name="Lamp", price=10),
    Ware(key=4, name="Saddlebags", price=25),
    Ware(key=5, name="Rope", price=50),
    Ware(key=6, name="Cart", price=100),
    Ware(key=7, name="Ponybalm", price=50, kind="remedy", quantity=5, properties=Remedy(daily=True)),
    Ware(key=8, name="Climbing kit", price=100, kind="kit", note="Upgrades a roll to climb"),
    Ware(key=9, name="Helmet", price=75, kind="armour", properties=Armour(covers="head")),
    Ware(key=10, name="Light barding", price=100, kind="armour", properties=Armour()),
    Ware(key=11, name="Metal barding", price=200, kind="armour", properties=Armour(reduction=2, heavy=True)),
)


class Almanac(CampaignState):
    kinds: tuple[Kind, ...] = Field(default=KINDS, max_length=60)
    wares: tuple[Ware, ...] = Field(default=WARES, max_length=200)

    def shown(self, view: View) -> Self:
        return self


L = TypeVar("L", bound=Listing)


def almanac(table: Reader) -> Almanac:
    return Almanac.of(table.campaign.state or Almanac())


def new_key(table: Draft) -> int:
    """Past those of the lists that a campaign starts with, and never used twice."""
    return 100 + table.before.seq


def with_listing(listings: tuple[L, ...], listing: L) -> tuple[L, ...]:
    if any(fold(each.name) == fold(listing.name) and each.key != listing.key for each in listings):
        raise Refusal(f"{listing.name} is already on the list.")
    return with_row(listings, listing)


def rewrite(table: Draft, **lists: object) -> None:
    table.update(table.campaign, state=almanac(table).but(**lists))
