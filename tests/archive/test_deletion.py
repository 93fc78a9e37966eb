from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from rules.engine import Refusal
from tests.live.stage import Stage
from tests.uploads.pictures import Visitor
from vtt.alarms import ringing
from vtt.alarms.models import Alarm
from vtt.archive import deletion
from vtt.campaigns.links import invitation_path, seat_path
from vtt.campaigns.models import Campaign
from vtt.chat.indexing import catch_up
from vtt.relay.delivery import deliver_all
from vtt.relay.models import Message, Relay
from vtt.table.pipeline import Request, submit
from vtt.table.seating import LockTable
from vtt.uploads.storage import folder


@pytest.fixture
def gm(stage):
    return Visitor(stage.campaign, "GM")


def deleted_ago(campaign, **time):
    Campaign.with_deleted.filter(pk=campaign).update(deleted=timezone.now() - timedelta(**time))


def rows_of(campaign):
    models = [each for each in apps.get_models() if any(field.name == "campaign" for field in each._meta.fields)]
    return sum(each._default_manager.filter(campaign=campaign).count() for each in models)


def test_deleting_asks_first(stage, gm):
    assert "30 days" in gm.get("delete").text
    assert gm.get().status_code == 200


def test_a_co_gm_cannot_delete(stage):
    stage.do("GM", "set_role", seat=stage.seat("Star"), role="gm")
    star = Visitor(stage.campaign, "Star")
    assert star.client.post(f"{star.path}delete").status_code == 403


def test_pages_and_links_close_at_once(stage, gm):
    star = Visitor(stage.campaign, "Star")
    stage.open_pages()

    gm.client.post(f"{gm.path}delete")

    assert stage.poll() == [{"unseated": True}] * 5
    assert star.get().status_code == 410
    assert star.client.get(seat_path(stage.campaign, star.seat)).status_code == 410
    assert star.client.get(invitation_path(stage.campaign, 0)).status_code == 410
    assert "Thistledown" not in star.client.get("/").text
    with pytest.raises(Refusal, match="deleted"):
        submit(Request(stage.campaign, LockTable(locked=True)))


def test_its_alarms_and_relay_stop(staged, monkeypatch):
    campaign, rung = Stage("magical_girl").campaign, []
    monkeypatch.setattr(ringing, "submit", rung.append)
    Alarm.objects.create(campaign_id=campaign, id=1, due=0, appointment={})
    relay = Relay.objects.create(campaign_id=campaign, webhook="1/token", cursor=0)
    deletion.delete(campaign)
    Relay.objects.update(held_until=timezone.now(), not_before=timezone.now())
    before = Relay.objects.values().get()

    ringing.ring_due_alarms()
    deliver_all()

    assert Relay.objects.values().get() == before
    assert (rung, relay.outbox.count()) == ([], 0)


def test_the_owner_alone_can_undo_it_from_the_home_page(stage, gm):
    star, undo = Visitor(stage.campaign, "Star"), f"/campaigns/{stage.campaign}/undelete"
    gm.client.post(f"{gm.path}delete")
    deleted_ago(stage.campaign, days=29, hours=23)
    deletion.erase_the_overdue()
    star.client.post(undo)
    assert star.get().status_code == 410

    assert undo in gm.client.get("/").text
    gm.client.post(undo)

    assert star.get().status_code == 200


def test_after_thirty_days_its_rows_and_files_go(stage, gm):
    other = Stage("tecc").campaign
    kept = rows_of(other)
    catch_up(stage.campaign, stage.table.seq, stage.table.system)
    Message.objects.create(relay=Relay.objects.create(campaign_id=stage.campaign, cursor=0), body={})
    deleted_ago(stage.campaign, days=30)
    gm.client.post(f"/campaigns/{stage.campaign}/undelete")

    deletion.erase_the_overdue()

    assert (rows_of(stage.campaign), Message.objects.count(), folder(stage.campaign).exists()) == (0, 0, False)
    assert rows_of(other) == kept
