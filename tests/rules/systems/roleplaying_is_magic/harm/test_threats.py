import pytest

from rules.engine import Refusal

from ..playing import card, parts

BODY = {"attributes": ["body"]}


@pytest.mark.parametrize(
    ("harm", "points"), [("fatigue", (3, 7, 6)), ("intimidation", (5, 5, 6)), ("injury", (5, 7, 4))]
)
def test_each_kind_of_harm_drains_its_own_attribute(game, wren, harm, points):
    game.threaten(wren, harm=harm, direct=True)

    game.answer(wren, "resist", dice=[2])

    assert game.tracks(wren, "energy", "courage", "fortitude") == points


def test_resistance_adds_the_threatened_attribute_as_it_stands(game):
    pony = game.pony(fortitude=4)
    game.threaten(pony, direct=True)

    assert parts(card(game.answer(pony, "resist", claim={"attributes": ["heart"]}, dice=[10]))) == {"Fortitude": 4}


@pytest.mark.parametrize(("die", "weak", "left"), [(9, False, 5), (9, True, 6), (8, True, 2), (20, False, 5)])
def test_success_loses_one_and_failure_what_the_gm_set(game, wren, die, weak, left):
    game.threaten(wren, direct=True, loss=4, weak=weak)

    game.answer(wren, "resist", dice=[die])

    assert game.tracks(wren, "fortitude") == left


def test_harm_stops_at_zero_and_sidelines(game, wren):
    game.threaten(wren, direct=True, loss=50)

    check = card(game.answer(wren, "resist", dice=[2]))

    assert (check.loss.points, check.sidelined, game.tracks(wren, "fortitude")) == (6, True, 0)


def test_a_successful_defence_avoids_the_harm(game, wren):
    game.threaten(wren)

    game.answer(wren, "react", claim=BODY, dice=[13])

    assert (game.table.prompts, game.tracks(wren, "fortitude")) == ([], 6)


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("react", {"claim": BODY, "dice": [12]}),
        ("react", {"claim": BODY, "dice": [19], "strike_back": True}),
        ("accept_harm", {}),
    ],
)
def test_failing_striking_back_and_accepting_all_lead_to_resistance(game, wren, command, fields):
    game.threaten(wren, resistance=25)

    game.answer(wren, command, **fields)

    assert (game.badges(wren), game.prompt.question.difficulty.target) == (["To resist"], 25)


def test_a_reaction_with_no_harm_ends_with_its_roll(game, wren):
    game.threaten(wren, harm="none")

    assert card(game.answer(wren, "react", claim=BODY, dice=[2])).verdict == "failure"
    assert game.table.prompts == []


def test_reactions_wait_for_the_gms_turn_to_end_and_cost_no_action(game, wren):
    game.do("GM", "start_action")
    game.threaten(wren)
    with pytest.raises(Refusal, match="when the GM’s turn ends"):
        game.answer(wren, "react", claim=BODY)

    game.next()
    game.answer(wren, "react", claim=BODY, dice=[19])
    game.next()

    assert game.badges(wren) == ["To act"]


def test_a_shield_takes_the_friends_harm_as_well_as_their_own(game, wren, bramble):
    game.threaten(wren, bramble)

    game.answer(bramble, "shield", friends_prompt=game.prompt_for(wren))
    for _ in range(2):
        game.answer(bramble, "resist", dice=[2])

    assert (game.tracks(wren, "fortitude"), game.tracks(bramble, "fortitude"), game.table.prompts) == (6, 2, [])


def test_a_shield_needs_a_friend_who_faces_harm(game, wren, bramble):
    game.threaten(wren, bramble, harm="none")

    with pytest.raises(Refusal, match="not harm that Bramble can take"):
        game.answer(bramble, "shield", friends_prompt=game.prompt_for(wren))


def test_the_sidelined_get_no_reaction_but_still_resist(game):
    pony = game.pony(willpower=0)
    game.threaten(pony)

    assert game.badges(pony) == ["Sidelined", "To resist"]
    with pytest.raises(Refusal, match="no Willpower left"):
        game.answer(pony, "resist", claim={"willpower": True})
    with pytest.raises(Refusal, match="cannot react"):
        game.threaten(pony, harm="none")


def test_a_threat_must_be_something(game, wren):
    with pytest.raises(Refusal, match="Choose the kind of harm"):
        game.threaten(wren, harm="none", direct=True)


def test_an_npc_needs_stats_to_be_harmed(game):
    with pytest.raises(Refusal, match="no stats"):
        game.threaten(game.npc())


def test_a_hidden_threat_hides_all_its_numbers(game, wren):
    game.threaten(wren, difficulty={"step": 33, "hidden": True}, resistance=44, loss=5, weak=True)

    seen = game.view("Juniper").prompts[0].question

    assert (seen.difficulty.base, seen.harm.difficulty.base, seen.harm.loss, seen.harm.weak) == (
        None,
        None,
        None,
        False,
    )


def test_a_hidden_npc_caught_in_a_threat_goes_unnamed(game, wren):
    entry = game.threaten(wren, game.npc(hidden=True, mind=1, body=1, heart=1))

    assert game.heard("Juniper", entry)[0].who == (wren.who,)
    assert len(game.view("Juniper").prompts) == 1
