"""Takes a deleted post's words out of the outbox, where they could wait for days."""

from collections.abc import Sequence

from rules.engine import Entry

from .models import Message


def erase_posts(campaign: int, entries: Sequence[tuple[Entry, Entry]], **_: object) -> None:
    """The relay then finds that the message no longer matches the log, and makes it again."""
    public = {
        old.id for old, new in entries for each in old.tellings if each.audience.table and each not in new.tellings
    }
    for message in Message.objects.filter(relay__campaign=campaign) if public else ():
        if public.intersection(message.entries):
            for entry, embed in zip(message.entries, message.body["embeds"], strict=True):
                if entry in public:
                    embed["description"] = "(deleted)"
            Message.objects.filter(pk=message.pk).update(body=message.body)
