"""Countdowns and previews, under every way of moving a clock."""

import pytest

from rules.engine import HOUR, MINUTE, Scene
from rules.systems.fallout_equestria.harm.dying import time_to_live

from ..playing import refused


def dying(table, rate=1, **facts):
    pony = table.pony(**{"END": 6} | facts)
    table.afflict(pony, "bleeding", rate=rate)
    table.afflict(pony, "unconscious")
    return pony


def prepare(table, **fields):
    return table.arrange(lambda draft: draft.add(Scene, title="Later", **fields))


def outcomes(forecast):
    return {each.character: [status.label for status in each.statuses] for each in forecast.outcomes}


@pytest.mark.parametrize(
    ("rate", "left", "words"), [(1, 42, "42 seconds"), (3, 18, "18 seconds"), (0, 1800, "30 minutes")]
)
def test_the_countdown_ends_when_they_really_die(table, rate, left, words):
    pony = dying(table, rate)
    assert table.badges(pony, "Star")[0] == f"Dying: {words} left"

    table.skip(seconds=left - 1)
    assert table.badges(pony)[0] == "Dying: 1 second left"
    table.skip(seconds=1)
    assert table.badges(pony) == ["Dead"]


def test_a_countdown_that_depends_on_dice_gives_both_ends(table):
    pony = dying(table, 0)
    table.afflict(pony, "fire", dice=[4])
    assert table.badges(pony)[0] == "Dying: 18 seconds to 30 minutes left"


def test_players_get_no_countdown_for_an_npc(table):
    assert table.badges(dying(table, npc=True), "Star") == ["Down"]


def test_a_countdown_is_never_read_off_another_groups_clock(table):
    pony, _ = dying(table), table.pony()
    table.gm("split_party", characters=[pony])
    table.skip(hours=1)
    assert table.badges(pony)[0] == "Dying"


def test_a_skips_preview_is_what_will_happen(table):
    pony, start = dying(table), table.table.scene.time

    forecast = table.preview("GM", "skip_time", hours=1)

    (bleeding,) = forecast.due
    assert (bleeding.times, bleeding.first - start, forecast.outcomes[0].after) == (7, 6, 42)
    assert (outcomes(forecast), forecast.time) == ({pony.id: ["Dead"]}, start + HOUR)


def test_a_preview_gives_both_ends_of_what_dice_decide(table):
    pony = table.pony()
    table.afflict(pony, "fire", dice=[4])

    forecast = table.preview("GM", "skip_time", minutes=1)

    (outcome,) = forecast.outcomes
    assert [each.label for each in forecast.due] == ["Fire deals 3d12 to every location (rounds left: 4)"]
    assert (outcome.rolled, outcome.statuses, outcome.on_high_dice[0].label) == (True, (), "Dead")


@pytest.mark.parametrize("rate", [0, 1])
def test_setting_the_clock_back_gives_the_dying_no_more_time(table, rate):
    pony = dying(table, rate)
    left = time_to_live(table.table, pony.id)

    table.gm("set_clock", at="03:00")

    assert time_to_live(table.table, pony.id) == left
    table.skip(seconds=left.most)
    assert table[pony].condition.dead


def test_going_back_first_shows_what_it_postpones(table):
    pony = dying(table, 0)
    table.gm("add_condition", character=pony, label="Lucky", minutes=5)
    assert [each.effect.label for each in table.preview("GM", "set_clock", at="03:00").postponed] == ["“Lucky” ends"]


def test_a_meanwhile_gives_the_dying_no_more_time(table):
    pony, _ = dying(table), table.pony()
    table.gm("split_party", characters=[pony], meanwhile=True, hours=2)
    assert table.badges(pony)[0] == "Dying: 42 seconds left"


def test_the_retired_gain_no_time_from_a_clock_set_back(table):
    pony = dying(table)
    table.gm("retire_character", character=pony)
    table.gm("set_clock", at="03:00")
    table.gm("retire_character", character=pony, retired=False)
    assert table.badges(pony)[0] == "Dying: 42 seconds left"


def test_going_live_splitting_and_rejoining_show_a_death_first(table):
    pony, friend = dying(table), table.pony()
    later, dead = prepare(table, opens_at=12 * HOUR), {pony.id: ["Dead"]}

    assert outcomes(table.preview("GM", "go_live", scene=later)) == dead
    assert outcomes(table.preview("GM", "split_party", characters=[pony], scene=later)) == dead
    table.gm("split_party", characters=[friend], scene=later)
    assert outcomes(table.preview("GM", "rejoin", scene=later)) == dead
    assert not table[pony].condition.dead


@pytest.mark.parametrize("hour", [1, 20])
def test_an_npc_moved_to_a_prepared_scene_has_the_same_time_left_when_it_opens(table, hour):
    raider, later = dying(table, npc=True), prepare(table, time=hour * HOUR)
    table.gm("move_npc", character=raider, scene=later)
    table.skip(hours=2)
    table.gm("go_live", scene=later)
    assert table.badges(raider)[0] == "Dying: 42 seconds left"


def test_an_npc_left_behind_has_lived_through_the_time_until_the_party_returns(table):
    raider, home = dying(table, npc=True), table.table.scene
    table.gm("move_npc", character=raider, scene=home)
    table.gm("go_live", scene=prepare(table))
    table.skip(hours=2)

    assert outcomes(table.preview("GM", "go_live", scene=home)) == {raider.id: ["Dead"]}
    table.gm("go_live", scene=home)
    assert (table.badges(raider), table.table.scene.time) == (["Dead"], home.time + 2 * HOUR)


def test_a_medic_is_told_who_would_die_while_a_try_fails_but_not_of_an_npc(table):
    medic, patient, bleeder, _ = table.pony(), table.pony(), dying(table), dying(table, npc=True)
    table.harm(patient, 3, "left_fore")

    care = table.preview("Juniper", "treat", character=medic, patient=patient, care="set")

    assert (care.lost, care.dead) == (10 * MINUTE, [bleeder.name])


def test_the_log_tells_causes_before_what_follows(table):
    pony = table.pony()
    table.afflict(pony, "bleeding")

    assert [event.text for event in table.afflict(pony, "unconscious").events] == [
        "Pony 1 is unconscious.",
        "Pony 1 is dying, and must be stabilised.",
    ]
    assert [event.text for event in table.afflict(pony, "cured").events] == ["Pony 1 is stable.", "Pony 1 comes round."]


def test_a_skip_too_busy_to_resolve_says_how_far_to_go(table, monkeypatch):
    monkeypatch.setattr("rules.engine.clock.MOST_WORK", 1)
    ponies = [dying(table), dying(table)]

    with refused("Skip 11 seconds or less"):
        table.preview("GM", "skip_time", hours=1)
    with refused("Skip 11 seconds or less"):
        table.skip(hours=1)
    table.skip(seconds=11)
    assert [table.wounds(pony) for pony in ponies] == [{"torso": 1}] * 2


def test_with_a_crowd_dying_no_countdown_is_worked_out(table, monkeypatch):
    monkeypatch.setattr("rules.systems.fallout_equestria.harm.dying.MOST_COUNTDOWNS", 1)
    pony, _ = dying(table), dying(table, npc=True)
    assert (table.badges(pony)[0], table.badges(pony, "Star")[0]) == ("Dying", "Dying: 42 seconds left")
