import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine import Character, Refusal
from rules.systems.tecc.character.sheet import Trait
from tests.rules.systems.tecc.playing import Board


def counter(table, **fields):
    table.do("GM", "save_counter", **{"name": "Health"} | fields)
    return table.lists.counters[-1].key


def test_a_new_attribute_reaches_every_sheet_retired_ones_too(table):
    pony = table.pony()
    table.do("GM", "retire_character", character=pony)

    table.do("GM", "save_attribute", name="Agility", score=4)

    assert table.sheet(pony).attributes["Agility"] == 4


def test_renaming_keeps_scores_points_and_links(table):
    pony = table.tracker()
    table.do("GM", "save_attribute", key=table.key("Perception"), name="Senses")

    table.do("GM", "save_skill", key=table.key("Urban Tracking"), name="Tailing", attribute=table.key("Senses"))

    assert table.roll(pony, "Tailing", 1).level == 5


def test_saving_a_listing_as_it_is_logs_nothing(table):
    assert table.do("GM", "save_attribute", key=table.key("Strength"), name="Strength").events == []


def test_an_attribute_and_a_skill_cannot_share_a_name(table):
    with pytest.raises(Refusal, match="already one called"):
        table.do("GM", "save_skill", name=" strength")


def test_removing_an_attribute_unlinks_its_skills_and_drops_its_modifiers(table):
    key = table.key("Perception")
    pony = table.pony(perception=8, skills={"Sneaking": 3}, traits=(Trait(name="Keen", value=1, on=key),))

    table.do("GM", "remove_listing", key=key)

    assert (table.roll(pony, "Sneaking", 1).level, table.sheet(pony).traits) == (3, ())


def test_the_last_attribute_stays(table):
    for name in ("Strength", "Intelligence", "Perception"):
        table.do("GM", "remove_listing", key=table.key(name))

    with pytest.raises(Refusal, match="at least one attribute"):
        table.do("GM", "remove_listing", key=table.key("Charisma"))


def test_what_a_check_waits_for_stays(table):
    table.call(table.pony(), using="Lore")

    with pytest.raises(Refusal, match="A check is waiting"):
        table.do("GM", "remove_listing", key=table.key("Lore"))


def test_a_list_has_a_limit(table):
    for number in range(10):
        counter(table, name=f"Counter {number}")

    with pytest.raises(Refusal, match="at most 10 counters"):
        counter(table)


def test_a_counter_follows_its_listing(table):
    pony = table.pony()
    key = counter(table, maximum=5)
    table.do("Juniper", "adjust_track", character=pony, track=key, by=-2)

    counter(table, key=key, name="Vigour", maximum=8)
    track = table.table.track(pony, key)
    assert (track.label, track.current, track.maximum) == ("Vigour", 6, 8)
    table.do("GM", "remove_listing", key=key)

    assert table.table.tracks(pony) == {}


def test_the_log_names_the_player_who_moves_a_counter(table):
    pony, key = table.pony(), counter(table, name="Health", maximum=5)

    entry = table.do("Juniper", "adjust_track", character=pony, track=key, by=-9)

    assert (entry.events[0].player, entry.events[0].before, entry.events[0].after) == ("Juniper", 5, 0)
    with pytest.raises(Refusal, match="already 0"):
        table.do("Juniper", "adjust_track", character=pony, track=key, by=-1)


def test_players_move_only_their_own_counters(table):
    with pytest.raises(Refusal, match="not yours to play"):
        table.do("Star", "adjust_track", character=table.pony(), track=counter(table, maximum=5), by=-1)


edits = st.tuples(
    st.sampled_from(["save_attribute", "save_skill", "save_counter", "remove_listing"]),
    st.sampled_from(["", "k1", "k3", "k5", "k10", "k14", "k15"]),
    st.sampled_from(["Lore", "Strength", "Luck", "luck", "Mr. Fix-it"]),
)


@given(st.lists(edits, max_size=8))
def test_sheets_follow_any_run_of_edits(run):
    table = Board(sample=True)
    for command, key, name in run:
        try:
            table.do("GM", command, key=key, **({} if command == "remove_listing" else {"name": name}))
        except Refusal:
            continue

    for character in (row for row in table.table if isinstance(row, Character)):
        assert list(character.sheet.attributes) == [each.name for each in table.lists.attributes]
        assert character.sheet.skills.keys() <= {each.name for each in table.lists.skills}
        assert list(table.table.tracks(character)) == [each.key for each in table.lists.counters]
