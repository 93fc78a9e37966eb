"""The smallest game that can be installed beside Paddock."""

import sys

from rules.common.characters import NewCharacter, add_character
from rules.engine import Command, Event, Sheet, System, Who


class Gambler(Sheet):
    pass


class AddGambler(NewCharacter):
    def decide(self, table):
        self.create(table, Gambler())


class Tossed(Event):
    who: Who
    heads: bool


class Toss(Command):
    sender = "player"

    character: int

    def decide(self, table):
        table.tell(Tossed(who=table.actor(self.character).who, heads=table.dice(2) == 1))


class CoinToss(System):
    name = "Coin Toss"
    blurb = "Heads or tails."
    sample_name = "Call it"
    page = sys.modules[__name__]

    def sample(self, table, players):
        for seat in players:
            add_character(table, seat.name, Gambler(), seat=seat)


system = CoinToss()
