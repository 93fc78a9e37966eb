from django.conf import settings

from tests.live.stage import Browser, Stage
from vtt.archive import deletion
from vtt.live.messages import Hello


def test_a_page_whose_campaign_is_deleted_before_its_hello_is_not_left_waiting(staged):
    stage = Stage("freeform")
    page = Browser(stage.campaign, stage.seat("GM")).page
    stage.worker.receive(page, Hello(type="hello", seq=stage.table.seq, role="gm", build=settings.BUILD, dialogs=()))

    deletion.delete(stage.campaign)
    stage.worker.scheduler.take().run()

    assert list(stage.worker.frames) == [(page, {"unseated": True})]
