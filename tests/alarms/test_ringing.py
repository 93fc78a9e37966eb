from datetime import UTC, datetime, timedelta
from unittest.mock import patch

import pytest
from django.utils import timezone

from rules.engine import Command, Refusal
from rules.engine.alarms import Appointment, RingAlarm, set_alarm
from rules.testing import Arrange
from tests.rules.sandbox import Sandbox
from vtt.alarms.models import Alarm
from vtt.alarms.ringing import ring_due_alarms
from vtt.campaigns.models import Campaign
from vtt.lobby.founding import found_campaign
from vtt.table import snapshots
from vtt.table.log import StoredLog
from vtt.table.pipeline import Request, submit

pytestmark = pytest.mark.django_db


class Reminder(Appointment):
    text: str

    def keep(self, table):
        table.note(self.text)


class RemindInPlay(Command):
    def decide(self, table):
        set_alarm(table, Reminder(text="Tea"), at=table.now)


def campaign_with_reminders(**minutes):
    def write(table):
        for text, wait in minutes.items():
            set_alarm(table, Reminder(text=text), at=table.now + timedelta(minutes=wait))

    campaign = found_campaign("Test", "roleplaying_is_magic", "GM", None)
    submit(Request(campaign, Arrange(write=write)))
    return campaign


def rung(campaign):
    return [event.text for entry in StoredLog(campaign).between(2, 99) for event in entry.events]


def test_what_is_due_rings_once_oldest_first_and_the_rest_waits():
    campaign = campaign_with_reminders(recent=-1, coming=60, old=-9)

    ring_due_alarms()
    ring_due_alarms()

    assert rung(campaign) == ["old", "recent"]
    assert Alarm.objects.filter(campaign=campaign).count() == 1


def test_a_second_ringing_is_refused_and_writes_nothing():
    campaign = campaign_with_reminders(tea=-1)
    ring = Request(campaign, RingAlarm(alarm=Alarm.objects.get(campaign=campaign).id))
    entry = submit(ring)

    with pytest.raises(Refusal):
        submit(ring)

    assert snapshots.latest_seq(campaign) == entry.id


def test_a_campaign_that_cannot_be_opened_does_not_hold_up_the_others(caplog):
    broken, sound = campaign_with_reminders(first=-9), campaign_with_reminders(second=-1)
    Campaign.objects.filter(pk=broken).update(house_rules={"type": "gone", "version": 1, "data": {}})

    ring_due_alarms()

    assert (rung(broken), rung(sound)) == ([], ["second"])
    assert str(broken) in caplog.text


def test_a_game_action_cannot_set_an_alarm():
    with pytest.raises(TypeError, match="not undoable"):
        Sandbox("roleplaying_is_magic").run(None, RemindInPlay())


def test_polling_each_hour_rings_at_each_paris_midnight_as_the_clocks_go_forward():
    start = datetime(2027, 3, 27, 12, tzinfo=UTC)
    with patch.object(timezone, "now", return_value=start) as now:
        campaign = found_campaign("Test", "magical_girl", "GM", None)
        for hours in range(48):
            now.return_value = start + timedelta(hours=hours)
            ring_due_alarms()

    assert [f"{entry.at:%d %H:%M}" for entry in StoredLog(campaign).between(1, 99)] == ["27 23:00", "28 22:00"]
