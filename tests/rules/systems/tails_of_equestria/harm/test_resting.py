import pytest

from rules.engine import DAY, HOUR

from ..playing import refused


def test_armour_is_no_help_against_hunger(game, mossy):
    game.set(mossy, stamina=10)
    game.do("GM", "hardship", characters=[mossy], amount=2, cause="hunger")
    assert game.stamina(mossy) == 8


@pytest.mark.parametrize(
    ("comforts", "gain", "hours"),
    [
        ({"sleep": "outdoors"}, 1, 8),
        ({"sleep": "bed"}, 2, 8),
        ({"meal": "hot"}, 1, 0),
        ({"meal": "poor"}, 0, 0),
        ({"sleep": "bed", "meal": "hot"}, 3, 8),
    ],
)
def test_rest_and_food_bring_a_fainted_pony_round(game, mossy, kite, comforts, gain, hours):
    game.set(kite, stamina=0)
    time = game.table.scene.time
    game.do("GM", "rest", characters=[kite, mossy], **comforts)
    assert (game.stamina(kite), game.stamina(mossy), game.table.scene.time) == (gain, 12, time + hours * HOUR)
    assert [each.label for each in game.table.system.statuses(game.table, kite)] == ([] if gain else ["Fainted"])


def test_ponybalm_heals_1_once_a_day(game, thimble, kite):
    balm = game.table.tools(thimble)[-1]
    dose = {"character": thimble, "tool": balm, "patient": kite}
    with refused("full Stamina"):
        game.do("Star Petal", "use_remedy", **dose)
    game.set(kite, stamina=5)
    game.do("Star Petal", "use_remedy", **dose)
    assert game.table.effects(kite)[0].effect.label == "Ponybalm can help again"
    with refused("once a day"):
        game.do("Star Petal", "use_remedy", **dose)
    game.do("GM", "skip_time", days=1)
    game.do("Star Petal", "use_remedy", **dose)
    assert (game.stamina(kite), game.table.tool(balm.id).quantity) == (7, 3)


def test_a_meal_is_eaten_once(game, kite):
    game.set(kite, stamina=5)
    meal = {"character": kite, "tool": game.table.tools(kite)[0], "patient": kite}
    game.do("Star", "use_remedy", **meal)
    with refused("none of that left"):
        game.do("Star", "use_remedy", **meal)


def test_downtime_pays_200_give_or_take_a_d20(game, kite):
    bits, time = game.bits(kite), game.table.scene.time
    game.do("GM", "downtime", characters=[kite], months=2, dice=[15, 2, 4, 1])
    assert (game.bits(kite), game.table.scene.time) == (bits + 411, time + 60 * DAY)
