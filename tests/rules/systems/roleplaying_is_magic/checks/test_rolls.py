import pytest

from rules.engine import Refusal

from ..playing import card, parts, struck


def test_the_rulebooks_long_example_totals_36(game):
    pony = game.pony(
        body=4,
        willpower=5,
        talents=["Fast"],
        jobs=[{"name": "Courier", "level": 2}],
        skills=[{"name": "Diving", "level": 3}],
        bonuses={"experience": 3},
    )
    goggles, prompt = game.tool(pony, "Goggles", "equipment"), game.call(pony)
    for friend in (game.pony("Bramble"), game.pony("Inkwell")):
        game.act(friend, "assist", prompt=prompt)
    claim = {"talents": ["Fast"], "jobs": ["Courier"], "skills": ["Diving"], "tools": [goggles]}

    check = card(game.answer(pony, "answer_check", claim=claim | {"purpose": True, "willpower": True}, dice=[5, 9]))

    assert [part.value for part in check.parts] == [3, 5, 3, 2, 4, 2, 3, 5]
    assert check.total == 36


def test_willpower_adds_what_was_held_before_spending(game):
    pony = game.pony(willpower=7)

    checks = [game.check(pony, willpower=True, dice=[10]) for _ in range(2)]

    assert [parts(check)["Willpower spent"] for check in checks] == [7, 6]
    assert game.tracks(pony, "willpower") == 5


def test_last_point_of_willpower_adds_the_maximum_then_sidelines(game):
    pony = game.pony(willpower=1)

    check = game.check(pony, "mind", willpower=True, dice=[10])

    assert (check.total, check.sidelined) == (10 + 3 + 9, True)
    assert game.badges(pony) == ["Sidelined"]


@pytest.mark.parametrize(
    ("basis", "bonus"),
    [(["mind"], 3), (["body"], 2), (["mind", "body"], 3), (["body", "heart"], 3), (["energy", "fortitude"], 6)],
)
def test_attribute_bonus_is_the_score_or_half_of_two_rounded_up(game, wren, basis, bonus):
    assert game.check(wren, *basis, dice=[10]).total == 10 + bonus


def test_a_split_check_cannot_mix_primary_and_secondary(game, wren):
    with pytest.raises(Refusal, match="never one of each"):
        game.check(wren, "mind", "courage", dice=[])


def test_a_check_needs_an_attribute(game, wren):
    with pytest.raises(Refusal, match="Pick an attribute"):
        game.act(wren, "loose_check")


def test_special_purpose_adds_half_the_die_rounded_up(game, wren):
    assert parts(game.check(wren, purpose=True, dice=[15]))["Special Purpose"] == 8


def test_only_the_highest_job_and_skill_count(game):
    pony = game.pony(
        jobs=[{"name": "Cook"}, {"name": "Baker", "level": 2}], skills=[{"name": "Pies", "level": 3}, {"name": "Jam"}]
    )

    check = game.check(pony, jobs=["Cook", "Baker"], skills=["Pies", "Jam"], dice=[10])

    assert (check.total, struck(check)) == (10 + 2 + 2 + 3, ["Cook", "Jam"])


@pytest.mark.parametrize(
    "claim",
    [
        {"talents": ["Fast"]},
        {"jobs": ["Spy"]},
        {"skills": ["Lying"]},
        {"spell": "Glow"},
        {"improvise": True},
        {"flight": ["aerobatics"]},
        {"reputation": True},
        {"abilities": ["Luck"]},
    ],
)
def test_nobody_can_claim_what_is_not_on_their_sheet(game, wren, claim):
    with pytest.raises(Refusal, match="does not have"):
        game.check(wren, dice=[], **claim)


@pytest.mark.parametrize(("die", "verdict"), [(12, "failure"), (13, "success")])
def test_meeting_the_difficulty_succeeds(game, wren, die, verdict):
    assert game.check(wren, against=15, dice=[die]).verdict == verdict


def test_natural_20_succeeds_and_refunds_even_the_last_willpower(game):
    pony = game.pony(willpower=1)
    flare = game.tool(pony, "Flare", "item")

    check = game.check(pony, against=70, willpower=True, tools=[flare], dice=[20])

    assert (check.verdict, check.refunded, check.sidelined) == ("critical_success", ("1 Willpower", "Flare"), False)
    assert (game.tracks(pony, "willpower"), game.left(flare)) == (1, 1)


def test_natural_1_fails_and_what_was_spent_is_lost(game, wren):
    flare = game.tool(wren, "Flare", "item")

    check = game.check(wren, against=5, willpower=True, tools=[flare], dice=[1])

    assert (check.verdict, check.total) == ("critical_failure", None)
    assert (game.tracks(wren, "willpower"), game.left(flare)) == (8, 0)


@pytest.mark.parametrize(
    ("dice", "total", "verdict"),
    [
        ([1], 3, "success"),
        ([9, 5], 11, "success"),
        ([5, 1], 7, "success"),
        ([5, 20], None, "critical_success"),
        ([20], None, "critical_success"),
    ],
)
def test_talents_roll_again_once_or_rescue_a_1(game, dice, total, verdict):
    pony = game.pony(talents=["Fast", "Agile"])

    check = game.check(pony, talents=["Fast", "Agile"], against=3, dice=dice)

    assert (check.total, check.verdict) == (total, verdict)
