from fractions import Fraction

import icepool
import pytest
from icepool import d4, d6, d8

from rules.dice import DiceError, odds, probability, roll


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("2d6+1", 2 @ d6 + 1),
        ("d%", icepool.d100),
        ("4dF", 4 @ icepool.Die([-1, 0, 1])),
        ("4d6dl1", d6.highest(4, 3)),
        ("3d4kl2", d4.lowest(3, 2)),
        ("3d6dhdl", d6.middle(3)),
        ("2d6ro<=2", 2 @ d6.reroll([1, 2], depth=1)),
        ("3d6>=5", 3 @ d6.map(lambda face: int(face >= 5))),
        ("{d8,2d4}kh1", icepool.highest(d8, 2 @ d4)),
        ("(d4-d8)/2", (d4 - d8) // 2),
    ],
)
def test_notation_has_the_distribution_icepool_gives(text, oracle):
    expected = {total: Fraction(ways, oracle.denominator()) for total, ways in oracle.items()}

    assert odds(lambda source: roll(text, source).total) == expected


def test_later_dice_may_depend_on_earlier_faces():
    def succeeds(source):
        face = source(20)
        return source(6) >= 5 if face == 1 else face >= 12

    assert odds(succeeds) == {True: Fraction(7, 15), False: Fraction(8, 15)}


def test_a_decision_without_dice_is_certain():
    assert odds(lambda source: "waived") == {"waived": 1}


def test_an_endless_roll_is_refused():
    with pytest.raises(DiceError, match="past 50 dice"):
        odds(lambda source: roll("d2!", source).total)


def test_too_many_sequences_are_refused(monkeypatch):
    monkeypatch.setattr(probability, "MAX_SEQUENCES", 35)

    with pytest.raises(DiceError, match="more than 35 ways"):
        odds(lambda source: source(6) + source(6))


def test_a_decision_that_changes_between_runs_is_refused():
    sizes = iter([6, 8])

    with pytest.raises(RuntimeError, match="different dice"):
        odds(lambda source: source(next(sizes)))
