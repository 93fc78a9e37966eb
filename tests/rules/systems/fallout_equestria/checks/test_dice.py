import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.systems.fallout_equestria.checks.dice import Chance, Outcome, opposed_odds

TWENTIETHS = (40, 30, 20, 15, 10, 5, 2)


def test_base_80_behind_quarter_cover_needs_55_and_97_fails_critically():
    chance = Chance(test="Small Guns", base=80).plus(("Cover", -25))
    assert (chance.target, Outcome(chance=chance, face=97).verdict) == (55, "critical_failure")


@pytest.mark.parametrize(
    ("steps", "target"), [(-9, 150), (-1, 112), (0, 75), (1, 56), (2, 37), (3, 18), (4, 7), (9, 0)]
)
def test_steps_walk_the_ladder_rounding_down_and_stop_at_its_ends(steps, target):
    assert Chance(test="", base=75).harder(("", steps)).target == target


@given(st.integers(0, 160), st.integers(0, 7), st.integers(-100, 100))
def test_odds_agree_with_icepool(base, mfd, flat):
    target = base * TWENTIETHS[mfd] // 20 + flat if mfd < 7 else 0
    passes = icepool.d100.map(lambda face: face <= 5 or face <= min(95, target))
    assert Chance(test="", base=base, mfd=mfd).plus(("", flat)).odds == passes.probability(True)


@given(st.integers(0, 160), st.integers(0, 160))
def test_opposed_odds_agree_with_icepool(mine, theirs):
    def rungs(base):
        met = lambda face: sum(face <= base * each // 20 for each in TWENTIETHS)  # noqa: E731
        return icepool.d100.map(lambda face: 99 if face <= 5 else -1 if face >= 96 else met(face))

    lead = (rungs(mine) - rungs(theirs)).reroll([0], depth="inf")
    assert opposed_odds(Chance(test="", base=mine), Chance(test="", base=theirs)) == lead.probability(">", 0)
