import pytest


@pytest.fixture(params=["retired", "split off"])
def leave(request, game):
    if request.param == "retired":
        return lambda pony: game.do("GM", "retire_character", character=pony)
    return lambda pony: game.do("GM", "split_party", characters=[pony])


@pytest.fixture
def losing(game, mossy, kite, goat):
    """Two against a goat, who has rolled 5."""
    game.do("GM", "start_scuffle", ours=[mossy, kite], theirs=[goat], dice=[5])
    game.roll(mossy, [2])
    game.roll(kite, [3])


def test_a_round_that_waited_for_a_leaver_goes_on_without_them(game, mossy, kite, goat, leave):
    game.do("GM", "start_scuffle", ours=[mossy, kite], theirs=[goat], dice=[5])

    leave(mossy)
    game.do("GM", "next_round", after=1, dice=[2])

    assert game.prompt.characters == (kite.id,)


@pytest.mark.usefixtures("losing")
def test_a_lost_round_still_hurts_whoever_stays(game, mossy, kite, leave):
    leave(mossy)
    game.answer("accept_result")

    assert (game.stamina(mossy), game.stamina(kite)) == (12, 5)


@pytest.mark.usefixtures("losing")
def test_a_loss_is_divided_among_those_who_stay(game, mossy, kite, leave):
    game.answer("accept_result")

    leave(mossy)
    game.answer("divide_loss", shares={kite: 5})

    assert game.stamina(kite) == 5


@pytest.mark.usefixtures("losing")
def test_a_loss_is_not_divided_by_a_winner_who_has_gone(game, goat):
    game.answer("accept_result")

    game.do("GM", "retire_character", character=goat)

    assert (game.asking, game.table.scene.state) == ([], None)


@pytest.mark.usefixtures("losing")
def test_a_leavers_pledge_goes_with_them(game, thimble, leave):
    game.chip_in(thimble)

    leave(thimble)

    assert game.prompt.question.purse(game.table).worth == 0


def test_the_scuffle_ends_when_a_side_has_left(game, mossy, goat, leave):
    game.do("GM", "start_scuffle", ours=[mossy], theirs=[goat], dice=[5])

    leave(mossy)

    assert (game.asking, game.table.scene.state) == ([], None)
