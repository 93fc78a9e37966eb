"""Filling the outbox from the log, behind a stored cursor, so that a command does no work for the relay."""

from django.db import transaction

from rules.engine import Viewer
from vtt.table import snapshots
from vtt.table.cards import entry_text
from vtt.table.log import SHOWN, StoredLog, load

from .models import Message, Relay
from .packing import MOST_EMBEDS, Body, as_content, as_embeds
from .reminders import onlooker, open_turns, reminder


def enqueue(relay: Relay, bodies: list[Body]) -> None:
    Message.objects.bulk_create(Message(relay=relay, body=body) for body in bodies)


def refill(relay: Relay) -> None:
    """A few entries at a time: the rest wait in the log, where an edit or a retcon still reaches them."""
    table, log = snapshots.current(relay.campaign_id), StoredLog(relay.campaign_id)
    view = onlooker(table, log, table.campaign.scene)
    unread = log.readable(Viewer(None, "spectator", view.scene_id)).filter(
        id__gt=relay.cursor, id__lte=table.seq, struck=False
    )
    entries = load(unread.order_by("id")[:MOST_EMBEDS], SHOWN) if relay.sends_entries else []
    bodies = as_embeds(entry_text(entry, view) for entry in entries)
    cursor, reminded = entries[-1].id if len(entries) == MOST_EMBEDS else table.seq, relay.reminded
    if cursor == table.seq:  # Only then, so that a reminder follows what it is about, and is still true.
        turns = open_turns(table, log) if relay.sends_reminders else {}
        bodies += as_content(reminder(turns, reminded))
        reminded = list(turns)
    with transaction.atomic():
        if Relay.objects.filter(pk=relay.pk, cursor=relay.cursor).update(cursor=cursor, reminded=reminded):
            enqueue(relay, bodies)
