import pytest

from rules.engine import Refusal
from rules.systems.roleplaying_is_magic.harm.sidelining import GroupDefeated


@pytest.mark.parametrize("track", ["energy", "courage", "fortitude", "willpower"])
def test_any_empty_attribute_sidelines(game, track):
    pony = game.pony(**{track: 0})

    with pytest.raises(Refusal, match="sidelined"):
        game.check(pony, dice=[])
    with pytest.raises(Refusal, match="sidelined"):
        game.call(pony)


def test_the_rounds_action_is_lost_even_if_the_points_come_back(game, wren, bramble):
    game.group_turn()
    game.set(wren, energy=0)
    game.act(bramble, "restore_faith", friend=wren)

    with pytest.raises(Refusal, match="Falling cost"):
        game.check(wren, dice=[])


def test_an_open_task_lapses(game, wren):
    game.state(wren)

    game.set(wren, courage=0)

    assert game.table.prompts == []


def test_the_group_is_defeated_only_when_no_second_wind_is_left(game):
    pony = game.pony(energy=0)
    game.group_turn()
    assert not game.round.defeated
    game.act(pony, "second_wind", reason="Not yet")

    entry = game.do("GM", "adjust_track", character=pony, track="energy", by=-9)

    assert game.round.defeated
    assert GroupDefeated() in game.heard("Onlooker", entry)


def test_a_retconned_second_wind_can_be_taken_again_that_round(game):
    pony = game.pony(energy=0)
    game.group_turn()
    before = game.round

    game.do("GM", "retcon", entry=game.act(pony, "second_wind", reason="Not yet"))

    assert (game.round, game.badges(pony)) == (before, ["Sidelined", "To act"])
