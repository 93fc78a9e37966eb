import pytest

from rules.engine import Refusal


@pytest.mark.parametrize(("keep", "talents", "xp"), [(True, ("Tireless",), 2), (False, (), 7)])
def test_a_foal_pays_to_stay_tireless(game, keep, talents, xp):
    pony = game.pony(age="foal", talents=["Tireless"], xp=7)

    game.do("GM", "grow_up", character=pony, age="colt", keep_tireless=keep)

    assert (game.sheet(pony).age, game.sheet(pony).talents, game.sheet(pony).xp) == ("colt", talents, xp)


def test_a_drake_gains_body_flight_and_a_new_talent(game):
    pony = game.pony(race="dragon", age="hatchling", talents=["Fast"])
    with pytest.raises(Refusal, match="extra Talent"):
        game.do("GM", "grow_up", character=pony, age="drake", talent="Fast")

    game.do("GM", "grow_up", character=pony, age="drake", talent="Tough")

    assert (game.sheet(pony).body, game.sheet(pony).flies, game.sheet(pony).talents) == (3, True, ("Fast", "Tough"))


def test_ages_come_in_order(game, wren):
    with pytest.raises(Refusal, match="does not grow into"):
        game.do("GM", "grow_up", character=wren, age="foal")
