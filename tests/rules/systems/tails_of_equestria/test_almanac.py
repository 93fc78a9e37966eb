from rules.systems.tails_of_equestria.almanac import almanac

from .playing import refused


def test_the_gm_stocks_the_shop_and_a_second_purchase_stacks(game, kite):
    game.do("GM", "save_ware", name="Potion", price=150, kind="remedy", properties={"heals": 5})
    order = {"character": kite, "ware": almanac(game.table).wares[-1].key, "price": 150}
    game.do("Star", "buy", **order)
    game.do("Star", "buy", **order)
    potion = game.table.tools(kite)[-1]
    assert (game.bits(kite), potion.quantity, potion.properties.heals) == (87, 2, 5)
    with refused("63 more bits"):
        game.do("Star", "buy", **order)


def test_nobody_pays_a_price_that_they_did_not_see(game, kite):
    game.do("GM", "save_ware", key=3, name="Lamp", price=99)
    with refused("now costs 99"):
        game.do("Star", "buy", character=kite, ware=3, price=10)
    game.do("GM", "remove_ware", key=3)
    with refused("no longer on the list"):
        game.do("Star", "buy", character=kite, ware=3, price=99)


def test_a_ware_needs_its_own_name_and_a_type(game):
    with refused("already on the list"):
        game.do("GM", "save_ware", name="LAMP", price=1)
    with refused("type"):
        game.do("GM", "save_ware", name="Hat", price=1, kind="hat")


def test_a_group_adds_its_own_kind(game):
    game.do("GM", "save_kind", name="Yak", quirk="Loud", talents={"a": {"name": "Stomp", "die": 8}, "b": {}})
    sheet = game.build(kind=almanac(game.table).kinds[-1].key).sheet
    assert (sheet.summary, sheet.talent("Stomp").die, sheet.quirks) == ("Yak, level 1", 8, ("Loud", "Shy"))


def test_one_kind_must_remain(game):
    for key in range(1, 12):
        game.do("GM", "remove_kind", key=key)
    with refused("at least one"):
        game.do("GM", "remove_kind", key=12)
