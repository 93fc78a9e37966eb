from tests.archive.test_characters import file_of, send
from tests.scenarios.common import pony
from tests.uploads.pictures import Visitor


def test_the_gm_is_shown_what_an_import_has_beyond_a_new_character(stage):
    document = file_of(Visitor(stage.campaign, "Juniper"), pony(stage)) | {"name": "Wayfarer"}
    document["sheet"]["data"]["xp"] = 9_000

    send(Visitor(stage.campaign, "Star"), document)

    assert "More than a new character has: XP 9,000, not 50." in Visitor(stage.campaign, "GM").get("").text


def test_an_import_within_the_budgets_has_no_such_line(stage):
    document = file_of(Visitor(stage.campaign, "Juniper"), pony(stage)) | {"name": "Wayfarer"}

    send(Visitor(stage.campaign, "Star"), document)

    page = Visitor(stage.campaign, "GM").get("").text
    assert "has a sheet for you to look over" in page
    assert "More than a new character" not in page
