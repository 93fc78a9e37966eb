from fractions import Fraction
from math import ceil

import icepool
import pytest

from rules.systems.roleplaying_is_magic.checks.dice import chance


def test_d20_plus_8_against_20_with_a_talent():
    assert chance(8, 20, talent=True, purpose=False) == Fraction(675, 1000)


@pytest.mark.parametrize("talent", [False, True])
@pytest.mark.parametrize("purpose", [False, True])
@pytest.mark.parametrize(("bonus", "target"), [(0, 1), (3, 5), (4, 5), (8, 20), (2, 30), (20, 15), (1, 70)])
def test_odds_agree_with_icepool(bonus, target, talent, purpose):
    d20 = icepool.d20
    kept = d20.map(lambda first: 1 if first == 1 else icepool.highest(first, d20)) if talent else d20

    def succeeds(die):
        return die == 20 or ((die > 1 or talent) and die + bonus + purpose * ceil(die / 2) >= target)

    assert chance(bonus, target, talent=talent, purpose=purpose) == kept.map(succeeds).probability(True)


@pytest.mark.parametrize("target", [8, 15, 24])
def test_a_dragons_half_strength_purpose_agrees_with_icepool(target):
    succeeds = icepool.d20.map(lambda die: die == 20 or (die > 1 and die + 3 + ceil(die / 4) >= target))

    assert chance(3, target, talent=False, purpose=True, halved=True) == succeeds.probability(True)
