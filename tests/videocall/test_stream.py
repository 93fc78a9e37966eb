from rules.engine import Viewer
from rules.story.pages import at_hand
from tests.live.conftest import staged  # noqa: F401 - a fixture
from tests.live.stage import ORIGIN, Stage
from vtt.live.panels import RenderKey


def test_the_stream_has_the_handout_shown_last_not_the_one_written_last(staged):  # noqa: F811
    stage = Stage("freeform")
    for title in ("A torn map", "A ransom note"):
        stage.do("GM", "add_page", kind="handout", title=title, scene=stage.table.scene_id)
    first, second = at_hand(stage.view("GM"))[-2:]
    gm = stage.seat("GM")
    onlooker = RenderKey(Viewer.at(stage.table, gm), ORIGIN, gm.id).streaming()

    for page in (second, first):
        stage.do("GM", "share_page", page=page, readers="everyone")

    shown = stage.fresh_panels().whole("videocall/stream_handout", onlooker, {})
    assert ("A torn map" in shown, "A ransom note" in shown) == (True, False)
