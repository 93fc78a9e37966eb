import pytest

from rules.systems.tails_of_equestria.ladder import LADDER, die_name, shifted
from rules.systems.tails_of_equestria.sheet import Creature

from .playing import refused


@pytest.mark.parametrize(
    ("size", "steps", "becomes"), [(8, 1, 10), (6, -1, 4), (4, -1, 1), (4, -3, 1), (12, 1, 20), (60, 1, 60)]
)
def test_upgrades_and_downgrades_move_a_step(size, steps, becomes):
    assert shifted(size, steps) == becomes


def test_the_ladder_goes_on_past_the_d20():
    assert [die_name(size) for size in (LADDER[1], *LADDER[6:8], *LADDER[11:14], LADDER[-1])] == [
        "d4",
        "d20",
        "d20+d4",
        "d20+d12",
        "2d20",
        "2d20+d4",
        "3d20",
    ]


@pytest.mark.parametrize(("body", "mind", "stamina"), [(4, 6, 10), (6, 6, 12), (10, 12, 22), (10, 20, 30), (24, 4, 28)])
def test_stamina_is_the_faces_of_body_and_mind(body, mind, stamina):
    assert Creature(body=body, mind=mind, charm=6).stamina == stamina


def test_an_override_moves_stamina_and_must_be_a_real_die(game, kite):
    game.do("GM", "override", character=kite, numbers={"sheet/0": 10})
    assert game.stamina(kite) == 14
    with refused("A die is 4, 6"):
        game.do("GM", "override", character=kite, numbers={"sheet/0": 7})
