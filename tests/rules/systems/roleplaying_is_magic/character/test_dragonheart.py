import pytest

from rules.engine import Refusal
from rules.table.overrides import numbers

from ..playing import card, parts


def dragon(game, dragonheart, heart=4, heritage="draconic", **facts):
    """At most 10 Willpower."""
    scores = {"mind": 3, "body": 7 - heart, "heart": heart}
    fire = {"heritage": heritage, "dragonheart": dragonheart}
    return game.pony(race="dragon", age="drake", purpose="", dragon=fire, **scores, **facts)


def points(game, pony):
    return game.sheet(pony).dragon.dragonheart, game.tracks(pony, "willpower")


@pytest.mark.parametrize(("held", "willpower", "after"), [(7, 8, (10, 9)), (12, 2, (12, 6))])
def test_bought_dragonheart_is_capped_and_overflows_into_willpower(game, held, willpower, after):
    pony = dragon(game, held, willpower=willpower, xp=1)

    game.act(pony, "buy_boost", boost="dragonheart")

    assert (points(game, pony), game.sheet(pony).xp) == (after, 0)


def test_dragonheart_is_bought_only_with_room_and_between_sessions(game):
    pony = dragon(game, 10, xp=5)
    with pytest.raises(Refusal, match="no room"):
        game.act(pony, "buy_boost", boost="dragonheart")
    game.set(pony, willpower=1)
    game.do("GM", "start_session")
    with pytest.raises(Refusal, match="between sessions"):
        game.act(pony, "buy_boost", boost="dragonheart")


@pytest.mark.parametrize(("heart", "held", "after"), [(5, 7, 12), (4, 9, 13)])
def test_temptation_is_uncapped_and_told_only_to_the_owner_and_the_gm(game, heart, held, after):
    pony = dragon(game, held, heart)

    entry = game.do("GM", "tempt", character=pony)

    assert (points(game, pony)[0], game.sheet(pony).greed) == (after, 1)
    assert [len(game.heard(seat, entry)) for seat in ("GM", "Juniper", "Star", "Onlooker")] == [1, 1, 0, 0]


@pytest.mark.parametrize(("held", "stage"), [(10, 0), (11, 1), (14, 1), (15, 2), (24, 2), (25, 3)])
def test_stages_of_greed(game, held, stage):
    assert dragon(game, held).sheet.greed == stage


def test_kindling_adds_to_every_roll_once_a_session(game):
    pony = dragon(game, 6, willpower=8)

    game.act(pony, "kindle", points=4)

    assert (points(game, pony), parts(game.check(pony, dice=[9]))["Dragonheart"]) == ((2, 7), 4)
    with pytest.raises(Refusal, match="Once a session"):
        game.act(pony, "kindle", points=1)
    game.do("GM", "start_session")
    game.act(pony, "kindle", points=1)
    assert points(game, pony) == (1, 6)


def test_stoking_stops_at_heart(game):
    pony = dragon(game, 8, heart=5, willpower=4)
    with pytest.raises(Refusal, match="The most now is 3"):
        game.act(pony, "stoke", points=4)

    game.act(pony, "stoke", points=3)

    assert points(game, pony) == (5, 7)


def test_leaving_greed_leaves_one_willpower_and_no_dragonheart(game):
    pony = dragon(game, 13)
    game.act(pony, "resist_greed", points=2)
    assert points(game, pony) == (11, 8)

    game.act(pony, "resist_greed", points=1)

    assert points(game, pony) == (0, 1)


def test_outgrowing_greed_is_leaving_it(game):
    pony = dragon(game, 11, xp=10)

    game.act(pony, "advance", kind="primary", choice="mind")

    assert points(game, pony) == (0, 1)


def test_a_pony_cannot_be_tempted(game, wren):
    with pytest.raises(Refusal, match="not a dragon"):
        game.do("GM", "tempt", character=wren)


@pytest.mark.parametrize(
    ("heritage", "willpower", "loss", "left"),
    [("draconic", 2, 9, (1, 1)), ("draconic", 1, 9, (0, 1)), ("draconic", 2, 2, (5, 2)), ("equestrian", 2, 9, (0, 2))],
)
def test_a_draconic_dragon_pays_willpower_to_stay_at_one(game, heritage, willpower, loss, left):
    pony = dragon(game, 4, heritage=heritage, willpower=willpower)

    game.harm(pony, 2, loss=loss, answer={"burn": True})

    assert game.tracks(pony, "fortitude", "willpower") == left


def test_waiving_the_point_returns_the_willpower_paid_to_stay_standing(game):
    pony = dragon(game, 4, fortitude=1)
    entry = game.harm(pony, 19, answer={"burn": True})
    assert card(entry).loss.burned

    game.do("GM", "waive_loss", entry=entry.id)

    assert game.tracks(pony, "fortitude", "willpower") == (1, 10)


def test_ordinary_heat_spares_a_dragon(game, wren):
    game.threaten(wren, dragon(game, 4), heat=True, direct=True)

    assert [prompt.characters for prompt in game.table.prompts] == [(wren.id,)]


def test_an_override_of_dragonheart_is_told_only_to_the_owner_and_the_gm(game):
    pony = dragon(game, 13)
    [path] = [number.path for number in numbers(game.table, pony) if number.value == 13]

    entry = game.do("GM", "override", character=pony, numbers={path: 30})

    assert [len(game.heard(seat, entry)) for seat in ("GM", "Juniper", "Star", "Onlooker")] == [1, 1, 0, 0]
