import pytest


@pytest.fixture(params=["retired", "split off"])
def leave(request, game):
    if request.param == "retired":
        return lambda pony: game.act(pony, "retire_character")
    return lambda pony: game.do("GM", "split_party", characters=[pony])


def test_a_leavers_requests_are_withdrawn(game, bramble, leave):
    pony = game.pony("Pip", energy=1)
    game.act(pony, "propose_rest", track="energy", activity="A nap")
    game.state(pony)
    friends = game.state(bramble)

    leave(pony)

    assert game.table.prompts == [friends]


def test_the_round_does_not_wait_for_a_leavers_task(game, wren, bramble, leave):
    game.group_turn()
    game.state(wren)

    leave(wren)
    game.next()

    assert game.round.phase == "consequences"


def test_a_task_against_a_leaver_is_dropped_and_the_action_kept(game, wren, bramble, leave):
    game.group_turn()
    game.state(wren, opponent=bramble)

    leave(bramble)

    assert (game.table.prompts, game.badges(wren)) == ([], ["To act"])


def test_a_helper_who_leaves_adds_nothing(game, wren, bramble, leave):
    game.act(bramble, "assist", prompt=game.call(wren))

    leave(bramble)

    assert game.preview("Juniper", "answer_check", prompt=game.prompt).bonus == 2


@pytest.mark.parametrize("aggressor_leaves", [True, False])
def test_a_faction_with_nobody_left_takes_no_turn(game, wren, bramble, leave, aggressor_leaves):
    game.group_turn()
    game.do("GM", "set_factions", aggressors=[wren])

    leave(wren if aggressor_leaves else bramble)

    assert (game.round.aggressors, game.round.phase) == ((), "group")


def test_the_group_is_defeated_when_the_last_one_standing_leaves(game, wren, bramble, leave):
    game.set(wren, energy=0)
    game.group_turn()
    game.act(wren, "second_wind", reason="Friends")
    game.set(wren, energy=0)

    leave(bramble)

    assert game.round.defeated
