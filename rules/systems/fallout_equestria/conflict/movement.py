"""How far a token has gone this round, against the movement paid for. It is shown, and the GM judges it."""

from typing import NamedTuple

from rules.engine import Character, Draft, Movement, Reader, derived
from rules.maps import map_of
from rules.maps.grids import Point
from rules.maps.measuring import token_of
from rules.maps.trails import way_from

from ..character.vitals import CRAWL, Vitals
from .battlefield import is_in_plain_sight
from .state import Start, actions_left, fight_in, shift_stance, stance_of, whose_turn


class Progress(NamedTuple):
    way: tuple[Point, ...]
    feet: int
    paid: int


def start_of(table: Reader, character: int) -> Start | None:
    """Only a place that everyone sees, since players may read the stances of their characters."""
    map = map_of(table)
    token = token_of(table, map, character) if map and is_in_plain_sight(table, character) else None
    return Start(map=token.map, point=token.point) if token else None


def allow_movement(table: Draft, character: int, feet: int) -> None:
    """A token that was not in sight as the round began is measured from here."""
    stance = stance_of(table, character)
    shift_stance(table, character, paid=stance.paid + feet, start=stance.start or start_of(table, character))


@derived
def _setting_out(table: Reader, character: int) -> tuple[Start | None, int]:
    stance = stance_of(table, character)
    return stance.start, stance.paid


@derived
def owes_a_move(table: Reader, character: int) -> bool:
    """Whether the token has gone further than was paid for, with an action to spare after paying."""
    gone = progress_of(table, character) if (actions_left(table, character) or 0) > 1 else None
    return gone is not None and gone.feet > gone.paid


@derived
def paced(table: Reader) -> tuple[int, ...]:
    """Those with a start to measure from. An NPC counts only in its turn, or a mob's lines would fill the map."""
    fight, acting = fight_in(table), whose_turn(table)
    shown = (each.id for each in table.roster if not each.npc or each.id in acting)
    return tuple(id for id in shown if fight.stance(id).start) if fight else ()


@derived
def progress_of(table: Reader, character: int) -> Progress | None:
    """Along the way that the token took. None if there is no news."""
    map, (start, paid) = map_of(table), _setting_out(table, character)
    token = token_of(table, map, character) if map and start and start.map == map.id else None
    if not (map and start and token):
        return None
    way = way_from(table, token, start.point)
    feet = map.grid.feet_along(way)
    return Progress(tuple(way), feet, paid) if feet or paid else None


def movement_of(table: Reader, character: Character) -> Movement | None:
    """In a fight: what has been paid for this round or, before any has, what one Move would buy."""
    if character.sheet is None or not fight_in(table):
        return None
    gone = progress_of(table, character.id)
    pace = CRAWL if stance_of(table, character.id).prone else Vitals(table, character).move
    return Movement(gone.paid or pace, gone.feet) if gone else Movement(pace)
