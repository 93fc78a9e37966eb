"""Buying with bits. The shop sells the library's tools that have a price."""

from rules.common.refusing import refuse_if
from rules.common.tools import stack
from rules.engine import Character, Command, Draft, Reader, Refusal
from rules.library import ListedTool, Listing, Seed, chosen_from
from rules.library.tools import Price, price_of, tool_from, wares

from ..character.sheet import BITS, pony
from ..conflict.scuffles import why_not_at_leisure
from ..harm.stamina import why_not_awake
from .tools import Armour, Remedy

STARTING_WARES = (
    Seed("Snack", ListedTool(price=1, kind="item")),
    Seed("Hot meal", ListedTool(price=3, kind="remedy", properties=Remedy())),
    Seed("Lamp", ListedTool(price=10, kind="item")),
    Seed("Saddlebags", ListedTool(price=25, kind="item")),
    Seed("Rope", ListedTool(price=50, kind="item")),
    Seed("Cart", ListedTool(price=100, kind="item")),
    Seed("Ponybalm", ListedTool(price=50, kind="remedy", quantity=5, properties=Remedy(daily=True))),
    Seed("Climbing kit", ListedTool(price=100, kind="kit"), "Upgrades a roll to climb"),
    Seed("Helmet", ListedTool(price=75, kind="armour", properties=Armour(covers="head"))),
    Seed("Light barding", ListedTool(price=100, kind="armour", properties=Armour())),
    Seed("Metal barding", ListedTool(price=200, kind="armour", properties=Armour(reduction=2, heavy=True))),
)


def why_not_buy(table: Reader, character: int, ware: Listing) -> str | None:
    short = price_of(ware) - table.track(character, BITS).current
    return (
        why_not_awake(table, character)
        or why_not_at_leisure(table, character)
        or (f"That takes {short:,} more bit{'s' * (short > 1)}." if short > 0 else None)
    )


def sell(table: Draft, character: Character, ware: Listing) -> None:
    refuse_if(why_not_buy(table, character.id, ware))
    table.move_track(character, BITS, -price_of(ware))
    stack(table, tool_from(ware, character.id))


class Buy(Command):
    sender = "player"

    character: int
    ware: int
    price: Price  # as the buyer saw it

    def decide(self, table: Draft) -> None:
        character, ware = table.actor(self.character), chosen_from(wares(table), self.ware)
        pony(character)
        if price_of(ware) != self.price:
            raise Refusal(f"{ware.name} now costs {price_of(ware):,}.")
        sell(table, character, ware)
        table.note(f"{character.name} buys {ware.name} for {self.price:,} bit{'s' * (self.price != 1)}.")
