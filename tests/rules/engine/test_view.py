import pytest
from pydantic import ValidationError

from rules.engine import Character, View, Viewer, derived
from rules.engine.render_cache import RenderCache
from rules.engine.table import Step
from rules.engine.view import touched
from tests.rules.sandbox import Sandbox


@pytest.fixture
def table():
    return Sandbox("roleplaying_is_magic", sample=True)


def test_a_player_sees_an_npcs_name_and_none_of_its_numbers(table):
    npc = next(each for each in table.table.cast if each.npc and each.sheet and not each.hidden)
    view = table.view("Star")

    assert (view.character(npc).name, view.character(npc).sheet, view.tracks(npc)) == (npc.name, None, {})
    assert table.view("GM").tracks(npc)


def test_a_player_sees_no_prepared_scene_and_no_notes(table):
    assert table.view("GM").scene.notes
    assert (table.view("Star").scene.notes, table.view("Star").scenes("prepared")) == ("", [])


def test_a_borrowed_view_has_the_seats_gm_rolls_and_not_its_whispers(table):
    whisper = table.do("Star", "say", text="/w Juniper psst")
    roll = table.do("Star", "say", text="/gr d6", dice=[2])

    borrowed = View(table.table, Viewer.at(table.table, table.seat("Star"))._replace(borrowed=True), table.log)

    assert borrowed.entry(whisper.id) is None
    assert borrowed.entry(roll.id)


@derived
def spent(table, character):
    return table.track(character, "energy").current == 0


@pytest.mark.parametrize(("left", "outdated"), [(1, False), (0, True)])
def test_a_derived_answer_outdates_a_panel_only_when_it_changes(table, left, outdated):
    pony = table.table.party[0]
    cache, track = RenderCache(), table.table.track(pony, "energy")
    view = View(table.table, Viewer.at(table.table, table.seat("Star")), table.log, cache)
    panel = cache.add(view.record(spent, view, pony.id), "panel")

    table.arrange(lambda draft: draft.set_track(pony, "energy", left))
    view.move_on(table.table)

    assert (cache.invalidate(touched([Step(track, track.but(current=left))])) == [panel]) == outdated


def test_a_sheet_from_a_newer_paddock_says_to_upgrade(table):
    stored = table.table.party[0].model_dump(mode="json")
    stored["sheet"]["version"] += 1

    with pytest.raises(ValidationError, match="upgrade"):
        Character.model_validate(stored)


def watched(table, seat, draw):
    """A panel as that seat has it, and a function that makes a change and tells whether the panel is out of date."""
    cache = RenderCache()
    view = View(table.table, Viewer.at(table.table, table.seat(seat)), table.log, cache)
    panel = cache.add(view.record(draw, view), "panel")

    def outdated_by(change):
        before = table.table
        row = table.arrange(change)
        view.move_on(table.table)
        return cache.invalidate(touched([Step(before.get(type(row), row.id), row)])) == [panel]

    return outdated_by


def test_a_list_of_names_outlasts_a_change_of_sheet_but_not_of_name(table):
    pony = table.table.party[0]
    outdated_by = watched(table, "Star", lambda view: view.roster)

    assert not outdated_by(lambda draft: draft.update(pony, sheet=pony.sheet.but(purpose="To mend fences")))
    assert outdated_by(lambda draft: draft.update(pony, name="Another"))


@derived
def is_kept_from_players(table, character):
    return table._member(character).hidden and not table.is_gm


@pytest.mark.parametrize("asks_the_role", [True, False])
def test_a_panel_stands_on_an_answer_that_now_varies_only_if_it_was_already_drawn_for_each_role(table, asks_the_role):
    pony = table.table.party[0]
    outdated_by = watched(table, "GM", lambda view: (asks_the_role and view.is_gm, is_kept_from_players(view, pony.id)))

    assert outdated_by(lambda draft: draft.update(pony, hidden=True)) != asks_the_role
