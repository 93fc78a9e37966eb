from datetime import UTC, datetime, timedelta

import pytest

from rules.engine import Refusal
from rules.engine.alarms import Alarm
from rules.systems.magical_girl.character.sheet import Ability


def judo(score=6, marks=3, **facts):
    return [Ability(name="Judo", score=score, marks=marks, **{"mastered": True} | facts)]


def due(school):
    return datetime.fromtimestamp(school.alarm.due, UTC)


def set_at(school, moment, zone="Europe/Paris"):
    school.house(advance_at_midnight=False)
    school.now = datetime.fromisoformat(moment)
    school.house(advance_at_midnight=True, advance_timezone=zone)


@pytest.mark.parametrize(
    ("facts", "marks"),
    [({}, [1, 2, 3, 3]), ({"mastered": False}, [0] * 4), ({"mastered": False, "kind": "power"}, [1, 2, 3, 3])],
)
def test_trying_a_mastered_skill_or_a_power_marks_it_up_to_three(school, facts, marks):
    girl = school.girl(abilities=judo(marks=0, **facts))

    assert [school.check(girl, "Judo", face).marks for face in (1, 10, 1, 10)] == marks
    assert school.ability(girl, "Judo").marks == marks[-1]


@pytest.mark.parametrize(("score", "face", "after"), [(6, 7, 7), (6, 6, 6), (10, 10, 10)])
def test_a_roll_above_the_skill_raises_it_and_the_marks_go_either_way(school, score, face, after):
    girl = school.girl(abilities=judo(score))

    school.do("GM", "end_session", dice=[face])

    assert school.sheet(girl).abilities == tuple(judo(after, marks=0))


def test_two_marks_wait(school):
    girl = school.girl(abilities=judo(marks=2))

    school.do("GM", "end_session")

    assert school.ability(girl, "Judo").marks == 2


def test_sickness_does_not_touch_improvement(school):
    girl = school.girl(abilities=judo())
    school.expose(girl, 4, 10)

    school.do("GM", "end_session", dice=[6])

    assert school.ability(girl, "Judo").score == 6


def test_midnight_rolls_and_cannot_be_retconned(school):
    girl = school.girl(abilities=judo())
    school.now = due(school)

    entry = school.ring(7)

    assert (school.ability(girl, "Judo").score, entry.undoable) == (7, False)
    assert school.heard("Onlooker", entry)[1].after == 7


def test_midnight_does_not_come_early(school):
    school.now = due(school) - timedelta(seconds=1)

    with pytest.raises(Refusal, match="not due"):
        school.ring()


def test_a_midnight_without_marks_says_nothing(school):
    school.now = due(school)

    assert school.heard("GM", school.ring()) == []


@pytest.mark.parametrize(
    ("zone", "start", "midnights"),
    [
        ("Europe/Paris", "2027-03-26T12:00Z", ["03-26 23:00", "03-27 23:00", "03-28 22:00", "03-29 22:00"]),
        ("Europe/Paris", "2027-10-29T12:00Z", ["10-29 22:00", "10-30 22:00", "10-31 23:00", "11-01 23:00"]),
        # Havana changes its clocks at midnight itself, which it skips in March and has twice in November.
        ("America/Havana", "2025-03-07T12:00Z", ["03-08 05:00", "03-09 05:00", "03-10 04:00"]),
        ("America/Havana", "2025-10-31T12:00Z", ["11-01 04:00", "11-02 04:00", "11-03 05:00"]),
    ],
)
def test_one_midnight_a_date_across_daylight_saving(school, zone, start, midnights):
    set_at(school, start, zone)
    rung = []

    for _ in midnights:
        school.now = due(school)
        rung.append(f"{school.now:%m-%d %H:%M}")
        school.ring()

    assert rung == midnights


def test_a_week_of_downtime_is_one_roll_and_then_the_coming_midnight(school):
    school.girl(abilities=judo())
    school.now = datetime(2027, 1, 9, 12, tzinfo=UTC)

    school.ring(7)

    assert due(school) == datetime(2027, 1, 9, 23, tzinfo=UTC)


def test_moving_west_does_not_give_one_date_two_midnights(school):
    school.now = due(school)
    school.ring()

    school.house(advance_timezone=" america/new york")

    assert school.table.house_rules.advance_timezone == "America/New_York"
    assert due(school) == datetime(2027, 1, 4, 5, tzinfo=UTC)


def test_changing_zone_does_not_lose_a_roll_that_is_overdue(school):
    overdue = school.alarm
    school.now = due(school) + timedelta(hours=1)

    school.house(advance_timezone="Asia/Tokyo")

    assert school.alarm == overdue


@pytest.mark.parametrize("zone", ["Mars/Olympus", "localtime", "Europe"])
def test_an_unknown_zone_is_refused(school, zone):
    assert "not a time zone" in school.refusal("GM", "edit_settings", house_rules={"advance_timezone": zone})


def test_live_play_has_no_midnight(school):
    school.house(advance_at_midnight=False)

    assert not school.table.children(Alarm, None)


def test_a_retcon_reaches_back_past_midnight_and_leaves_it_alone(school):
    girl = school.girl(abilities=judo())
    school.expose(girl, 4, 10)
    skip = school.skip([1], days=2)
    school.now = due(school)
    school.ring(7)
    school.house(advance_timezone="Asia/Tokyo")
    alarm = school.alarm

    school.do("GM", "retcon", entry=skip.id)

    assert (school.penalty(girl), school.ability(girl, "Judo").score, school.alarm) == (-4, 7, alarm)


def test_a_mark_that_midnight_has_spent_cannot_be_retconned(school):
    girl = school.girl(abilities=judo(marks=2))
    school.check(girl, "Judo", 1)
    third_mark = school.table.seq
    school.now = due(school)
    school.ring(7)

    assert "A timed event has changed the character “Noor”" in school.refusal("GM", "retcon", entry=third_mark)


def test_a_midnight_set_while_the_servers_clock_was_ahead_is_set_again(school):
    true_time, tonight = school.now, due(school)
    school.now += timedelta(days=30)
    school.ring()

    school.now = true_time
    school.do("GM", "say", text="Back")

    assert due(school) == tonight
