from fractions import Fraction

import pytest

from rules.systems.tails_of_equestria.checks.rescue import offers

from ..playing import refused


@pytest.fixture
def failed(game, mossy):
    game.attempt(mossy, 6, [2, 3], talents=["Special Skill (Climbing)"])


@pytest.mark.parametrize(
    ("pledges", "worth", "paid"),
    [
        ((1, 0, 0), 1, (1, 0, 0)),
        ((2, 0, 0), 2, (2, 0, 0)),
        ((3, 0, 0), 3, (3, 0, 0)),
        ((0, 1, 0), 2, (0, 1, 0)),
        ((0, 1, 1), 3, (0, 1, 1)),
        ((1, 1, 0), 3, (1, 1, 0)),
        ((3, 1, 1), 3, (1, 1, 0)),
    ],
)
def test_shared_tokens_count_for_more_and_none_is_wasted(game, failed, pledges, worth, paid):
    for pony, tokens in zip(game.table.party, pledges, strict=True):
        game.chip_in(pony, tokens)
    game.answer("spend_tokens", "Juniper", worth=worth, dice=lambda sides: sides)
    assert tuple(4 - game.tokens(pony) for pony in game.table.party) == paid
    assert game.outcome[1] in ("success", "amazing")


def test_a_players_own_second_character_is_no_friend(game, mossy, failed):
    fern = game.build("Juniper")
    prompt = game.table.prompts[0]
    game.do("Juniper", "chip_in", prompt=prompt, character=fern, tokens=1)
    assert game.table.prompt(prompt.id).question.purse(game.table).worth == 1


def test_tokens_change_a_roll_only_once(game, mossy, failed):
    game.chip_in(mossy)
    game.answer("spend_tokens", worth=1, dice=[2, 2])
    assert (game.outcome, game.asking) == ((2, "failure"), [])


def test_two_tokens_swap_the_smallest_die_for_a_d20(game, kite, failed):
    game.chip_in(kite)
    game.answer("spend_tokens", worth=2, dice=[2, 15])
    assert (game.dice, game.outcome) == ([8, 20], (15, "amazing"))


def test_with_advantage_rules_two_tokens_roll_the_pool_twice(game, kite, failed):
    game.house_rule(advantage_rules=True)
    assert offers(game.table, game.prompt.question)[1].chance == 1 - Fraction(25, 48) ** 2
    game.chip_in(kite)
    game.answer("spend_tokens", worth=2, dice=[2, 3, 7, 1])
    assert game.outcome == (7, "success")


def test_each_offer_has_its_odds(game, failed):
    assert [each.chance for each in offers(game.view("Star"), game.view("Star").prompts[0].question)] == [
        Fraction(23, 48),
        Fraction(27, 32),
        1,
    ]


def test_letting_it_stand_costs_nothing(game, kite, failed):
    game.chip_in(kite)
    game.answer("accept_result", "Juniper")
    assert (game.tokens(kite), game.asking) == (4, [])


def test_a_pledge_cannot_outrun_the_purse(game, kite, failed):
    with refused("only 4"):
        game.chip_in(kite, 5)
    game.chip_in(kite, 2)
    game.set(kite, tokens=1)
    with refused("just changed"):
        game.answer("spend_tokens", worth=3)
    game.set(kite, stamina=0)
    with refused("Nobody has"):
        game.answer("spend_tokens", worth=2)
    with refused("fainted"):
        game.chip_in(kite)


def test_only_the_roller_spends_and_only_an_owner_pledges(game, kite, failed):
    with refused("not yours"):
        game.answer("chip_in", "Juniper", character=kite, tokens=1)
    with refused("not yours"):
        game.answer("spend_tokens", "Star", worth=1)


def test_no_second_chance_is_offered_when_nothing_could_pay(game, mossy):
    for pony in game.table.party:
        game.set(pony, tokens=0)
    game.attempt(mossy, 6, [2])
    assert game.asking == []


def test_the_gm_may_bar_tokens(game, mossy):
    game.do("GM", "call_check", characters=[mossy], terms={"no_tokens": True})
    game.roll(mossy, [1])
    with refused("cannot buy"):
        game.chip_in(mossy)


def test_upgrading_a_d20_grants_a_final_reroll(game, kite):
    game.change(kite, body=20)
    game.attempt(kite, 15, [9], shift=1)
    game.answer("reroll_free", "Star", dice=[4])
    assert (game.outcome, game.asking) == ((4, "failure"), [])


@pytest.mark.parametrize(("command", "words"), [("reroll_free", "Nothing grants"), ("waive_bad_luck", "not bad luck")])
def test_a_plain_failure_gets_no_favours(game, failed, command, words):
    with refused(words):
        game.answer(command)


def test_bad_luck_overrides_a_passing_die_until_the_gm_waives_it(game, mossy):
    game.attempt(mossy, 4, [1, 1, 5], talents=["Stout Heart", "Special Skill (Climbing)"])
    assert game.outcome == (5, "bad_luck")
    game.answer("waive_bad_luck")
    assert game.outcome == (5, "success")


def test_a_pony_who_is_overtaken_gets_a_second_chance_too(game, mossy, kite):
    game.do("GM", "call_challenge", ours=[mossy], theirs=[kite])
    game.roll(mossy, [2])
    game.roll(kite, [4])
    game.chip_in(mossy)
    game.answer("spend_tokens", worth=1, dice=[5])
    assert game.prompt.characters == (kite.id,)
