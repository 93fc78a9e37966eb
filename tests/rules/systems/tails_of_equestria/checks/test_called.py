from fractions import Fraction

import pytest

from ..playing import refused


@pytest.mark.parametrize(("face", "verdict"), [(1, "bad_luck"), (3, "failure"), (4, "success"), (8, "amazing")])
def test_a_d8_against_4(game, mossy, face, verdict):
    game.attempt(mossy, 4, [face])
    assert game.outcome == (face, verdict)


def test_a_talent_die_is_rolled_beside_the_trait_and_counts_as_used(game, kite):
    game.attempt(kite, 4, [2, 5], talents=["Fly", "fly"])
    assert (game.dice, game.outcome) == ([6, 8], (5, "success"))
    assert game.sheet(kite).talent("Fly").used


@pytest.mark.parametrize(
    ("difficulty", "dice", "outcome"),
    [
        (10, [8, 3], (8, "failure")),
        (10, [8, 10, 2], (10, "success")),
        (10, [8, 10, 12, 20], (20, "amazing")),
        (8, [8], (8, "success")),
    ],
)
def test_a_maximum_explodes_on_an_impossible_task(game, mossy, difficulty, dice, outcome):
    game.attempt(mossy, difficulty, dice)
    assert game.outcome == outcome


def test_a_1_on_the_bigger_die_is_no_bad_luck(game, kite):
    game.attempt(kite, 7, [6, 1])
    assert game.outcome == (6, "failure")


def test_dice_may_always_explode(game, kite):
    game.house_rule(explode="always")
    game.attempt(kite, 4, [6, 8, 1])
    assert game.outcome == (8, "amazing")


def test_below_a_d4_the_result_is_1(game, thimble):
    game.attempt(thimble, 2, [], shift=-1)
    assert game.outcome == (1, "bad_luck")


def test_a_trait_past_d20_keeps_the_highest(game, kite):
    game.change(kite, body=24)
    game.attempt(kite, 10, [9, 4])
    assert game.outcome == (9, "failure")


def test_a_kit_upgrades_the_roll(game, mossy, kite):
    kit = next(tool for tool in game.table.tools(mossy) if tool.kind == "kit")
    game.attempt(mossy, 4, [9], kit=kit)
    assert game.dice == [10]
    with refused("no such kit"):
        game.attempt(kite, 4, [], kit=kit)


@pytest.mark.parametrize(
    ("ware", "basis", "situation", "die"),
    [
        ("Light barding", "Fly", "", 6),
        ("Light barding", "body", "movement", 6),
        ("Metal barding", "body", "movement", 4),
        ("Metal barding", "body", "", 6),
        ("Helmet", "mind", "perception", 4),
        ("Helmet", "mind", "", 6),
        ("Helmet", "Fly", "", 8),
    ],
)
def test_armour_downgrades_what_it_hampers(game, kite, ware, basis, situation, die):
    game.change(kite, mind=6)
    game.buy(kite, ware)
    game.attempt(kite, 2, [3], basis, situation=situation)
    assert game.dice == [die]
    assert game.table.track(kite, "stamina").maximum == 12


@pytest.mark.parametrize(
    ("shift", "talents", "dice", "result"),
    [(1, [], [6, 6], 5), (-1, [], [6, 6], 2), (1, ["Fly"], [6, 8], 5), (-1, ["Fly"], [6, 8], 2)],
)
def test_advantage_rules_replace_upgrades(game, kite, shift, talents, dice, result):
    game.house_rule(advantage_rules=True)
    game.attempt(kite, 4, [2, 5], talents=talents, shift=shift)
    assert (game.dice, game.outcome[0]) == (dice, result)


def test_stout_heart_is_once_a_session(game, mossy):
    game.attempt(mossy, 2, [3, 4], talents=["Stout Heart"])
    with refused("spent for this session"):
        game.attempt(mossy, 2, [], talents=["Stout Heart"])
    game.do("GM", "new_session")
    assert game.sheet(mossy).talent("Stout Heart").uses_left == 1


@pytest.mark.parametrize(("dice", "left"), [([5, 5], 1), ([2, 5], 0)])
def test_pony_of_all_trades_is_spent_when_its_die_is_the_one_that_wins(game, mossy, dice, left):
    game.teach(mossy, "pony of all trades")
    game.attempt(mossy, 4, dice, "charm", ["Pony of All Trades"])
    assert game.sheet(mossy).talent("Pony of All Trades").uses_left == left


@pytest.mark.parametrize(
    ("basis", "talents", "words"),
    [("mind", ["Stout Heart"], "does not add"), ("Fly", [], "no talent"), ("Stout Heart", [], "on its own")],
)
def test_a_claim_must_fit_the_sheet(game, mossy, basis, talents, words):
    with refused(words):
        game.attempt(mossy, 4, [], basis, talents)


def test_untrained_weather_magic_is_a_d4_if_the_gm_agrees(game, thimble):
    call = {"characters": [thimble], "basis": "Cloud Wrangling"}
    with refused("untrained d4"):
        game.do("GM", "call_check", **call)
    game.do("GM", "call_check", **call, terms={"conditions": {"untrained": True}})
    game.roll(thimble, [4])
    assert game.dice == [4]


@pytest.mark.parametrize(("count", "difficulty"), [(1, 6), (3, 4)])
def test_each_helper_takes_1_off_the_difficulty(game, mossy, kite, thimble, goat, count, difficulty):
    helpers = [kite, thimble, goat][:count]
    game.do("GM", "call_check", characters=[mossy], terms={"difficulty": 7, "helpers": [*helpers, kite, mossy]})
    assert game.prompt.question.contest.difficulty == difficulty


def test_a_fainted_pony_neither_rolls_nor_helps(game, mossy, kite):
    game.set(kite, stamina=0)
    for call in ({"characters": [kite]}, {"characters": [mossy], "terms": {"helpers": [kite]}}):
        with refused("has fainted"):
            game.do("GM", "call_check", **call)


def test_in_a_group_test_the_best_counts_and_each_rolls_once(game, mossy, kite):
    game.do("GM", "call_check", characters=[mossy, kite, kite], together=True)
    game.roll(mossy, [1])
    with refused("not waiting for"):
        game.answer("answer_check", character=mossy)
    game.roll(kite, [5])
    assert (game.outcome, game.asking) == ((5, "success"), [])


def test_a_called_roll_comes_before_another(game, mossy, kite):
    game.do("GM", "call_check", characters=[mossy])
    with refused("finish first"):
        game.attempt(mossy, 4, [])
    with refused("not yours"):
        game.answer("answer_check", "Star", character=kite)


@pytest.mark.parametrize(("hidden", "chance"), [(False, Fraction(5, 8)), (True, None)])
def test_a_player_gets_odds_unless_the_difficulty_is_hidden(game, mossy, hidden, chance):
    call = {"characters": [mossy], "terms": {"hidden": hidden}}
    assert game.preview("GM", "call_check", **call)[0].chance == Fraction(5, 8)
    game.do("GM", "call_check", **call)
    assert game.preview("Juniper", "answer_check", prompt=game.prompt, character=mossy)[0].chance == chance


def test_the_gm_sees_a_lone_rollers_odds_at_each_usual_difficulty_less_helpers(game, mossy, kite):
    (forecast,) = game.preview("GM", "call_check", characters=[mossy], terms={"helpers": [kite]})
    assert forecast.usual == (*(Fraction(faces, 8) for faces in (7, 7, 6, 5, 4, 3)), Fraction(1, 8) * Fraction(2, 10))


def test_an_attempt_with_no_difficulty_asks_the_gm_once(game, kite):
    assert game.preview("Star", "attempt", character=kite)[0].chance is None
    game.attempt(kite, None, [])
    game.attempt(kite, None, [], "Fly")
    assert [each.question.basis for each in game.view("Juniper").prompts] == ["Fly"]
    assert game.preview("GM", "set_difficulty", prompt=game.prompt, terms={"difficulty": 5})[0].chance == Fraction(1, 2)
    game.answer("set_difficulty", terms={"difficulty": 5}, dice=[6])
    assert game.outcome == (6, "success")


@pytest.mark.parametrize(
    ("theirs", "ours", "verdict"),
    [(3, 4, "success"), (3, 6, "amazing"), (5, 4, "failure"), (1, 1, "tie"), (2, 1, "bad_luck")],
)
def test_the_higher_roll_wins_a_challenge(game, mossy, goat, theirs, ours, verdict):
    game.do("GM", "call_challenge", ours=[mossy], theirs=[goat], dice=[theirs])
    game.roll(mossy, [ours])
    assert game.outcome == (ours, verdict)


def test_in_a_challenge_dice_explode_against_the_other_result(game, thimble, goat):
    game.do("GM", "call_challenge", ours=[thimble], theirs=[goat], dice=[5])
    assert game.preview("Star Petal", "answer_check", prompt=game.prompt, character=thimble)[0].chance == Fraction(
        1, 24
    )
    game.roll(thimble, [4, 6, 2])
    assert game.outcome == (6, "success")


@pytest.mark.parametrize(("again", "dice", "outcome"), [(True, [5, 4], (5, "success")), (False, [], (3, "tie"))])
def test_the_gm_settles_a_tie(game, mossy, goat, again, dice, outcome):
    game.do("GM", "call_challenge", ours=[mossy], theirs=[goat], no_tokens=True, dice=[3])
    game.roll(mossy, [3])
    game.answer("break_tie", again=again, dice=dice)
    assert (game.outcome, game.asking) == (outcome, [])


def test_players_see_an_npcs_result_but_not_its_dice(game, mossy, goat):
    game.do("GM", "call_challenge", ours=[mossy], theirs=[goat], dice=[3])
    entry = game.roll(mossy, [5])
    npc = game.heard("Star", entry)[0].contest.entrants[1]
    assert (npc.pool, npc.throw.faces, npc.throw.result) == (None, (), 3)


def test_a_challenge_needs_two_visible_sides(game, mossy):
    with refused("each side"):
        game.do("GM", "call_challenge", ours=[mossy])
    with refused("both sides"):
        game.do("GM", "call_challenge", ours=[mossy], theirs=[mossy])
    with refused("Reveal Bramble hound"):
        game.do("GM", "call_challenge", ours=[mossy], theirs=[game.character("Bramble hound")], by_hand=True)


def test_a_roll_is_called_off_when_somebody_in_it_leaves(game, mossy, goat):
    game.do("GM", "call_challenge", ours=[mossy], theirs=[goat], by_hand=True)
    game.do("GM", "retire_character", character=goat)
    assert game.asking == []
