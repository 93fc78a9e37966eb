import pytest

from ..playing import card


@pytest.fixture
def pony(game):
    return game.pony(race="earth_pony")


def test_a_banked_critical_is_an_ordinary_success_with_its_costs(game, pony):
    cake = game.tool(pony, "Cake", "item", quantity=2)
    claim = {"attributes": ["body"], "willpower": True, "tools": [cake]}
    rolled = game.act(pony, "loose_check", claim=claim, against=99, dice=[20])

    game.answer(pony, "temper_critical")

    assert (card(game.log.entry(rolled.id)).verdict, game.sheet(pony).banked_critical) == ("success", True)
    assert (game.tracks(pony, "willpower"), game.left(cake)) == (8, 1)


def test_spending_it_makes_a_critical_failure_ordinary(game):
    pony = game.pony(race="earth_pony", banked_critical=True)
    rolled = game.act(pony, "loose_check", claim={"attributes": ["body"]}, dice=[1])

    game.answer(pony, "temper_critical")

    assert (card(game.log.entry(rolled.id)).verdict, game.sheet(pony).banked_critical) == ("failure", False)


@pytest.mark.parametrize(
    ("race", "banked", "die"), [("earth_pony", True, 20), ("earth_pony", False, 1), ("pegasus", False, 20)]
)
def test_the_bank_is_an_earth_ponys_and_holds_one(game, race, banked, die):
    game.check(game.pony(race=race, banked_critical=banked), dice=[die])

    assert game.table.prompts == []


def test_the_choice_outlasts_talk_but_not_the_next_action(game, pony):
    game.check(pony, dice=[20])
    game.do("GM", "say", text="The pine topples.")
    assert len(game.table.prompts) == 1

    game.check(pony, dice=[10])

    assert game.table.prompts == []


def test_a_critical_left_standing_is_not_banked(game, pony):
    game.check(pony, dice=[20])

    game.answer(pony, "let_critical_stand")

    assert (game.table.prompts, game.sheet(pony).banked_critical) == ([], False)


def test_a_banked_crusade_earns_one_point_and_not_ten(game):
    foal = game.pony(race="earth_pony", purpose="", crusade={"points": 3})
    game.check(foal, purpose=True, dice=[20])

    game.answer(foal, "temper_critical")

    assert game.sheet(foal).crusade.points == 4
