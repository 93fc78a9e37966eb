from fractions import Fraction

import pytest

from rules.engine import Refusal

from ..playing import card, parts

KNACK = {"abilities": ["Knack"]}


def used(game, pony):
    return game.sheet(pony).abilities[0].used


@pytest.mark.parametrize(("effects", "bonus"), [({"bonus": 3}, 3), ({"bonus_attribute": "heart"}, 4)])
def test_a_bonus_counts_only_when_ticked(game, wren, effects, bonus):
    game.ability(wren, **effects)

    assert (game.check(wren, dice=[9]).total, game.check(wren, abilities=["Knack"] * 2, dice=[9]).total) == (
        11,
        11 + bonus,
    )


@pytest.mark.parametrize("per", ["scene", "session", "episode"])
def test_uses_run_out_and_are_renewed_in_their_own_time(game, wren, per):
    game.ability(wren, bonus=1, uses=1, per=per)
    game.check(wren, **KNACK, dice=[9])
    with pytest.raises(Refusal, match="does not have"):
        game.check(wren, **KNACK, dice=[])

    game.new_scene()
    assert used(game, wren) == (per != "scene")
    game.do("GM", "start_session")
    assert used(game, wren) == (per == "episode")
    game.do("GM", "end_episode")
    assert used(game, wren) == 0


def test_an_ability_rivals_tools_of_its_type_and_is_never_consumed(game, wren):
    game.ability(wren, tool_type="item", tool_grade="superior")
    cake = game.tool(wren, "Cake", "item")

    assert parts(game.check(wren, **KNACK, tools=[cake], dice=[9])) == {"Knack": 4, "Body": 2}
    assert game.left(cake) == 1


@pytest.mark.parametrize(("grade", "bonus"), [("useless", 1), ("makeshift", 2), ("appropriate", 4), ("superior", 4)])
def test_raising_every_tool(game, wren, grade, bonus):
    game.ability(wren, raises_tools=True)

    assert parts(game.check(wren, tools=[game.tool(wren, "Axe", grade=grade)], dice=[9]))["Axe"] == bonus


def test_a_voided_attribute_counts_as_nothing_in_a_split(game, wren):
    game.ability(wren, flaw=True, voids="heart")

    assert game.check(wren, "mind", "heart", **KNACK, dice=[9]).total == 9 + 2


@pytest.mark.parametrize(("die", "weak", "lost"), [(2, False, 3), (19, False, 2), (19, True, 0)])
def test_a_flaw_adds_to_real_harm_before_prevention(game, wren, die, weak, lost):
    game.ability(wren, "Frail", flaw=True, worsens="fortitude", worsened=3)
    game.ability(wren, "Padded", prevents="fortitude", prevented=2)
    game.threaten(wren, direct=True, weak=weak)

    assert card(game.answer(wren, "resist", dice=[die])).loss.points == lost


def test_limited_prevention_waits_for_a_tick_and_one_check_spends_one_use(game, wren):
    game.ability(wren, prevents="fortitude", prevented=5, bonus=1, uses=2)

    assert [card(game.harm(wren, 2, **claim)).loss.points for claim in ({}, KNACK)] == [2, 0]
    assert used(game, wren) == 1


@pytest.mark.parametrize(
    ("when", "dice", "verdict", "uses"),
    [
        ("failure", [19], "success", 0),
        ("failure", [2, 19], "success", 1),
        ("failure", [5, 1], "critical_failure", 1),
        ("critical_failure", [2], "failure", 0),
        ("critical_failure", [1, 19], "success", 1),
        (None, [1], "critical_failure", 0),
    ],
)
def test_a_resistance_is_rerolled_as_its_player_said_and_the_new_result_stands(game, wren, when, dice, verdict, uses):
    game.ability(wren, rerolls="fortitude", uses=1)

    assert (card(game.harm(wren, *dice, reroll=when)).verdict, used(game, wren)) == (verdict, uses)


def test_holding_a_reroll_ready_spends_nothing_on_the_abilitys_other_effects(game, wren):
    game.ability(wren, rerolls="fortitude", bonus=2, prevents="fortitude", prevented=1, uses=1)

    game.harm(wren, 19, reroll="failure")

    assert used(game, wren) == 0


def test_a_reroll_with_no_limit_is_used_before_one_with_a_limit(game, wren):
    game.ability(wren, rerolls="fortitude", uses=1)
    game.ability(wren, "Hardy", rerolls="fortitude")

    assert card(game.harm(wren, 2, 19, reroll="failure")).follows == ("Hardy rerolls a 2",)


@pytest.mark.parametrize(
    ("track", "when", "odds"),
    [
        ("fortitude", "failure", Fraction(21, 25)),
        ("fortitude", "critical_failure", Fraction(63, 100)),
        ("courage", "failure", Fraction(3, 5)),
    ],
)
def test_the_odds_allow_for_a_reroll_of_that_track(game, wren, track, when, odds):
    game.ability(wren, rerolls=track)
    game.threaten(wren, direct=True)

    assert game.preview("Juniper", "resist", prompt=game.prompt, claim={"reroll": when}).odds == odds


def test_a_stronger_second_wind_and_one_more(game):
    pony = game.pony(energy=0)
    game.ability(pony, stronger_wind=2, extra_wind=True)
    for _ in range(2):
        game.group_turn()
        assert not game.round.defeated
        game.act(pony, "second_wind", reason="Friends")
        assert game.tracks(pony, "energy") == 5
        game.set(pony, energy=0)

    assert game.round.defeated


def test_restoring_faith_without_paying(game, wren):
    friend = game.pony("Bramble", energy=0)
    game.ability(wren, free_faith=True, uses=1)
    game.group_turn()

    game.act(wren, "restore_faith", friend=friend)

    assert (game.tracks(wren, "willpower"), used(game, wren)) == (9, 1)


def test_paying_one_track_to_restore_a_friends_takes_the_action(game, wren):
    friend = game.pony("Bramble", courage=1)
    game.ability(wren, pays="energy", paid=2, restores="courage", restored=3)
    game.group_turn()

    game.act(wren, "use_ability", name="Knack", friend=friend)

    assert (game.tracks(wren, "energy"), game.tracks(friend, "courage"), game.badges(wren)) == (3, 4, ["Acted"])


def test_aid_needs_a_friend_in_need_and_the_points_to_pay(game, wren, bramble):
    game.ability(wren, pays="energy", paid=2, restores="courage", restored=3)
    for friend, reason in ((wren, "Choose a friend"), (bramble, "lost no Courage")):
        with pytest.raises(Refusal, match=reason):
            game.act(wren, "use_ability", name="Knack", friend=friend)
    game.set(wren, energy=1)
    with pytest.raises(Refusal, match="takes 2 Energy"):
        game.act(wren, "use_ability", name="Knack", friend=bramble)


def test_a_note_only_counts_its_uses(game, wren):
    game.ability(wren, uses=1)
    game.act(wren, "use_ability", name="Knack")

    with pytest.raises(Refusal, match="used up for this scene"):
        game.act(wren, "use_ability", name="Knack")


def test_an_ability_is_held_once_and_can_be_removed(game, wren):
    game.ability(wren)
    with pytest.raises(Refusal, match="already on the sheet"):
        game.ability(wren, "KNACK")

    game.do("GM", "remove_ability", character=wren, name="Knack")

    with pytest.raises(Refusal, match="no ability called"):
        game.act(wren, "use_ability", name="Knack")


@pytest.mark.parametrize("effects", [{"prevents": "energy"}, {"worsened": 2}, {"pays": "energy", "paid": 1}])
def test_half_an_effect_is_refused(game, wren, effects):
    with pytest.raises(Refusal, match="points"):
        game.ability(wren, **effects)
