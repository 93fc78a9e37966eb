"""The turn strip and the dock, which every game feeds through `System.turns`."""

from itertools import groupby
from typing import NamedTuple

from rules.engine import Member, Reader, Turn, View, derived

from .mobs import in_mobs, mob_key, mob_label


class Slot(NamedTuple):
    """One face on the strip. Members of a mob who follow one another share it."""

    turn: Turn  # the first member's
    label: str
    size: int
    hidden: bool


@derived
def _turns(table: Reader) -> tuple[tuple[Turn, Member], ...]:
    here = {member.id: member for member in table.roster}
    return tuple((turn, here[turn.character]) for turn in table.system.turns(table) if turn.character in here)


def slots(table: Reader) -> list[Slot]:
    runs = groupby(_turns(table), lambda each: (mob_key(each[1]), each[0].state, each[1].hidden))
    return [_slot(list(run)) for _, run in runs]


def _slot(run: list[tuple[Turn, Member]]) -> Slot:
    turn, first = run[0]
    return Slot(turn, mob_label([member for _, member in run]), len(run), first.hidden)


@derived
def acting(table: Reader) -> tuple[Member, ...]:
    """Those whose turn it is."""
    return tuple(member for turn, member in _turns(table) if turn.state == "acting")


@derived
def acting_with(table: Reader, character: int) -> tuple[Member, ...]:
    """The character and those of its mob who share its turn. Empty when it is not its turn."""
    return next((tuple(mob) for mob in in_mobs(acting(table)) if any(each.id == character for each in mob)), ())


@derived
def docked(view: View) -> tuple[int, ...]:
    """Whose controls a seat's dock holds: a player's own characters, or the first of each mob that the GM must play."""
    if not view.is_gm:
        return tuple(member.id for member in view.my_roster)
    return tuple(mob[0].id for mob in in_mobs(each for each in acting(view) if each.seat is None))
