from rules.common.approval import SheetReview
from tests.archive.test_characters import file_of, send
from tests.scenarios.common import pony
from tests.uploads.pictures import Visitor


def test_the_gm_is_shown_what_an_import_has_beyond_a_new_character(stage):
    document = file_of(Visitor(stage.campaign, "Juniper"), pony(stage)) | {"name": "Wayfarer"}
    document["sheet"]["data"]["xp"] = 9_000

    send(Visitor(stage.campaign, "Star"), document)

    [(_, review)] = stage.table.questions(SheetReview)
    assert review.excesses == ("XP 9,000, not 50",)
