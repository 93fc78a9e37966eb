import pytest

import vtt.table.seating  # noqa: F401
from tests.rules.sandbox import Sandbox


@pytest.fixture
def table():
    return Sandbox("roleplaying_is_magic", sample=True)


def test_a_removed_seats_retired_character_returns_as_the_gms(table):
    (pony,) = table.view("Juniper").mine
    table.do("Juniper", "retire_character", character=pony)
    table.do("GM", "remove_seat", seat=table.seat("Juniper"))

    table.do("GM", "retire_character", character=pony, retired=False)

    assert table.table.character(pony).seat is None


def test_a_co_gm_made_a_player_again_sits_with_their_character(table):
    (pony,) = table.view("Juniper").mine
    table.do("GM", "set_role", seat=table.seat("Juniper"), role="gm")
    table.do("GM", "split_party", characters=[pony])

    table.do("GM", "set_role", seat=table.seat("Juniper"), role="player")

    assert [each.id for each in table.view("Juniper").mine] == [pony.id]


def test_a_request_to_play_goes_with_its_seat(table):
    (pony,) = table.view("Juniper").mine
    table.do("GM", "assign_character", character=pony)
    table.do("Star", "ask_to_play", character=pony)

    table.do("GM", "remove_seat", seat=table.seat("Star"))

    assert not table.view("GM").prompts
