"""Raised hands, and who has gone longest without a turn."""

from collections.abc import Mapping
from datetime import datetime
from typing import Annotated, NamedTuple, Self

from rules.engine import Command, Draft, Entity, Reader, References, Refusal, Seat, View


class Hand(Entity):
    seat: Annotated[int, References("seat")]
    raised: datetime | None = None
    spotlit: datetime | None = None

    def seen_by(self, view: View) -> Self:
        return self if view.is_gm else self.only("seat", "raised")


def hands(table: Reader) -> dict[int, Hand]:
    return {hand.seat: hand for hand in table.children(Hand, None)}


def raised_hands(table: Reader) -> list[Seat]:
    """First up, first."""
    up = {seat: hand.raised for seat, hand in hands(table).items() if hand.raised}
    return sorted((seat for seat in table.players if seat.id in up), key=lambda seat: up[seat.id])


class Wait(NamedTuple):
    seat: Seat
    raised: bool
    since: datetime | None


def waits(table: Reader, last_heard: Mapping[int, datetime]) -> list[Wait]:
    """The players, longest without a post, an action or the spotlight first."""
    by_seat, rows = hands(table), []
    for seat in table.players:
        hand = by_seat.get(seat.id) or Hand(id=0, seat=seat.id)
        rows.append(
            Wait(seat, bool(hand.raised), max(filter(None, (hand.spotlit, last_heard.get(seat.id))), default=None))
        )
    return sorted(rows, key=lambda wait: wait.since.timestamp() if wait.since else 0)


def _hand(table: Draft, seat: Seat) -> Hand:
    if seat not in table.players:
        raise Refusal("Hands and the spotlight are for players.")
    return hands(table).get(seat.id) or table.add(Hand, seat=seat.id)


class RaiseHand(Command):
    sender = "player"
    undoable = False

    up: bool

    def decide(self, table: Draft) -> None:
        hand = _hand(table, table.seat)
        table.update(hand, raised=(hand.raised or table.now) if self.up else None)


class GiveSpotlight(Command):
    undoable = False

    seat: int

    def decide(self, table: Draft) -> None:
        seat = table.find(Seat, self.seat)
        table.update(_hand(table, seat), raised=None, spotlit=table.now)
        table.note(f"The spotlight is on {seat.name}.")
