from fractions import Fraction

import pytest
from icepool import d6, d10, d20, d100

from rules.dice import distribution, odds, roll, totals


def chances(ways):
    return {total: Fraction(count, sum(ways.values())) for total, count in ways.items()}


@pytest.mark.parametrize(
    "text",
    [
        "7",
        "2d6[fire]+1",
        "3dF",
        "3dFkh2",
        "3d4dhdl",
        "3d4kl2>=2",
        "3d4>=3kh2",
        "2d4ro<=2",
        "2d4ro1ro2>=3",
        "2d4ro1kh1",
        "2d4kh1ro1",
        "{d8,2d4}kh1",
        "{d4,d4,3}dl1>=3",
        "{2d4+1}>=6",
        "(d4-d8)/2*--d2",
        "-d4/3-+-d2",
    ],
)
def test_it_agrees_with_making_the_roll_in_every_way(text):
    assert chances(distribution(text)) == odds(lambda source: roll(text, source).total)


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("10d10", 10 @ d10),
        ("20d6+5", 20 @ d6 + 5),
        ("2d100", 2 @ d100),
        ("4d6dl1+1+2+3", d6.highest(4, 3) + 6),
        ("5d6kh3", d6.highest(5, 3)),
        ("2d20kh1+d6+d10", d20.highest(2) + d6 + d10),
        ("12d10>=8", 12 @ d10.map(lambda face: int(face >= 8))),
        ("8d6ro<=2", 8 @ d6.reroll([1, 2], depth=1)),
    ],
)
def test_ordinary_rolls_have_odds(text, oracle):
    assert chances(distribution(text)) == chances(dict(oracle.items()))


@pytest.mark.parametrize("text", ["d6!", "d6rr1", "6/(d2-1)"])
def test_a_roll_that_may_never_end_or_may_fail_has_none(text):
    assert distribution(text) is None


@pytest.mark.parametrize(
    "text",
    [
        "d1000000000",
        "1000d1000000000kh1",
        "1000d2",
        "d2000" + "+1" * 240,
        "d2000+49d2" + "ro7" * 10,
        "9d9ro1kh1",
        "+".join(["4d6dl1"] * 70),
        "{" + ",".join(["d2"] * 160) + "}kh1",
    ],
)
def test_the_work_is_bounded(text, monkeypatch):
    calls = []
    for name in ("calculate", "roll_pool", "score_group"):
        real = getattr(totals, name)
        monkeypatch.setattr(totals, name, lambda *args, real=real: calls.append(real.__name__) or real(*args))

    assert distribution(text) is None
    assert calls.count("calculate") <= 40_000
    assert calls.count("roll_pool") + calls.count("score_group") <= 2_500
