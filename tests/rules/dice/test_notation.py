import re

import pytest

from rules.dice import DiceError, roll, scripted


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Say what to roll"),
        ("fireball", "does not start with dice"),
        ("d20 +", "must follow “+”"),
        ("2d6 + fire", "not “fire”"),
        ("(d6", "still open"),
        ("(d6}", "matching closing bracket"),
        ("d6)", "never opened"),
        ("d6,d8", "belongs in a group"),
        ("d6 [fire", "not a label"),
        ("d6*1.5", "whole numbers"),
        ("d0", "no sides"),
        ("0d6", "no dice"),
        ("4d6zz1", "“zz1” is not a modifier"),
        ("4d6r1", "as in ro1, or rr to keep rerolling, as in rr1"),
        ("4d6r", "bare r"),
        ("5d10>7", "Write >=7 to include 7, or >=8"),
        ("2d6ro<3", "Write <=3 to include 3, or <=2"),
        ("4d6d1", "Write dl1"),
        ("3d6x10", "Write *10 to multiply"),
        ("d6!!", "single !"),
        ("d6ro", "Say which faces"),
        ("d6>=2<=4", "only once"),
        ("{d6,d8}!", "group cannot explode"),
        ("1d1!", "never stop"),
        ("1d6rr<=6", "never stop"),
        ("dF!>=-1", "never stop"),
        ("1001d6", "1,000 dice"),
        ("600d6+600d6", "1,000 dice"),
        ("d" + "9" * 400, "too large"),
        ("d6+" + "9" * 400, "too large"),
        ("(" * 21 + "d6" + ")" * 21, "20 levels"),
        ("{" * 21 + "d6" + "}" * 21, "20 levels"),
        ("(" * 400 + "d6" + ")" * 400, "500 characters"),
        ("d6 \x00", "not text"),
        ("4d6 dl1", "must touch its dice"),
        ("2d20 KH + 3", "must touch its dice"),
        ("4d6 drop lowest", "must touch its dice"),
        ("1d8+2 d", "must touch its dice"),
        ("(2d6)kh1", "must touch its dice"),
        ("d6 !", "must touch its dice"),
        ("5d10 >= 8", "touches its dice"),
        ("1d6 x 2", "Write * to multiply"),
        ("2d6 3", "operator such as + is missing"),
        ("d20 d4", "operator such as + is missing"),
        ("d6 ^ 2", "operator such as + is missing"),
        ("d6 plus 2", "operator such as + is missing"),
        ("d6+3fire", "not dice notation"),
        ("d8 slashing + 2d6 fire", "would not be rolled"),
        ("d8 slashing +3", "would not be rolled"),
    ],
)
def test_a_slip_is_named_before_any_die_is_rolled(text, cause):
    with pytest.raises(DiceError, match=re.escape(cause)):
        roll(text, scripted([]))


@pytest.mark.parametrize(
    "comment",
    [
        "",
        "dazzle them",
        "to hit",
        "Kick the DOOR – hard!",
        "x-ray vision",
        "rod of wonder",
        "DC 15",
        "(sneaking)",
        "2nd try",
        "with my +1 sword",
        "魔法",
    ],
)
def test_trailing_words_are_the_comment(comment):
    result = roll(f"1d8 + 2 {comment}", scripted([5]))

    assert (result.notation, result.total, result.comment) == ("1d8+2", 7, comment)


def test_anything_after_a_hash_is_the_comment():
    result = roll("d8[#1]# dl1 + 2d6 #2", scripted([5]))

    assert (result.notation, result.comment) == ("d8[#1]", "dl1 + 2d6 #2")
