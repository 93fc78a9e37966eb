"""Standard gear, for the builder, the NPC presets and one-tap additions to a sheet."""

from collections.abc import Container
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Field

from rules.common.telling import note_sheet_readers
from rules.engine import Character, Command, Draft, Tool

from .gear import TOOL_KINDS, Ammunition, Area, Armour, Gear, Medicine, Weapon


class Stock(NamedTuple):
    name: str
    properties: Gear
    quantity: int = 1


def _gun(calibre: str, magazine: int, **fields: object) -> Weapon:
    return Weapon.model_validate({"calibre": calibre, "magazine": magazine, "loaded": magazine, **fields})


BARE_HOOVES = Weapon(skill="Unarmed", damage="1d6", increment=0, lethality="either")
CATALOGUE = {
    "pistol": Stock("9mm pistol", _gun("9mm", 13, damage="4d6", action_points=15, weight=2)),
    "rifle": Stock("Assault rifle", _gun("rifle", 24, damage="5d8", burst=3, increment=50, action_points=20, weight=7)),
    "minigun": Stock(
        "Minigun",
        _gun("belt", 240, skill="Big Guns", damage="6d12", burst=10, increment=50, action_points=30, weight=18),
    ),
    "beam_pistol": Stock(
        "Beam pistol", _gun("cell", 30, skill="Energy Weapons", damage="4d8", critical=1.5, action_points=20, weight=3)
    ),
    "brass_shoes": Stock("Brass shoes", BARE_HOOVES.but(damage="3d6", action_points=20, weight=1)),
    "knife": Stock("Knife", Weapon(skill="Melee", damage="3d6", increment=0, weight=1)),
    "frag_grenade": Stock("Frag grenade", Area(action_points=35)),
    "stun_grenade": Stock("Stun grenade", Area(lost=0, radius=5, lethality="nonlethal", action_points=35)),
    "launcher": Stock(
        "Missile launcher",
        Area(skill="Big Guns", direct="12d20", splash="12d10", lost=4, increment=75, action_points=55).but(
            consumed=False, magazine=1, loaded=1, calibre="missile"
        ),
    ),
    "9mm": Stock("9mm rounds", Ammunition(calibre="9mm"), 26),
    "rubber_9mm": Stock("Rubber 9mm rounds", Ammunition(calibre="9mm", nonlethal=True), 13),
    "rifle_rounds": Stock("Rifle rounds", Ammunition(calibre="rifle"), 48),
    "belt": Stock("Minigun rounds", Ammunition(calibre="belt"), 240),
    "cell": Stock("Beam charges", Ammunition(calibre="cell"), 30),
    "missile": Stock("Missile", Ammunition(calibre="missile")),
    "leather": Stock("Leather barding", Armour(dt=6, weight=7)),
    "combat": Stock("Combat barding", Armour(dt=22, legs=False, weight=25)),
    "helmet": Stock("Scrap helmet", Armour(dt=4, head=True, torso=False, legs=False, metal=True, weight=3)),
    "potion": Stock("Healing potion", Medicine()),
    "rejuvenation": Stock("Rejuvenation potion", Medicine(remedy="rejuvenation")),
    "restoration": Stock("Restoration potion", Medicine(remedy="restoration")),
    "bandage": Stock("Bandage", Medicine(remedy="bandage")),
    "drink": Stock("Fizzy drink", Medicine(remedy="drink")),
    "food": Stock("Tinned food", Medicine(remedy="food")),
}
KITS = {
    "pistol": ("pistol", "9mm"),
    "rifle": ("rifle", "rifle_rounds"),
    "beam_pistol": ("beam_pistol", "cell"),
    "brass_shoes": ("brass_shoes",),
    "knife": ("knife",),
    "frag_grenade": ("frag_grenade", "frag_grenade", "stun_grenade"),
}
EVERY_KIT = ("leather", "potion", "bandage")


def one_of(keys: Container[str], what: str) -> AfterValidator:
    def check(key: str) -> str:
        if key not in keys:
            raise ValueError(f"Choose {what} from the list.")
        return key

    return AfterValidator(check)


def kind_of(properties: Gear) -> str:
    return next(key for key, kind in TOOL_KINDS.items() if kind.properties is type(properties))


def give(table: Draft, character: Character, stock: Stock) -> None:
    """Supplies join a pile of the same; weapons and armour each keep their own state."""
    piles = isinstance(stock.properties, Ammunition | Medicine) or getattr(stock.properties, "consumed", False)
    for tool in table.tools(character):
        if piles and (tool.name, tool.properties) == (stock.name, stock.properties):
            table.update(tool, quantity=tool.quantity + stock.quantity)
            return
    table.add(Tool, owner=character.id, kind=kind_of(stock.properties), **stock._asdict())


def equip(table: Draft, character: Character, *keys: str) -> None:
    for key in keys:
        give(table, character, CATALOGUE[key])


class TakeGear(Command):
    sender = "player"

    character: int
    item: Annotated[str, Field(max_length=30), one_of(CATALOGUE, "the gear")]

    def decide(self, table: Draft) -> None:
        character = table.controlled(self.character)
        equip(table, character, self.item)
        note_sheet_readers(table, character, f"{character.name} gains: {CATALOGUE[self.item].name}.")
