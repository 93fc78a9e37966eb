import pytest

from rules.engine import Refusal, WoundTrack
from rules.story.marks import Condition, conditions


def test_an_empty_counter_means_nothing_to_the_game(table):
    pony = table.table.character(table.ponies["Star"])
    tracks, statuses = table.table.tracks(pony), table.table.system.statuses(table.table, pony)

    table.do("Star", "add_counter", character=pony, label="Apples", current=0)

    assert (table.table.tracks(pony), table.table.system.statuses(table.table, pony)) == (tracks, statuses)


def test_a_counter_stops_at_its_maximum(table):
    table.do("Star", "add_counter", character=table.ponies["Star"], label="Apples", maximum=3)

    table.do("Star", "adjust_track", character=table.ponies["Star"], track=table.newest(WoundTrack).handle, by=9)

    assert table.newest(WoundTrack).current == 3


def test_players_see_only_the_open_marks_of_an_npc(table):
    table.do("GM", "add_npc", name="Miller")
    miller = table.character("Miller")

    table.do("GM", "add_condition", character=miller, label="Floury")
    secret = table.do("GM", "add_condition", character=miller, label="Lying", secret=True)

    assert [status.label for status in conditions(table.view("Star"), miller.id)] == ["Floury"]
    assert not table.heard("Star", secret)


def test_a_timed_condition_wears_off_by_its_own_groups_clock(table):
    wren, mill = table.ponies["Juniper"], table.split()
    added = table.do("GM", "add_condition", character=wren, label="Soaked", minutes=30)
    table.do("GM", "skip_time", hours=1)
    assert conditions(table.table, wren)
    assert table.heard("Juniper", added)
    assert not table.heard("Star", added)

    table.do("GM", "switch_scene", scene=mill)
    table.do("GM", "skip_time", minutes=30)

    assert not conditions(table.table, wren)


def test_removing_a_condition_stops_its_timer(table):
    table.do("Star", "add_condition", character=table.ponies["Star"], label="Soaked", minutes=30)

    table.do("Star", "remove_condition", condition=table.newest(Condition))

    assert not table.table.effects(table.ponies["Star"])


def test_a_condition_is_not_added_twice(table):
    table.do("Star", "add_condition", character=table.ponies["Star"], label="Soaked")

    with pytest.raises(Refusal, match="already has"):
        table.do("Star", "add_condition", character=table.ponies["Star"], label=" soaked ")


def test_a_player_cannot_mark_a_friends_character(table):
    with pytest.raises(Refusal, match="not yours"):
        table.do("Star", "add_condition", character=table.ponies["Juniper"], label="Soaked")


@pytest.mark.parametrize(
    ("command", "fields", "words"),
    [
        ("add_condition", {"label": "soaked"}, "already has"),
        ("add_counter", {"label": "Apples", "current": 6, "maximum": 5}, "above its maximum"),
    ],
)
def test_a_mark_that_makes_no_sense_is_refused(table, command, fields, words):
    table.do("Juniper", "add_condition", character=table.ponies["Juniper"], label="Soaked")

    with pytest.raises(Refusal, match=words):
        table.do("Juniper", command, character=table.ponies["Juniper"], **fields)


def test_removing_a_condition_leaves_anothers_end_in_place(table):
    pony = table.ponies["Juniper"]
    table.do("Juniper", "add_condition", character=pony, label="Soaked", minutes=10)
    table.do("Juniper", "add_condition", character=pony, label="Dizzy", minutes=5)

    table.do("Juniper", "remove_condition", condition=table.newest(Condition))

    assert [timed.effect.label for timed in table.table.effects(pony)] == ["“Soaked” ends"]


def test_a_condition_is_not_timed_where_no_clock_runs(table):
    table.do("GM", "add_npc", name="Cook", scene=table.prepare())

    with pytest.raises(Refusal, match="no clock"):
        table.do("GM", "add_condition", character=table.character("Cook"), label="Asleep", minutes=5)


def test_a_character_has_room_for_so_many_conditions(table):
    for number in range(Condition.limit):
        table.do("GM", "add_condition", character=table.ponies["Star"], label=f"Curse {number}")

    with pytest.raises(Refusal, match="no room for another condition"):
        table.do("GM", "add_condition", character=table.ponies["Star"], label="One more")


def test_an_empty_counter_goes_no_lower(table):
    table.do("Star", "add_counter", character=table.ponies["Star"], label="Apples")

    with pytest.raises(Refusal, match="already 0"):
        table.do("Star", "adjust_track", character=table.ponies["Star"], track=table.newest(WoundTrack).handle, by=-1)


def test_a_players_character_has_no_secret_marks(table):
    with pytest.raises(Refusal, match="Only an NPC's"):
        table.do("GM", "add_condition", character=table.ponies["Star"], label="Cursed", secret=True)


def test_a_player_neither_moves_nor_removes_a_track_that_the_rules_keep(table):
    pony = table.ponies["Star"]
    track = next(iter(table.table.tracks(pony).values()))

    with pytest.raises(Refusal, match="Only the GM can change"):
        table.do("Star", "adjust_track", character=pony, track=track.key, by=-1)
    with pytest.raises(Refusal, match="comes from the rules"):
        table.do("Star", "remove_counter", counter=track)


@pytest.mark.parametrize("secret", [True, False])
def test_players_hear_an_npcs_counter_move_unless_it_is_secret(table, secret):
    table.do("GM", "add_npc", name="Miller")
    miller = table.character("Miller")
    table.do("GM", "add_counter", character=miller, label="Greed", secret=secret)

    entry = table.do("GM", "adjust_track", character=miller, track=table.newest(WoundTrack).handle, by=2)

    assert entry.gm_alone == secret
    assert [each.current for each in table.view("Star").counters(miller)] == ([] if secret else [2])
