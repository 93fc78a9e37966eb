import pytest

from rules.engine import Refusal


def second_wind(game, pony, **fields):
    return game.act(pony, "second_wind", **{"reason": "My friends need me", **fields})


@pytest.mark.parametrize(("focus", "points"), [("willpower", (2, 1)), ("fortitude", (1, 2))])
def test_one_empty_attribute_is_restored_and_the_others_rise_to_one(game, focus, points):
    pony = game.pony(fortitude=0, willpower=0)
    game.group_turn()

    second_wind(game, pony, focus=focus)

    assert (game.tracks(pony, "willpower", "fortitude"), game.badges(pony)) == (points, ["Acted"])


@pytest.mark.parametrize(
    ("element", "track", "points"),
    [
        ("Kindness", "fortitude", 4),
        ("Generosity", "fortitude", 4),
        ("Laughter", "energy", 3),
        ("Magic", "energy", 3),
        ("Honesty", "courage", 4),
        ("Loyalty", "courage", 4),
        ("Loyalty", "energy", 2),
        ("Magic", "courage", 3),
    ],
)
def test_the_matching_element_uses_the_higher_primary(game, element, track, points):
    pony = game.pony(element=element, **{track: 0})
    game.group_turn()

    second_wind(game, pony)

    assert game.tracks(pony, track) == points


@pytest.mark.parametrize(
    ("fields", "reason"), [({}, "Choose which"), ({"focus": "energy"}, "Choose which"), ({"reason": ""}, "Say what")]
)
def test_a_second_wind_needs_a_focus_and_a_reason(game, fields, reason):
    pony = game.pony(fortitude=0, willpower=0)
    game.group_turn()

    with pytest.raises(Refusal, match=reason):
        second_wind(game, pony, **fields)


def test_one_second_wind_a_scene(game):
    pony = game.pony(energy=0)
    game.group_turn()
    second_wind(game, pony)
    game.set(pony, energy=0)
    game.group_turn()
    with pytest.raises(Refusal, match="has had this scene’s"):
        second_wind(game, pony)

    game.do("GM", "end_action", won=False)
    game.group_turn()

    assert game.badges(pony) == ["Sidelined", "To act"]


def test_a_second_wind_waits_for_the_round_after_the_fall(game, wren):
    game.group_turn()
    game.set(wren, energy=0)

    with pytest.raises(Refusal, match="Falling cost"):
        second_wind(game, wren)


def test_a_second_wind_is_for_sidelined_heroes_in_the_action(game, wren):
    with pytest.raises(Refusal, match="rest instead"):
        second_wind(game, wren)
    game.group_turn()
    with pytest.raises(Refusal, match="not sidelined"):
        second_wind(game, wren)
    with pytest.raises(Refusal, match="how NPCs recover"):
        second_wind(game, game.npc())


def test_faith_uses_the_friends_primaries_and_the_encouragers_element(game):
    fallen, kind = game.pony("Fallen", fortitude=0), game.pony("Kind", element="Kindness", heart=9, willpower=5)
    game.group_turn()

    game.act(kind, "restore_faith", friend=fallen)

    assert (game.tracks(fallen, "fortitude"), game.tracks(kind, "willpower")) == (4, 4)
    assert (game.badges(fallen), game.badges(kind), game.round.winded) == (["To act"], ["Acted"], ())


def test_faith_paid_with_the_last_willpower_sidelines_the_giver(game):
    fallen, giver = game.pony("Fallen", energy=0), game.pony("Giver", willpower=1)
    game.group_turn()

    game.act(giver, "restore_faith", friend=fallen)

    assert "Sidelined" in game.badges(giver)


def test_the_sidelined_cannot_restore_faith(game):
    one, other = game.pony("One", energy=0), game.pony("Other", energy=0)
    game.group_turn()

    with pytest.raises(Refusal, match="One is sidelined"):
        game.act(one, "restore_faith", friend=other)
