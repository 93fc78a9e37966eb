import pytest

from rules.engine import Refusal, systems
from rules.table.founding import SetUpSample
from tests.rules.sandbox import Sandbox


@pytest.fixture
def unplayed(table, pony):
    table.do("GM", "assign_character", character=pony)
    return pony


def test_asking_hands_nothing_over_and_is_not_shown_to_others(table, unplayed):
    table.do("Star", "ask_to_play", character=unplayed)

    assert not table.view("Star").controls(unplayed.id)
    assert [len(table.view(name).prompts) for name in ("GM", "Star", "Juniper")] == [1, 1, 0]


def test_handing_a_character_over_closes_every_request_for_them(table, unplayed):
    for name in ("Star", "Juniper"):
        table.do(name, "ask_to_play", character=unplayed)

    table.do("GM", "assign_character", character=unplayed, player=table.seat("Star"))

    assert not table.view("GM").prompts


def test_a_seat_has_one_request_at_a_time(table, unplayed):
    for _ in range(2):
        table.do("Star", "ask_to_play", character=unplayed)

    assert len(table.view("GM").prompts) == 1


def test_only_the_asker_hears_of_a_refusal(table, unplayed):
    table.do("Star", "ask_to_play", character=unplayed)

    entry = table.do("GM", "decline_request", prompt=table.prompt)

    assert "declines Star’s request to play Wren" in str(table.heard("Star", entry))
    assert table.heard("Juniper", entry) == []


def test_a_friends_character_cannot_be_asked_for(table, pony):
    with pytest.raises(Refusal, match="Somebody already plays Wren"):
        table.do("Star", "ask_to_play", character=pony)


@pytest.mark.parametrize("game", systems())
def test_a_sample_for_a_real_group_adds_characters_and_no_seats(game):
    table = Sandbox(game)
    seats = table.view("GM").seats

    table.run(None, SetUpSample(seated=False))

    assert table.view("GM").seats == seats
    assert [each.seat for each in table.view("GM").party] == [None] * 3


def test_a_request_goes_with_its_character(table, unplayed):
    table.do("Star", "ask_to_play", character=unplayed)

    table.do("GM", "retire_character", character=unplayed)

    assert not table.view("GM").prompts
