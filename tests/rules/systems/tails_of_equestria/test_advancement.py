import pytest

from .playing import refused


def level_up(game, pony, **choices):
    game.do(game.player(pony), "level_up", **{"character": pony, "level": 2, "trait": "mind"} | choices)


@pytest.mark.parametrize(("rule", "tokens"), [("one", 3), ("party", 6)])
def test_a_level_refills_stamina_and_grants_tokens(game, kite, rule, tokens):
    game.house_rule(tokens_per_level=rule)
    game.set(kite, stamina=5, tokens=2)
    game.do("GM", "end_adventure", characters=[kite])
    level_up(game, kite, practise="Fly")
    assert (game.stamina(kite), game.table.track(kite, "stamina").maximum, game.tokens(kite)) == (12, 12, tokens)
    assert game.sheet(kite).talent("Fly").die == 10
    with refused("not earned"):
        level_up(game, kite, level=3, practise="Fly")


def test_a_talent_goes_up_even_if_its_roll_failed(game, thimble):
    game.attempt(thimble, 6, [2], "Telekinesis")
    game.do("GM", "end_adventure", characters=[thimble])
    level_up(game, thimble, learn={"listed": "Locate"}, quirk="Hums")
    sheet = game.sheet(thimble)
    assert [(each.die, each.used) for each in sheet.talents] == [(8, False), (6, False), (4, False)]
    assert sheet.quirks[-1] == "Hums"


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({}, "Choose one"),
        ({"practise": "Fly"}, "goes up anyway"),
        ({"learn": {"own": "fly"}}, "already has"),
        ({"learn": {"listed": "Locate"}}, "only for"),
    ],
)
def test_the_extra_is_one_unused_or_new_talent(game, kite, choices, words):
    game.do("GM", "tick_talent", character=kite, talent="Fly")
    game.do("GM", "end_adventure", characters=[kite])
    with refused(words):
        level_up(game, kite, **choices)


@pytest.mark.parametrize(("body", "lopsided"), [(8, False), (10, True)])
def test_a_runaway_trait_gets_advice(game, mossy, body, lopsided):
    game.change(mossy, body=body, levels_due=1)
    assert (
        game.preview("Juniper", "level_up", character=mossy, level=2, trait="body", practise="Stout Heart").lopsided
        == lopsided
    )
