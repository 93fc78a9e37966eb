import pytest

from rules.engine import Refusal

from ..playing import TRACKS

PLAN = {
    "name": "Clover",
    "race": "pegasus",
    "age": "mare",
    "points": {"mind": 1, "body": 2},
    "talents": ["Fast", "Wary"],
    "jobs": {"a": {"name": "Courier"}, "b": {"name": "", "level": 3}},
    "skills": {"a": {"name": "Maps", "level": 2}},
    "purpose": "To arrive in time",
    "element": "Loyalty",
}


def build(game, **changes):
    game.do("Juniper", "build_pony", **PLAN | changes)
    return game.character("Clover")


def test_tracks_follow_from_the_primaries(game):
    pony = build(game)

    assert (pony.sheet.summary, game.tracks(pony, *TRACKS)) == ("Pegasus mare", (7, 4, 7, 9))


@pytest.mark.parametrize(
    ("choices", "primaries", "allowed"),
    [
        ({"race": "earth_pony", "age": "foal", "points": {"mind": 1}}, (3, 1, 3), [1, 2, 2, 5]),
        ({"race": "pegasus", "age": "colt"}, (1, 3, 2), [2, 2, 1, 1]),
        ({"race": "unicorn", "age": "stallion"}, (3, 2, 1), [3, 2, 1, 3]),
        ({"race": "dragon", "dragon_age": "hatchling"}, (2, 2, 2), [2, 2, 1, 2]),
        ({"race": "dragon", "dragon_age": "drake"}, (2, 3, 2), [3, 2, 1, 2]),
    ],
)
def test_an_unfinished_form_previews_what_race_and_age_give(game, choices, primaries, allowed):
    plan = game.preview("Juniper", "build_pony", **choices)

    assert (plan.stats.mind, plan.stats.body, plan.stats.heart) == primaries
    assert [budget.allowed for budget in plan.budgets if not budget.keeps] == allowed


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"points": {"mind": 1, "body": 3}}, "1 attribute point too many"),
        ({"points": {"mind": 1}}, "2 attribute points left"),
        ({"talents": ["Fast", "Fast"]}, "1 Talent left"),
        ({"jobs": {"a": {"name": "Courier", "level": 2}}}, "1 Job point too many"),
        ({"skills": {}}, "2 Skill points left"),
        ({"skills": {"a": {"name": "Maps"}, "b": {"name": " MAPS"}}}, "listed twice"),
        ({"age": "foal", "talents": ["Tireless", "Fast"]}, "already has Tireless"),
        ({"race": "dragon", "dragon_age": "drake", "points": {"body": 3}}, "extra Talent"),
        ({"purpose": " "}, "Special Purpose"),
        ({"element": None}, "Guiding Element"),
        ({"name": ""}, "a name"),
    ],
)
def test_the_builder_says_what_is_wrong(game, changes, reason):
    with pytest.raises(Refusal, match=reason):
        build(game, **changes)


def test_a_foal_is_also_tireless(game):
    assert build(game, age="foal", points={"mind": 1}).sheet.talents == ("Fast", "Wary", "Tireless")


def test_a_drake_has_a_third_talent_and_no_purpose(game):
    sheet = build(game, race="dragon", dragon_age="drake", drake_talent="Tough", points={"body": 3}).sheet

    assert (sheet.talents, sheet.purpose) == (("Fast", "Wary", "Tough"), "")


def test_review_does_not_hold_up_play(game):
    pony = build(game)

    assert not pony.approved
    assert game.check(pony, dice=[10]).total == 15


def test_an_npc_has_stats_only_if_asked(game):
    game.do("GM", "add_npc", name="Crow")
    game.do("GM", "add_npc", name="Bear", preset="creature", stats={"mind": 1, "body": 6, "heart": 2})

    assert game.table.tracks(game.character("Crow")) == {}
    assert game.character("Bear").sheet.summary == "Mind 1, Body 6, Heart 2"
    assert game.tracks(game.character("Bear"), "fortitude") == 8
