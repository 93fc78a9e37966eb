"""Buying with bits, and the GM's editor for the shop."""

from rules.common.tools import Properties
from rules.engine import Character, Command, Draft, Line, Name, Reader, Refusal, Tool

from .almanac import Price, Ware, almanac, look_up, new_key, rewrite, with_listing
from .gear import TOOL_KINDS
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
    if reason := why_not_buy(table, character.id, ware):
        raise Refusal(reason)
    table.move_track(character, BITS, -ware.price)
    same = (ware.name, ware.kind, ware.properties)
    owned = next((each for each in table.tools(character) if (each.name, each.kind, each.properties) == same), None)
    if owned:
        table.update(owned, quantity=owned.quantity + ware.quantity)
    else:
        table.add(
            Tool,
            owner=character.id,
            name=ware.name,
            kind=ware.kind,
            quantity=ware.quantity,
            note=ware.note,
            properties=ware.properties,
        )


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
        if self.kind not in TOOL_KINDS:
            raise Refusal("Choose the ware’s type.")
        shape = TOOL_KINDS[self.kind].properties
        key = look_up(wares, self.key).key if self.key else new_key(table)
        ware = Ware.model_validate(
            self.__dict__ | {"key": key, "properties": shape and shape.model_validate(self.properties)}
        )
        rewrite(table, wares=with_listing(wares, ware))


class RemoveWare(Command):
    undoable = False

    key: int

    def decide(self, table: Draft) -> None:
        rewrite(table, wares=tuple(each for each in almanac(table).wares if each.key != self.key))
