"""Sending the outbox in order. Every server process tries; whichever holds a relay sends its next message."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from vtt.table.unloadable import Unloadable

from . import discord
from .models import Message, Relay
from .outbox import drop_what_was_taken_back, refill

logger = logging.getLogger(__name__)

HOLD = timedelta(minutes=2)  # outlasts any request, and frees the relay of a process that died
PACE_SECONDS = 2  # a channel takes 30 messages a minute
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 5, 900


def _due() -> QuerySet[Relay]:
    now = timezone.now()
    return Relay.objects.exclude(webhook="").filter(campaign__deleted=None, held_until__lte=now, not_before__lte=now)


def deliver_all() -> None:
    behind = Q(cursor__lt=F("campaign__seq")) | Exists(Message.objects.filter(relay=OuterRef("pk")))
    for pk in list(_due().filter(behind).values_list("pk", flat=True)):
        until = timezone.now() + HOLD
        if not _due().filter(pk=pk).update(held_until=until):
            continue
        held = Relay.objects.filter(pk=pk, held_until=until)
        try:
            _deliver(held, until)
        except Unloadable as refusal:
            held.update(trouble=str(refusal), not_before=until)
        except Exception:  # One campaign's fault must not silence the others. Its hold runs out before it tries again.
            logger.exception("Relay %s failed", pk)
            held.update(trouble="Paddock hit a fault of its own. The host’s log has the details.", not_before=until)


def _deliver(held: QuerySet[Relay], until: datetime) -> None:
    relay = held.first()
    if relay is None:
        return
    drop_what_was_taken_back(relay)
    if not relay.outbox.exists():
        refill(relay)
    message = relay.outbox.first()
    # A process that was suspended for most of its hold could still be sending when another takes over.
    if message is None or until - timezone.now() < HOLD / 2:
        held.update(held_until=timezone.now())
        return
    answer = discord.post(relay.webhook, relay.thread, message.body)
    with transaction.atomic():
        # The answer says nothing of an address that the GM has pasted meanwhile.
        held.filter(webhook=relay.webhook, thread=relay.thread).update(**_state_after(relay, answer))
        held.update(held_until=timezone.now())
        if answer.outcome in ("sent", "refused"):
            message.delete()


def _state_after(relay: Relay, answer: discord.Answer) -> dict[str, object]:
    now, wait = timezone.now(), max(answer.wait, PACE_SECONDS)
    state: dict[str, object] = {"trouble": answer.why, "failures": 0}
    match answer.outcome:
        case "sent":
            state["last_sent"] = now
        case "refused":
            state["skipped"] = relay.skipped + 1
        case "stopped":
            state["webhook"] = ""
        case "failed":
            state["failures"] = relay.failures + 1
            wait = min(FIRST_RETRY_SECONDS * 2**relay.failures, LONGEST_RETRY_SECONDS)
    return state | {"not_before": now + timedelta(seconds=wait)}
