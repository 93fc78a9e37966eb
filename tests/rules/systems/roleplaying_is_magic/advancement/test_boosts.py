import pytest

from rules.engine import Refusal

from ..playing import parts


@pytest.mark.parametrize(
    ("race", "boost", "bonus", "price"),
    [("pegasus", "small", 3, 2), ("pegasus", "large", 6, 3), ("earth_pony", "large", 6, 2)],
)
def test_a_situational_bonus_is_bought_mid_session_one_at_a_time(game, race, boost, bonus, price):
    pony = game.pony(race=race, xp=10)
    game.do("GM", "start_session")

    game.act(pony, "buy_boost", boost=boost)

    assert (parts(game.check(pony, dice=[9]))["Experience"], game.sheet(pony).xp) == (bonus, 10 - price)
    with pytest.raises(Refusal, match="at a time"):
        game.act(pony, "buy_boost", boost="small")


def test_one_xp_restores_half_of_maximum_willpower_even_for_an_earth_pony(game):
    pony = game.pony(race="earth_pony", xp=1, willpower=0)

    game.act(pony, "buy_boost", boost="willpower")

    assert (game.tracks(pony, "willpower"), game.sheet(pony).xp) == (5, 0)


@pytest.mark.parametrize(("boost", "reason"), [("willpower", "lost no Willpower"), ("small", "takes 2 XP")])
def test_xp_is_neither_wasted_nor_overdrawn(game, boost, reason):
    with pytest.raises(Refusal, match=reason):
        game.act(game.pony(xp=1), "buy_boost", boost=boost)
