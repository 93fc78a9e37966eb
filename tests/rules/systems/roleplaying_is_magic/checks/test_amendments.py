import pytest

from rules.engine import Refusal


def rolled(game, pony, die):
    game.call(pony, hidden=True)
    return game.answer(pony, "answer_check", dice=[die])


def resisted(game, pony, die):
    game.threaten(pony, direct=True)
    return game.answer(pony, "resist", dice=[die])


def test_the_gm_turns_a_failure_into_a_partial_success_on_every_card(game, wren):
    entry = rolled(game, wren, 12)

    game.do("GM", "grant_partial_success", entry=entry)

    assert [game.heard(seat, entry)[0].verdict for seat in ("GM", "Star")] == ["partial_success"] * 2
    assert game.heard("Star", entry)[0].difficulty.base is None


@pytest.mark.parametrize("die", [1, 13])
def test_neither_a_success_nor_a_critical_failure_can_be_partial(game, wren, die):
    with pytest.raises(Refusal, match="Only a task that failed"):
        game.do("GM", "grant_partial_success", entry=rolled(game, wren, die))


def test_a_retconned_roll_cannot_be_amended(game, wren):
    entry = rolled(game, wren, 12)
    game.do("GM", "retcon", entry=entry)

    with pytest.raises(Refusal, match="still stands"):
        game.do("GM", "grant_partial_success", entry=entry)


def test_only_a_check_can_be_amended(game):
    with pytest.raises(Refusal, match="not a check"):
        game.do("GM", "waive_loss", entry=game.do("GM", "start_action"))


def test_the_one_point_is_waived_once(game, wren):
    entry = resisted(game, wren, 15)

    game.do("GM", "waive_loss", entry=entry)

    assert game.tracks(wren, "fortitude") == 6
    with pytest.raises(Refusal, match="Only the one point"):
        game.do("GM", "waive_loss", entry=entry)


def test_a_failed_resistance_cannot_be_waived(game, wren):
    with pytest.raises(Refusal, match="Only the one point"):
        game.do("GM", "waive_loss", entry=resisted(game, wren, 2))


def test_waiving_the_last_point_gives_back_the_action(game):
    pony = game.pony(fortitude=1)
    game.group_turn()
    entry = resisted(game, pony, 19)

    game.do("GM", "waive_loss", entry=entry)

    assert (game.badges(pony), game.heard("GM", entry)[0].sidelined) == (["To act"], False)


def test_a_point_is_not_waived_on_top_of_restored_faith(game, wren):
    pony = game.pony(fortitude=1)
    game.group_turn()
    entry = resisted(game, pony, 19)
    faith = game.act(wren, "restore_faith", friend=pony)

    assert not game.heard("GM", game.log.entry(entry.id))[0].may_be_waived
    with pytest.raises(Refusal, match="has recovered"):
        game.do("GM", "waive_loss", entry=entry)

    game.do("GM", "retcon", entry=faith)
    game.do("GM", "waive_loss", entry=entry)
    assert game.tracks(pony, "fortitude") == 1


@pytest.mark.parametrize("recovery", ["grant_rest", "end_episode"])
def test_any_recovery_ends_the_offer_to_waive(game, wren, recovery):
    entry = resisted(game, wren, 15)

    game.do("GM", recovery, **{"characters": [wren], "tracks": ["fortitude"]} if recovery == "grant_rest" else {})

    with pytest.raises(Refusal, match="has recovered"):
        game.do("GM", "waive_loss", entry=entry)


def test_two_points_are_waived_one_after_the_other(game, wren):
    for entry in [resisted(game, wren, 19), resisted(game, wren, 19)]:
        game.do("GM", "waive_loss", entry=entry)

    assert game.tracks(wren, "fortitude") == 6


def test_a_point_lost_long_ago_is_not_waived(game, wren):
    entry = resisted(game, wren, 15)
    for _ in range(25):
        game.do("GM", "start_session")
        game.do("GM", "end_session")

    with pytest.raises(Refusal, match="too far back"):
        game.do("GM", "waive_loss", entry=entry)
