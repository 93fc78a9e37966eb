import pytest

from rules.engine import Conflict, Refusal
from rules.table.overrides import numbers


def test_edits_of_different_fields_both_land(table, pony):
    table.do("GM", "edit_character", character=pony, description="Tall", was={"description": pony.description})
    table.do("Juniper", "edit_character", character=pony, backstory="An heir", was={"backstory": pony.backstory})

    edited = table.table.character(pony)
    assert (edited.description, edited.backstory) == ("Tall", "An heir")


def test_the_later_writer_of_a_field_is_given_the_other_text(table, pony):
    was = {"backstory": pony.backstory}
    table.do("GM", "edit_character", character=pony, backstory="A spy", was=was)

    with pytest.raises(Conflict) as conflict:
        table.do("Juniper", "edit_character", character=pony, backstory="An heir", was=was)

    assert conflict.value.theirs == {"backstory": "A spy"}


def test_a_backstory_is_its_players_and_the_gms(table, pony):
    table.do("Juniper", "edit_character", character=pony, backstory="An heir")

    told = {seat: table.view(seat).backstory(pony) for seat in ("GM", "Juniper", "Star", "Onlooker")}

    assert told == {"GM": "An heir", "Juniper": "An heir", "Star": "", "Onlooker": ""}
    assert table.view("Star").character(pony).backstory == ""


def test_a_player_leaves_anothers_tools_alone(table, pony):
    with pytest.raises(Refusal, match="not yours"):
        table.do("Star", "remove_tool", tool=table.table.tools(pony)[0])


def test_overriding_an_attribute_moves_the_maxima_and_is_logged(table, pony):
    mind = next(number for number in numbers(table.table, pony) if number.label == "Mind")
    willpower = table.table.track(pony, "willpower")

    entry = table.do("GM", "override", character=pony, numbers={mind.path: mind.value + 2}, reason="A potion")

    assert table.table.track(pony, "willpower").maximum == willpower.maximum + 2
    (told,) = table.heard("Star", entry)
    assert (told.label, told.before, told.after, told.reason) == ("Mind", mind.value, mind.value + 2, "A potion")


def test_an_override_past_a_tracks_maximum_says_the_range(table, pony):
    with pytest.raises(Refusal, match=r"Energy must be from 0 to \d"):
        table.do("GM", "override", character=pony, numbers={"tracks/energy": 99})


def test_an_override_of_a_number_that_has_moved_shows_the_new_one(table, pony):
    full = table.table.track(pony, "energy").current
    table.do("GM", "adjust_track", character=pony, track="energy", by=-1)

    with pytest.raises(Conflict) as conflict:
        table.do(
            "GM", "override", character=pony, numbers={"tracks/energy": 1}, was={"numbers.tracks/energy": str(full)}
        )

    assert conflict.value.theirs == {"numbers.tracks/energy": str(full - 1)}


def test_an_override_is_told_to_the_characters_own_group(table, pony):
    table.do("GM", "split_party", characters=[pony])

    entry = table.do("GM", "adjust_track", character=pony, track="energy", by=-1)

    assert (len(table.heard("Juniper", entry)), table.heard("Star", entry)) == (1, [])
