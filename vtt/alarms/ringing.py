"""The job that every server process runs to ring the alarms that are due."""

import logging
from contextlib import suppress

from django.db import DatabaseError
from django.utils import timezone

from rules.engine import Refusal
from rules.engine.alarms import RingAlarm
from vtt.table.pipeline import Request, submit

from .models import Alarm

logger = logging.getLogger(__name__)

POLL_SECONDS = 5


def ring_due_alarms() -> None:
    due = Alarm.objects.filter(campaign__deleted=None, due__lte=int(timezone.now().timestamp())).order_by("due")
    for campaign, alarm in list(due.values_list("campaign", "id")):
        try:
            with suppress(Refusal):  # another process rang it first, or the campaign cannot be loaded
                submit(Request(campaign, RingAlarm(alarm=alarm)))
        except DatabaseError:
            raise
        except Exception:  # A fault in one campaign must not silence the ones behind it.
            logger.exception("An alarm of campaign %s could not be rung", campaign)
