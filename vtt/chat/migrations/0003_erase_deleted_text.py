"""The first release kept deleted posts, notes, pages, lines and veils in the log's before- and after-images."""

from collections.abc import Iterator
from typing import Any

from django.apps.registry import Apps
from django.db import migrations, transaction
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

DELETIONS = ("delete_post", "delete_note", "delete_page", "remove_boundary")


def erase(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    entries = apps.get_model("table", "Entry").objects
    with transaction.atomic():
        # It is made again from the log, this time with a record of each post's terms.
        apps.get_model("posts", "IndexRow").objects.all().delete()
        apps.get_model("posts", "IndexCursor").objects.all().delete()
        changed = entries.filter(command__in=("edit_post", *DELETIONS))
        campaigns = list(changed.values_list("campaign", flat=True).distinct())
        for campaign in campaigns:
            posts = erase_from_log(entries.filter(campaign=campaign))
            erase_from_outbox(apps.get_model("relay", "Message").objects.filter(relay__campaign=campaign), posts)
    if campaigns and editor.connection.vendor == "sqlite" and not editor.connection.in_atomic_block:
        editor.execute("VACUUM")  # Free pages hold what was overwritten before.


def one_by_one(log: Any, field: str) -> Iterator[tuple[int, Any]]:
    """An old edit can be many megabytes."""
    for number in list(log.order_by("id").values_list("id", flat=True)):
        yield number, log.values_list(field, flat=True).get(id=number)


def erase_from_log(log: Any) -> set[int]:
    """Gives the numbers of the deleted posts."""
    made: dict[int, set[tuple[str, int]]] = {}  # the rows that each post's edits added
    gone: set[tuple[str, int]] = set()
    amended: set[int] = set()
    deletions = set(log.filter(command__in=DELETIONS).values_list("id", flat=True))
    posts: set[int] = set()
    for number, changes in one_by_one(log.filter(command__in=("edit_post", *DELETIONS)), "changes"):
        added = {(each["entity"], each["id"]) for each in changes if each["before"] is None}
        for change in changes:
            if change["entity"] == "entry":
                change.update(before={}, after={})
                made.setdefault(change["id"], set()).update(added)
                (posts if number in deletions else amended).add(change["id"])
            elif change["after"] is None:
                change["before"] = {}
                if number in deletions:
                    gone.add((change["entity"], change["id"]))
        log.filter(id=number).update(changes=changes)

    for post in posts:
        changes = log.values_list("changes", flat=True).filter(id=post).first() or ()
        gone |= made[post] | {(each["entity"], each["id"]) for each in changes if each["before"] is None}
    for entity in {entity for entity, _ in gone}:
        mentions = log.filter(changes__regex=f'"entity":"{entity}"')
        for number, changes in one_by_one(mentions, "changes"):
            kept = [each for each in changes if (each["entity"], each["id"]) not in gone or each["before"] == {}]
            if kept != changes:
                log.filter(id=number).update(changes=kept)

    for post in amended - posts:
        for number, tellings in one_by_one(log.filter(id=post), "tellings"):
            for version in (each for told in tellings for each in told["event"]["data"].get("earlier", ())):
                version["parts"] = [part if isinstance(part, str) else None for part in version["parts"]]
            log.filter(id=number).update(tellings=tellings)
    return posts


def erase_from_outbox(messages: Any, posts: set[int]) -> None:
    for message in messages:
        if posts.intersection(message.entries):
            for entry, embed in zip(message.entries, message.body["embeds"], strict=True):
                if entry in posts:
                    embed["description"] = "(deleted)"
            message.save(update_fields=["body"])


class Migration(migrations.Migration):
    atomic = False

    dependencies = [
        ("posts", "0002_indexed_posts"),
        ("relay", "0002_resume_after_edits"),
        ("table", "0001_initial"),
    ]

    operations = [migrations.RunPython(erase, migrations.RunPython.noop)]
