import pytest

from rules.engine import Refusal


def test_a_round_runs_through_its_phases_and_takes_six_seconds(game, wren):
    began = game.table.scene.time
    game.do("GM", "start_action")
    game.threaten(wren, harm="none")
    game.next()
    phases = [game.round.phase]
    game.answer(wren, "accept_harm")
    for _ in range(3):
        game.next()
        phases.append(game.round.phase)

    assert phases == ["reactions", "group", "consequences", "gm"]
    assert (game.round.round, game.table.scene.time - began) == (2, 6)


def test_with_no_reactions_granted_the_group_follows_the_gm(game, wren):
    game.do("GM", "start_action")
    game.next()

    assert (game.round.phase, game.badges(wren)) == ("group", ["To act"])


@pytest.mark.parametrize("command", ["loose_check", "state_task", "gather_friends"])
@pytest.mark.parametrize(("steps", "reason"), [(0, "GM’s turn"), (2, "consequences")])
def test_acting_out_of_turn_is_refused_with_the_reason(game, wren, command, steps, reason):
    game.do("GM", "start_action")
    for _ in range(steps):
        game.next()

    with pytest.raises(Refusal, match=reason):
        game.act(wren, command, doing="Run", claim={"attributes": ["body"]})


def test_the_group_acts_in_any_order_once_a_round(game, wren, bramble):
    game.group_turn()
    game.check(bramble, dice=[10])
    assert game.table.system.page.yet_to_act(game.view("Onlooker")) == ["Wren"]
    with pytest.raises(Refusal, match="already acted"):
        game.check(bramble, dice=[])

    game.group_turn()

    assert game.badges(bramble) == ["To act"]


def test_a_task_begun_before_the_action_waits_for_its_turn(game, wren):
    game.do("GM", "allow_task", prompt=game.state(wren))
    game.do("GM", "start_action")

    for command in ("answer_check", "waive_check"):
        with pytest.raises(Refusal, match="GM’s turn"):
            game.do("GM", command, prompt=game.prompt)


def test_a_called_check_is_the_action_unless_it_is_free(game, wren):
    game.group_turn()
    game.call(wren, free=True)
    game.answer(wren, "answer_check", dice=[10])
    game.call(wren)
    game.answer(wren, "answer_check", dice=[10])

    with pytest.raises(Refusal, match=r"already acted.*Takes no action"):
        game.call(wren)


def test_passing_gives_up_the_action(game, wren):
    game.group_turn()
    game.act(wren, "pass_turn")

    with pytest.raises(Refusal, match="already acted"):
        game.act(wren, "pass_turn")


def test_an_npc_acts_whenever_the_gm_says(game, wren):
    guard = game.npc("Guard")
    game.do("GM", "start_action")

    assert [game.act(guard, "loose_check", dice=[10]).faces for _ in range(2)] == [(10,), (10,)]
    assert game.badges(guard) == []


def test_the_turn_does_not_end_in_the_middle_of_a_task(game, wren):
    game.group_turn()
    game.state(wren)

    with pytest.raises(Refusal, match="waiting on Wren"):
        game.next()


@pytest.mark.parametrize(
    ("command", "fields"), [("next_phase", {"leaving": "reactions"}), ("end_action", {"won": True})]
)
def test_harm_is_settled_before_play_moves_on(game, wren, command, fields):
    game.do("GM", "start_action")
    game.threaten(wren)
    game.next()

    with pytest.raises(Refusal, match="waiting on Wren"):
        game.do("GM", command, **fields)


def test_two_taps_on_next_do_not_skip_a_turn(game, wren):
    game.group_turn()

    with pytest.raises(Refusal, match="already moved on"):
        game.do("GM", "next_phase", leaving="gm")


def test_each_mode_refuses_the_others_commands(game):
    with pytest.raises(Refusal, match="belongs to Cinematic Mode"):
        game.do("GM", "next_phase", leaving="gm")
    game.do("GM", "start_action")
    with pytest.raises(Refusal, match="already started"):
        game.do("GM", "start_action")


def test_factions_alternate_with_the_aggressors_first(game, wren, bramble):
    game.group_turn()
    game.do("GM", "set_factions", aggressors=[bramble])
    with pytest.raises(Refusal, match="other faction"):
        game.check(wren, dice=[])

    game.next()

    assert (game.badges(wren), game.badges(bramble)) == (["To act"], [])


def test_a_defender_who_changes_sides_before_acting_keeps_their_action(game, wren, bramble):
    game.group_turn()
    game.do("GM", "set_factions", aggressors=[bramble])
    game.next()

    game.do("GM", "set_factions", aggressors=[wren])

    assert game.badges(wren) == ["To act"]


def test_factions_can_reunite_but_not_all_be_one_side(game, wren, bramble):
    game.group_turn()
    with pytest.raises(Refusal, match="Leave somebody"):
        game.do("GM", "set_factions", aggressors=[wren, bramble])
    game.do("GM", "set_factions", aggressors=[bramble])
    game.next()

    game.do("GM", "set_factions")

    assert game.badges(wren) == game.badges(bramble) == ["To act"]


@pytest.mark.parametrize(("won", "points"), [(True, (1, 1, 3)), (False, (0, 0, 3))])
def test_only_a_win_raises_empty_attributes_to_one(game, won, points):
    pony = game.pony(energy=0, courage=0, fortitude=3)
    game.do("GM", "start_action")

    game.do("GM", "end_action", won=won)

    assert (game.tracks(pony, "energy", "courage", "fortitude"), game.round) == (points, None)


def test_embodying_an_element_restores_one_willpower(game):
    true, other = game.pony("True", willpower=4), game.pony("Other", willpower=4)
    game.do("GM", "start_action")

    game.do("GM", "end_action", won=False, embodied=[true])

    assert (game.tracks(true, "willpower"), game.tracks(other, "willpower")) == (5, 4)


def test_the_action_must_end_before_the_next_scene(game):
    game.do("GM", "add_scene", title="Later")
    game.do("GM", "start_action")

    with pytest.raises(Refusal, match="End the action first"):
        game.do("GM", "go_live", scene=game.table.scenes("prepared")[0])
