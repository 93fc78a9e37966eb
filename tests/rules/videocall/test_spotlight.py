from datetime import timedelta

import pytest

from rules.engine import Refusal
from rules.videocall.spotlight import raised_hands, waits


def test_a_hand_keeps_its_place_when_raised_again(table):
    for seat in ("Star", "Juniper", "Star"):
        table.now += timedelta(seconds=1)
        table.do(seat, "raise_hand", up=True)

    assert [seat.name for seat in raised_hands(table.view("Juniper"))] == ["Star", "Juniper"]


def test_the_spotlight_lowers_a_hand_and_sends_its_player_to_the_back(table):
    table.do("Juniper", "raise_hand", up=True)

    table.do("GM", "give_spotlight", seat=table.seat("Juniper"))

    waiting = waits(table.table, {table.seat("Star").id: table.now - timedelta(minutes=5)})
    assert [(each.seat.name, each.raised) for each in waiting] == [
        ("Star Petal", False),
        ("Star", False),
        ("Juniper", False),
    ]


def test_the_spotlight_is_for_players(table):
    with pytest.raises(Refusal, match="for players"):
        table.do("GM", "give_spotlight", seat=table.seat("Onlooker"))
