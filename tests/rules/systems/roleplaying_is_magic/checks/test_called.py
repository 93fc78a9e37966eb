from fractions import Fraction

import pytest

from rules.engine import Refusal

from ..playing import card, parts


def test_the_gm_calls_on_several_and_each_rolls_their_own(game, wren, bramble):
    game.call(wren, bramble, basis=["mind"])

    check = card(game.answer(wren, "answer_check", claim={"attributes": ["heart"]}, dice=[12]))

    assert (parts(check), check.verdict) == ({"Mind": 3}, "success")
    assert (game.badges(wren), game.badges(bramble)) == ([], ["To roll"])


def test_nobody_rolls_a_friends_check(game, wren, bramble):
    with pytest.raises(Refusal, match="not yours"):
        game.do("Star", "answer_check", prompt=game.call(wren))


def test_another_difficulty_needs_its_number(game, wren):
    with pytest.raises(Refusal, match="Type the"):
        game.do("GM", "call_check", characters=[wren], difficulty={"step": "other"})


@pytest.mark.parametrize(("setting", "base"), [({}, 15), ({"number": 13}, 13), ({"number": 13, "step": 20}, 20)])
def test_a_call_with_no_step_pressed_takes_the_typed_number_or_the_usual_one(game, wren, setting, base):
    assert game.call(wren, difficulty=setting).question.difficulty.base == base


def test_an_open_difficulty_shows_exact_odds(game, wren):
    prompt = game.call(wren, difficulty={"step": "other", "number": 13})

    assert game.preview("Juniper", "answer_check", prompt=prompt).odds == Fraction(1, 2)


@pytest.mark.parametrize("difficulty", [{"step": 37, "hidden": True}, {"step": "impossible"}])
def test_a_hidden_difficulty_is_in_no_prompt_preview_or_card_of_a_players(game, wren, difficulty):
    prompt = game.call(wren, difficulty=difficulty)
    asked, odds = game.view("Juniper").prompts[0].question, game.preview("Juniper", "answer_check", prompt=prompt).odds
    entry = game.answer(wren, "answer_check", dice=[10])

    assert (asked.difficulty.base, odds, game.heard("Juniper", entry)[0].difficulty.base) == (None, None, None)
    assert game.heard("GM", entry)[0].difficulty.base >= 37


@pytest.mark.parametrize(("die", "verdict"), [(19, "failure"), (20, "critical_success")])
def test_only_a_natural_20_does_the_impossible(game, die, verdict):
    pony = game.pony(body=99)
    game.call(pony, step="impossible")

    assert card(game.answer(pony, "answer_check", dice=[die])).verdict == verdict


def test_a_stated_task_waits_for_the_ruling_and_keeps_its_intent(game, wren):
    intent = {"outcome": "Reach the cart", "secondary": "Draw the wolves off", "weakness": "overextending"}
    prompt = game.state(wren, intent=intent)
    with pytest.raises(Refusal, match="not yours"):
        game.do("Juniper", "answer_check", prompt=prompt)
    with pytest.raises(Refusal, match="yet to rule"):
        game.do("GM", "answer_check", prompt=prompt)

    game.do("GM", "allow_task", prompt=prompt, difficulty={"step": 10})
    check = card(game.answer(wren, "answer_check", dice=[8]))

    assert (check.intent.model_dump(), check.verdict) == (intent, "success")


def test_a_stated_task_must_say_what_it_is(game, wren):
    with pytest.raises(Refusal, match="Say what Wren does"):
        game.state(wren, doing="  ")


def test_the_gm_sees_the_odds_at_each_step_of_the_scale(game):
    pony = game.pony(body=8, talents=["Fast"])
    prompt = game.state(pony, claim={"attributes": ["body"], "talents": ["Fast"]})
    game.do("GM", "edit_settings", house_rules={"scale": "casual"})

    odds = game.preview("GM", "allow_task", prompt=prompt).odds

    assert (list(odds), odds[20]) == ([5, 10, 15, 20, 25, 30, 35, 40], Fraction(27, 40))


def test_after_the_ruling_only_willpower_is_the_players_to_change(game, wren):
    axe = game.tool(wren, "Axe")
    claimed = {"attributes": ["body"], "tools": [axe], "purpose": True}
    ruled = {"attributes": ["body"], "tools": [axe], "grades": {axe.id: "makeshift"}}
    game.do("GM", "allow_task", prompt=game.state(wren, claim=claimed), claim=ruled)

    check = card(game.answer(wren, "answer_check", claim=claimed | {"willpower": True}, dice=[10]))

    assert parts(check) == {"Willpower spent": 9, "Axe": 1, "Body": 2}


def test_an_allowed_task_does_without_an_item_that_a_friend_used_first(game, wren, bramble):
    flare = game.tool(None, "Flare", "item")
    game.do("GM", "allow_task", prompt=game.state(wren, claim={"attributes": ["body"], "tools": [flare]}))
    game.check(bramble, tools=[flare], dice=[10])

    assert parts(card(game.answer(wren, "answer_check", dice=[10]))) == {"Body": 2}


def test_a_waived_task_takes_the_action_and_no_willpower(game, wren):
    game.group_turn()
    prompt = game.state(wren, claim={"attributes": ["body"], "willpower": True})

    game.do("GM", "waive_check", prompt=prompt)

    assert (game.badges(wren), game.tracks(wren, "willpower")) == (["Acted"], 9)


@pytest.mark.parametrize(("seat", "command"), [("GM", "decline_request"), ("Juniper", "withdraw_request")])
def test_a_dropped_task_costs_nobody_their_action(game, wren, bramble, seat, command):
    game.group_turn()
    game.act(bramble, "assist", prompt=game.state(wren))

    game.do(seat, command, prompt=game.prompt)

    assert game.badges(wren) == game.badges(bramble) == ["To act"]


def test_a_task_that_waits_for_help_can_be_withdrawn(game, wren):
    game.group_turn()
    game.act(wren, "gather_friends", claim={"attributes": ["body"]})

    game.do("Juniper", "pass_check", prompt=game.table.prompts[-1])

    assert game.badges(wren) == ["To act"]


def test_one_task_at_a_time(game, wren):
    game.state(wren)

    with pytest.raises(Refusal, match="middle of a task"):
        game.check(wren, dice=[])


def test_a_loose_check_previews_its_odds_only_with_a_difficulty(game, wren):
    fields = {"character": wren, "claim": {"attributes": ["body"]}}

    assert game.preview("Juniper", "loose_check", **fields).odds is None
    assert game.preview("Juniper", "loose_check", **fields, against=13).odds == Fraction(1, 2)


@pytest.mark.parametrize("command", ["answer_check", "allow_task"])
def test_a_prompt_of_another_kind_has_no_preview(game, command):
    game.act(game.pony(energy=1), "propose_rest", track="energy", activity="A nap")

    with pytest.raises(Refusal, match="waiting for something else"):
        game.preview("GM", command, prompt=game.prompt)
