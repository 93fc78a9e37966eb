import pytest

from rules.dice import DiceError, Roll, scripted, split_inline


@pytest.mark.parametrize(
    ("text", "faces", "pieces"),
    [
        ("I leap [d20+2] and land [[2d6]].", [12, 3, 4], ["I leap ", 14, " and land ", 7, "."]),
        ("[ 2 + D4 ][[2*3]]", [1], [3, 6]),
        ("[[d6[fire]]] [d6 [cold] + 1]", [2, 3], [2, " ", 4]),
        ("[{d8,d6}kh1]", [2, 5], [5]),
        ("[4dF]", [3, 3, 3, 2], [3]),
        ("[d20 # to hit]", [9], [9]),
        ("[[d20 to hit]]", [9], [9]),
        ("[aside: [d4]]", [2], ["[aside: ", 2, "]"]),
        ("`[d6]` [d4] ` [d4]", [1, 2], ["`[d6]` ", 1, " ` ", 2]),
        ("`a\n\n[d4] b`", [1], ["`a\n\n", 1, " b`"]),
        ("```\n[d6]\n```\n[d4]", [1], ["```\n[d6]\n```\n", 1]),
        ("\\\\[d4]", [1], ["\\\\", 1]),
    ],
)
def test_a_message_is_split_at_its_rolls(text, faces, pieces):
    found = split_inline(text, scripted(faces))

    assert [piece.total if isinstance(piece, Roll) else piece for piece in found] == pieces


@pytest.mark.parametrize(
    "text",
    [
        "[sic] [3] [2+2] [] [R2D2] [3D]",
        "[Roll 12 or higher to find the trail.]",
        "[2d6 goblins appear] [d20s are fun] [d20 🎲]",
        "[d20](https://example.org) [[1]](https://example.org)",
        "https://example.org/?dice[d6]=1",
        "`[d20]` ``a ` [[2d6]]``",
        "~~~\n\n[d20]\n~~~",
        "```text\n[d20]",
        "\\[d20] \\[[2d6]] [d20\\]",
        pytest.param("[" * 20_000, id="20,000 brackets"),
    ],
)
def test_other_brackets_stay_text(text):
    assert split_inline(text, scripted([])) == (text,)


@pytest.mark.parametrize("slip", ["[[fire]]", "[[2d6", "[d20+]", "[4d6zz1]", "[4d6 dl1]", "[2d6 + fire]", "[d0]"])
def test_a_slip_refuses_the_message_before_any_roll(slip):
    with pytest.raises(DiceError):
        split_inline(f"[d6] and {slip}", scripted([]))


def test_the_dice_limit_covers_the_whole_message():
    with pytest.raises(DiceError, match="1,000 dice"):
        split_inline("[600d6] [[600d6]]", lambda sides: 1)
