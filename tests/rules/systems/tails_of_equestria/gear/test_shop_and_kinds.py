from rules.common.lists import named
from rules.systems.tails_of_equestria.character.kinds import kinds

from ..playing import LISTED, refused

LAMP = LISTED["Lamp"]


def test_the_gm_stocks_the_shop_and_a_second_purchase_stacks(game, kite):
    game.do("GM", "write_tool", name="Potion", price=150, kind="remedy", properties={"heals": 5})
    game.buy(kite, "Potion")
    game.buy(kite, "Potion")
    potion = game.table.tools(kite)[-1]
    assert (game.bits(kite), potion.quantity, potion.properties.heals) == (87, 2, 5)
    with refused("63 more bits"):
        game.buy(kite, "Potion")


def test_nobody_pays_a_price_that_they_did_not_see(game, kite):
    game.do("GM", "write_tool", listing=LAMP, name="Lamp", kind="item", price=99)
    with refused("now costs 99"):
        game.do("Star", "buy", character=kite, ware=LAMP, price=10)


def test_the_shop_sells_nothing_that_is_hidden_unpriced_or_removed(game, kite):
    lamp = {"listing": LAMP, "name": "Lamp", "kind": "item"}
    steps = [("write_tool", lamp | {"price": 10, "hidden": True}), ("write_tool", lamp)]
    for command, fields in [*steps, ("remove_listing", {"listing": LAMP})]:
        game.do("GM", command, **fields)
        with refused("no longer on offer"):
            game.do("Star", "buy", character=kite, ware=LAMP, price=10)


def test_only_the_gm_gives_a_ware_away(game, kite):
    with refused("Buy it in the shop"):
        game.do("Star", "give_listing", listing=LISTED["Cart"], to=kite)
    game.do("GM", "give_listing", listing=LISTED["Cart"], to=kite)
    assert (game.table.tools(kite)[-1].name, game.bits(kite)) == ("Cart", 387)


def test_a_ware_that_is_saved_over_keeps_its_price(game, kite):
    game.do("GM", "save_tool", tool=named(game.table.tools(kite), "Lamp"), listing=LAMP)
    game.buy(kite, "Lamp")
    assert game.bits(kite) == 377


def test_a_group_adds_its_own_kind(game):
    content = {"quirk": "Loud", "talents": {"a": {"name": "Stomp", "die": 8}, "b": {}}}
    game.do("GM", "write_listing", shelf="kind", name="Yak", content=content)
    sheet = game.build(kind=kinds(game.table)[-1]).sheet
    assert (sheet.summary, sheet.talent("Stomp").die, sheet.quirks) == ("Yak, level 1", 8, ("Loud", "Shy"))


def test_a_kind_cannot_have_a_talent_twice(game):
    with refused("Fly is already"):
        game.do("GM", "write_listing", shelf="kind", name="Yak", content={"talents": [{"name": "Fly"}] * 2})


def test_a_hidden_kind_cannot_be_played(game):
    game.do("GM", "write_listing", listing=LISTED["Dragon"], shelf="kind", name="Dragon", hidden=True)
    with refused("no longer on offer"):
        game.build(kind=LISTED["Dragon"])
