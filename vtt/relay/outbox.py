"""Filling the outbox from the log, behind a stored cursor, so that a command does no work for the relay."""

from collections.abc import Iterable

from django.db import transaction

from rules.engine import Entry, View, Viewer
from vtt.table import snapshots
from vtt.table.cards import entry_text
from vtt.table.log import SHOWN, StoredLog, load

from .models import Message, Relay
from .packing import EMBED_LIMIT, MOST_EMBEDS, Body, as_content, as_embeds, embedded, pieces
from .reminders import onlooker, open_turns, reminder


def enqueue(relay: Relay, bodies: list[Body], entries: Iterable[int] = ()) -> None:
    """`entries` has a number for each embed."""
    numbers = iter(entries)
    Message.objects.bulk_create(
        Message(relay=relay, body=body, entries=[next(numbers) for _ in embedded(body)]) for body in bodies
    )


def _pieces(entries: Iterable[Entry], view: View) -> list[tuple[int, str]]:
    texts = ((entry.id, entry_text(entry, view)) for entry in entries if not entry.struck)
    return [(number, piece) for number, text in texts for piece in pieces(text, EMBED_LIMIT)]


def drop_what_was_taken_back(relay: Relay) -> None:
    """The next message may have waited for days. If its entries have changed, the outbox starts again from them."""
    message = relay.outbox.first()
    if message is None or not message.entries:
        return
    table, log = snapshots.current(relay.campaign_id), StoredLog(relay.campaign_id)
    standing = _pieces(log.numbered(message.entries), onlooker(table, log, table.campaign.scene))
    if not relay.sends_entries or not set(zip(message.entries, embedded(message.body), strict=True)) <= set(standing):
        relay.cursor, relay.reminded = message.entries[0] - 1, []
        with transaction.atomic():
            relay.outbox.all().delete()
            Relay.objects.filter(pk=relay.pk).update(cursor=relay.cursor, reminded=relay.reminded)


def refill(relay: Relay) -> None:
    """A few entries at a time: the rest wait in the log, where an edit or a retcon still reaches them."""
    table, log = snapshots.current(relay.campaign_id), StoredLog(relay.campaign_id)
    view = onlooker(table, log, table.campaign.scene)
    unread = log.readable(Viewer(None, "spectator", view.scene_id)).filter(
        id__gt=relay.cursor, id__lte=table.seq, struck=False
    )
    entries = load(unread.order_by("id")[:MOST_EMBEDS], SHOWN) if relay.sends_entries else []
    texts = _pieces(entries, view)
    bodies = as_embeds(text for _, text in texts)
    cursor, reminded = entries[-1].id if len(entries) == MOST_EMBEDS else table.seq, relay.reminded
    if cursor == table.seq:  # Only then, so that a reminder follows what it is about, and is still true.
        turns = open_turns(table, log) if relay.sends_reminders else {}
        bodies += as_content(reminder(turns, reminded))
        reminded = list(turns)
    with transaction.atomic():
        if Relay.objects.filter(pk=relay.pk, cursor=relay.cursor).update(cursor=cursor, reminded=reminded):
            enqueue(relay, bodies, (number for number, _ in texts))
