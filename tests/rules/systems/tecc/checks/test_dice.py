from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine import Refusal
from rules.systems.tecc.character.sheet import Trait
from tests.rules.systems.tecc.playing import Board


def test_an_attribute_of_8_fails_on_a_10(table):
    assert table.roll(table.pony(strength=8), "Strength", 10).succeeded is False


def test_strength_8_passes_on_1_to_8(table):
    assert table.chance(table.pony(strength=8), "Strength") == (Fraction(80, 100), [1, 2, 3, 4, 5, 6, 7, 8])


def test_strength_10_with_a_penalty_of_3_is_7(table):
    pony = table.pony(strength=10)

    assert table.roll(pony, "Strength", 1, penalty=3).level == 7
    assert table.chance(pony, "Strength", penalty=3).success == Fraction(70, 100)


@pytest.mark.parametrize(("die", "verdict"), [(7, "Marginal success"), (10, "Minor failure")])
def test_degrees_of_strength_10_with_a_penalty_of_3(table, die, verdict):
    assert table.roll(table.pony(strength=10), "Strength", die, penalty=3).verdict == verdict


def test_perception_8_and_3_points_of_urban_tracking_add_5(table):
    rolled = table.roll(table.tracker(), "Urban Tracking", 11)

    assert [(part.label, part.value) for part in rolled.parts] == [("Urban Tracking", 3), ("Perception bonus", 2)]
    assert (rolled.face, rolled.level, rolled.verdict) == (11, 5, "")


@pytest.mark.parametrize(("target", "needed"), [(7, 2), (20, 15), (25, 20)])
def test_what_the_tracker_needs(table, target, needed):
    assert table.chance(table.tracker(), "Urban Tracking", target=target).faces[0] == needed


@pytest.mark.parametrize(
    ("target", "die", "verdict"),
    [
        (7, 1, "Marginal failure"),
        (7, 2, "Marginal success"),
        (7, 10, "Critical success"),
        (20, 7, "Critical failure"),
        (20, 20, "Major success"),
        (26, 20, "Marginal failure"),
        (6, 1, "Marginal success"),
    ],
)
def test_the_trackers_degrees(table, target, die, verdict):
    assert table.roll(table.tracker(), "Urban Tracking", die, target=target).verdict == verdict


def test_an_untrained_skill_still_gets_its_attribute_bonus(table):
    assert table.roll(table.tracker(), "Sneaking", 5).level == 2


def test_a_roll_with_no_target_has_no_odds(table):
    assert table.chance(table.pony(), "Lore") is None


def test_a_score_of_0_always_fails_and_10_always_passes(table):
    pony = table.pony(strength=10)

    assert table.chance(pony, "Strength", penalty=10).success == 0
    assert table.roll(pony, "Strength", 10).verdict == "Marginal success"


def test_by_house_rule_a_10_always_fails(table):
    table.house(natural_10_fails=True)
    pony = table.pony(strength=14)

    assert table.roll(pony, "Strength", 10).verdict == "Marginal failure"
    assert table.chance(pony, "Strength").success == Fraction(9, 10)


def test_a_modifier_on_an_attribute_counts_for_its_skills_bonus_too(table):
    pony = table.pony(strength=7, traits=(Trait(name="Yak", value=1, on=table.key("Strength")),))

    assert (table.roll(pony, "Strength", 1).level, table.roll(pony, "Athletics", 1).level) == (8, 2)


def test_a_modifier_on_a_skill_counts_for_it_alone(table):
    pony = table.pony(traits=(Trait(name="Tone deaf", value=-3, on=table.key("Performing")),))

    assert (table.roll(pony, "Performing", 1).level, table.roll(pony, "Persuasion", 1).level) == (-3, 0)


def test_an_occasional_modifier_counts_once_and_only_when_ticked(table):
    pony = table.pony(traits=(Trait(name="Aloft", value=2),))

    assert table.roll(pony, "Lore", 1).level == 0
    assert table.roll(pony, "Lore", 1, traits=["Aloft", "Aloft"], circumstances=-1).level == 1
    assert table.roll(pony, "Strength", 1, traits=["Aloft"]).level == 7


def test_a_modifier_that_is_not_on_the_sheet_is_refused(table):
    with pytest.raises(Refusal, match="no longer on the sheet"):
        table.roll(table.pony(), "Lore", 1, traits=["Lucky"])


def test_nobody_rolls_for_another_players_character(table):
    with pytest.raises(Refusal, match="not yours to play"):
        table.roll(table.pony(seat="Star"), "Lore", 1)


@given(st.integers(0, 14), st.integers(-5, 15), st.integers(0, 9), st.integers(0, 35))
def test_odds_agree_with_icepool(score, penalty, points, target):
    table = Board()
    pony = table.pony(intelligence=score, skills={"Lore": points})
    bonus = (score >= 6) + (score >= 8) + (score >= 10)

    under = icepool.d10.probability("<=", score - penalty)
    over = (icepool.d20 + points + bonus).probability(">=", target)

    assert table.chance(pony, "Intelligence", penalty=penalty).success == under
    assert table.chance(pony, "Lore", target=target).success == over
