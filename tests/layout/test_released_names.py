"""Games outside this repository import what the first release's guides named, so each name stays where it was."""

from pkgutil import resolve_name

import pytest

from vtt.templating import template, template_names

NAMES = {
    "rules.engine": """
        CampaignState Command Content Draft Effect Event HouseRules Line Name Prose Question Reader Refusal SceneState
        Seat Sheet System ToolProperties View Who derived pass_time schedule
        Command.decide Command.preview Command.sender Command.undoable Sheet.of Sheet.but Question.shown
        Question.cancelled System.backdrop System.house_rules System.library System.page System.sample System.settle
        System.statuses System.tool_kinds Character.who
        Draft.actor Draft.answering Draft.as_seen Draft.ask Draft.changed_characters Draft.dice Draft.fit_track
        Draft.known Draft.set_scene_state Draft.target Draft.tell Draft.view
        Reader.campaign Reader.get Reader.house_rules Reader.roster Reader.scene View.my_roster
    """,
    "rules.engine.alarms": "Appointment set_alarm",
    "rules.common.approval": "Budgeted ask_for_approval",
    "rules.common.characters": """
        NewCharacter.create NewCharacter.needs_approval Unfinished add_character every_character
    """,
    "rules.common.choosing": "Chosen targets",
    "rules.common.editing": "Edit",
    "rules.common.founding": "open_sample",
    "rules.common.lists": "look_up named with_row",
    "rules.common.npcs": "NewNpc.create_several",
    "rules.common.prompts": "is_asked question_in",
    "rules.common.refusing": "refuse_if",
    "rules.common.scenes": "add_scene",
    "rules.common.telling": "player_and_gm",  # CHANGELOG.md gives the new names of the other two
    "rules.common.tools": "checked_properties stack use_up",
    "rules.common.tracks": "fit_exactly",
    "rules.dice": "DiceError odds roll scripted split_inline",
    "rules.maps": "Caught blast_of caught_in_blast clear_blast distance map_of",
    "tests.rules.sandbox": "Sandbox.character Sandbox.do",
}
UI = "answer card_button explain foot heading number preview show text toggle"
FILTERS = "clock_face duration listed markdown percent signed"
MAP_QUESTIONS = "blast_of caught_in_blast distance map_of"


@pytest.mark.parametrize("module", NAMES)
def test_each_python_name_is_where_it_was(module):
    assert [name for name in NAMES[module].split() if not exists(f"{module}:{name}")] == []


def exists(name):
    try:
        resolve_name(name)
    except (ImportError, AttributeError):
        return False
    return True


def test_templates_reach_what_they_did():
    jinja = template("base.html").environment

    assert set(UI.split()) <= vars(jinja.globals["ui"]).keys()
    assert set(FILTERS.split()) <= jinja.filters.keys()
    assert set(MAP_QUESTIONS.split()) <= vars(jinja.globals["maps"]).keys()
    assert "maps/blast_button.html" in template_names()
    assert callable(template("maps/blast_button.html").module.blast_button)
