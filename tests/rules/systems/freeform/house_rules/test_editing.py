import pytest

from rules.common.characters import every_character
from rules.engine import Refusal
from rules.library.shelves import everything
from rules.library.writing import sheet_numbers
from rules.systems.freeform.character import sheet
from rules.systems.freeform.house_rules.formulas import written
from rules.systems.freeform.house_rules.ruleset import MOST_OF_EACH, ruleset
from rules.table.overrides import numbers


def health(table, character):
    track = table.table.track(character, "health")
    return track.current, track.maximum


def test_a_renamed_attribute_keeps_its_scores_and_formulas(table, maren):
    table.do("GM", "define_attribute", key="strength", name="Might")
    table.do("GM", "define_attribute", name="Strength", default=9)

    rules = ruleset(table.table)
    assert written(rules.rolls[0].formula, rules) == "1d20 + @Might"
    assert table.do("Juniper", "make_roll", character=maren, saved="Force", dice=[1]).events[0].total == 4


def test_overrides_and_templates_use_an_attributes_present_name(table, maren):
    table.do("GM", "save_npc", character=next(each for each in every_character(table.table) if each.npc and each.sheet))
    table.do("GM", "define_attribute", key="strength", name="STR")

    paths = {each.label: each.path for each in numbers(table.table, table.character(maren.name))}
    entry = table.do("GM", "override", character=maren, numbers={paths["STR"]: 5})

    assert "STR" in [event.label for event in entry.events]
    assert "STR" in [each.label for each in sheet_numbers(table.table, everything(table.table)[-1].content)]


def test_a_new_track_reaches_the_retired_too(table, maren):
    table.do("GM", "retire_character", character=maren)

    table.do("GM", "define_track", name="Mana", maximum="@Strength * 2")

    assert table.table.track(maren, "mana").current == 6


def test_a_maximum_follows_its_attribute_and_harm_stays(table, maren):
    table.do("Juniper", "adjust_track", character=maren, track="health", by=4, way="down")

    entry = table.do("Juniper", "edit_sheet", character=maren, scores={"strength": 4})

    assert health(table, maren) == (12, 16)
    assert "Strength 3 → 4" in table.heard("Star", entry)[0].text


def test_an_own_maximum_holds_until_it_is_blanked(table, maren):
    table.do("Juniper", "edit_sheet", character=maren, maxima={"health": 30})
    assert health(table, maren) == (30, 30)

    table.do("Juniper", "edit_sheet", character=maren, was={"maxima.health": "30"})
    assert health(table, maren) == (14, 14)


def test_a_retcon_brings_back_a_removed_track(table, maren):
    table.do("Juniper", "adjust_track", character=maren, track="health", by=1, way="down")
    entry = table.do("GM", "remove_definition", among="tracks", key="health")
    assert "health" not in table.table.tracks(maren)

    table.do("Star", "build_character", name="Odo")
    table.do("GM", "retcon", entry=entry)

    assert (health(table, maren), health(table, table.character("Odo"))) == ((13, 14), (10, 10))


def test_an_own_roll_says_when_its_attribute_has_gone(table, maren):
    table.do("GM", "define_attribute", name="Luck")
    table.do("Juniper", "save_own_roll", character=maren, name="Gamble", formula="d6 + @Luck")
    table.do("GM", "remove_definition", among="attributes", key="luck")

    with pytest.raises(Refusal, match="no longer an attribute"):
        table.do("Juniper", "make_roll", character=maren, saved="Gamble")


@pytest.mark.parametrize(
    ("command", "fields", "words"),
    [
        ("define_attribute", {"name": " WITS"}, "already one called"),
        ("define_attribute", {"name": "A[1]"}, "cannot hold"),
        ("define_track", {"name": "Mana", "maximum": "1d6"}, "without dice"),
        ("define_track", {"name": "Mana", "maximum": "6 / @Wits"}, "maximum of Mana .* divides by zero"),
        ("define_roll", {"key": "gone", "name": "Fly", "formula": "d6"}, "no longer on the list"),
        ("define_initiative", {"formula": "d6 + @Speed"}, "not an attribute"),
        ("remove_definition", {"among": "attributes", "key": "agility"}, "Dodge and initiative"),
    ],
)
def test_rules_that_could_not_work_are_refused(table, command, fields, words):
    with pytest.raises(Refusal, match=words):
        table.do("GM", command, **fields)


def test_the_rules_are_bounded(table):
    for number in range(MOST_OF_EACH - 3):
        table.do("GM", "define_roll", name=f"Roll {number}", formula="d6")

    with pytest.raises(Refusal, match="no room"):
        table.do("GM", "define_roll", name="One more", formula="d6")


def test_a_player_changes_only_their_own_character(table, maren):
    with pytest.raises(Refusal, match="not yours"):
        table.do("Star", "adjust_track", character=maren, track="health", by=1, way="down")


def test_the_log_says_who_moved_a_track_and_how_far_it_went(table, maren):
    move = {"character": maren, "track": "health", "by": 99, "way": "down"}

    assert table.do("Juniper", "adjust_track", **move).events[0].after == 0
    with pytest.raises(Refusal, match="already 0"):
        table.do("Juniper", "adjust_track", **move)


def test_a_new_character_has_the_starting_scores(table):
    table.do("Star", "build_character", name="Odo", scores={"wits": 3, "unknown": 9})

    assert table.character("Odo").sheet.scores == {"strength": 1, "agility": 1, "wits": 3}


def test_an_extra_has_nothing_to_roll(table):
    table.do("GM", "add_npc", name="Gull")

    with pytest.raises(Refusal, match="no sheet"):
        table.do("GM", "make_roll", character=table.character("Gull"), saved="Force")


@pytest.mark.parametrize(
    ("command", "fields", "each"),
    [
        ("define_roll", {"name": "Luck", "formula": "1d6"}, 0),
        ("define_attribute", {"name": "Luck"}, 0),
        ("define_track", {"name": "Luck", "maximum": "1 + @Wits"}, 1),
    ],
)
def test_a_change_of_rules_works_out_only_the_maxima_that_it_changes(table, monkeypatch, command, fields, each):
    worked_out, maximum = [], sheet.maximum
    monkeypatch.setattr(sheet, "maximum", lambda *args: worked_out.append(args) or maximum(*args))

    table.do("GM", command, **fields)

    assert len(worked_out) == each * sum(bool(one.sheet) for one in every_character(table.table))


@pytest.mark.parametrize(("command", "field"), [("define_track", "maximum"), ("define_initiative", "formula")])
def test_a_formula_that_is_worked_out_for_everyone_is_short(table, command, field):
    named = {"name": "Luck"} if command == "define_track" else {}
    table.do("GM", command, **named, **{field: " + ".join(["@Strength"] * 20)})

    with pytest.raises(Refusal, match="at most 60 characters"):
        table.do("GM", command, **dict.fromkeys(named, "Fate"), **{field: "1+" * 30 + "1"})
