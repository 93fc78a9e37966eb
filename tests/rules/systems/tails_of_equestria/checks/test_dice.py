from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice import odds
from rules.systems.tails_of_equestria.character.sheet import Creature
from rules.systems.tails_of_equestria.checks.dice import (
    DICE,
    LADDER,
    Die,
    Pool,
    _telling_falls,
    chance,
    die_name,
    explode,
    is_bad_luck,
    shifted,
    throw,
)

from ..playing import refused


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


def pool(*sides, keep_lower=False):
    return Pool(
        dice=tuple(Die(label="Die", sides=each, part=at) for at, each in enumerate(sides)), keep_lower=keep_lower
    )


@pytest.mark.parametrize(("ones", "dice"), [(1, 1), (2, 2), (2, 3), (3, 4)])
def test_bad_luck_takes_a_majority_of_ones(ones, dice):
    assert is_bad_luck([1] * ones + [5] * (dice - ones))
    assert not is_bad_luck([1] * (ones - 1) + [5] * (dice - ones + 1))


def after_a_maximum(sides):
    if sides == 20:
        return icepool.Die([20])
    bigger = DICE[DICE.index(sides) + 1]
    return icepool.d(bigger).map(lambda face: after_a_maximum(bigger) if face == bigger else max(face, sides))


@pytest.mark.parametrize("sides", [(4,), (8,), (20,), (6, 8), (12, 20), (4, 6, 6)])
@pytest.mark.parametrize("difficulty", [2, 4, 7, 10, 13, 20])
def test_odds_agree_with_icepool(sides, difficulty):
    def result(*faces):
        if 2 * faces.count(1) > len(faces):
            return 0
        maximal = [face for face, size in zip(faces, sides, strict=True) if face == size]
        if maximal and difficulty > max(sides):
            return icepool.highest(after_a_maximum(max(maximal)), icepool.Die([max(faces)]))
        return max(faces)

    expected = icepool.map(result, *map(icepool.d, sides)).probability(">=", difficulty)
    assert chance(pool(*sides), difficulty, difficulty, False) == expected


def odds_of_throwing(dice, needed, target, always):
    def passes(source):
        thrown = explode(dice, throw(dice, source), target, always, source)
        return thrown.result >= needed and not thrown.bad_luck

    return odds(passes).get(True, Fraction())


@given(
    st.lists(st.sampled_from([1, 4, 6, 8, 20]), min_size=1, max_size=2),
    st.integers(1, 21),
    st.booleans(),
    st.booleans(),
    st.booleans(),
)
def test_odds_are_those_of_the_real_throw(sides, target, opposed, always, keep_lower):
    dice, needed = pool(*sides, keep_lower=keep_lower), target + opposed
    assert chance(dice, needed, target, always) == odds_of_throwing(dice, needed, target, always)


@pytest.mark.parametrize("keep_lower", [False, True])
@pytest.mark.parametrize("target", [3, 5, 7])
def test_odds_of_parts_with_several_dice_are_those_of_the_real_throw(keep_lower, target):
    parts = ((4, 0), (6, 0), (4, 1), (4, 1))
    dice = Pool(dice=tuple(Die(label="Die", sides=sides, part=part) for sides, part in parts), keep_lower=keep_lower)
    assert chance(dice, target, target, False) == odds_of_throwing(dice, target, target, False)


def test_the_largest_pool_has_exact_odds():
    def ones_and_passes(face):
        return icepool.Vector([face == 1, face >= 19])

    falls = 12 @ icepool.d20.map(ones_and_passes)
    expected = falls.map(lambda ones, passes: ones <= 6 and passes > 0, star=True).probability(True)
    assert chance(pool(*[20] * 12), 19, 19, False) == expected


@pytest.mark.parametrize("keep_lower", [False, True])
def test_the_odds_of_the_most_varied_pool_judge_only_a_few_falls(keep_lower):
    dice = (Die(label="Die", sides=sides, part=part) for part in (4, 6, 8, 12) for sides in (20, 20, part))

    assert len(_telling_falls(Pool(dice=tuple(dice), keep_lower=keep_lower), 7)) <= 25
