"""Buying with bits, and the GM's editor for the shop."""

from rules.common.lists import look_up
from rules.common.refusing import refuse_if
from rules.common.tools import Properties, checked_properties, stack
from rules.engine import Character, Command, Draft, Line, Name, Reader, Refusal, Tool

from .almanac import Price, Ware, almanac, new_key, rewrite, with_listing
from .scuffles import why_not_at_leisure
from .sheet import BITS, pony
from .stamina import why_not_awake


def why_not_buy(table: Reader, character: int, ware: Ware) -> str | None:
    short = ware.price - table.track(character, BITS).current
    return (
        why_not_awake(table, character)
        or why_not_at_leisure(table, character)
        or (f"That takes {short:,} more bit{'s' * (short > 1)}." if short > 0 else None)
    )


def sell(table: Draft, character: Character, ware: Ware) -> None:
    refuse_if(why_not_buy(table, character.id, ware))
    table.move_track(character, BITS, -ware.price)
    goods = {field: value for field, value in ware if field not in ("key", "price")}
    stack(table, Tool(id=0, owner=character.id, **goods))


class Buy(Command):
    sender = "player"

    character: int
    ware: int
    price: Price  # as the buyer saw it

    def decide(self, table: Draft) -> None:
        character, ware = table.actor(self.character), look_up(almanac(table).wares, self.ware)
        pony(character)
        if ware.price != self.price:
            raise Refusal(f"{ware.name} now costs {ware.price:,}.")
        sell(table, character, ware)
        table.note(f"{character.name} buys {ware.name} for {ware.price:,} bit{'s' * (ware.price != 1)}.")


class SaveWare(Command):
    undoable = False

    key: int | None = None
    name: Name
    price: Price
    kind: str = "item"
    quantity: int = 1
    note: Line = ""
    properties: Properties

    def decide(self, table: Draft) -> None:
        wares = almanac(table).wares
        properties = checked_properties(table, self.kind, self.properties)
        key = look_up(wares, self.key).key if self.key else new_key(table)
        ware = Ware.model_validate(self.__dict__ | {"key": key, "properties": properties})
        rewrite(table, wares=with_listing(wares, ware))


class RemoveWare(Command):
    undoable = False

    key: int

    def decide(self, table: Draft) -> None:
        rewrite(table, wares=tuple(each for each in almanac(table).wares if each.key != self.key))
