"""Played campaigns to import into, and the test of an import: that the table can still be used."""

import shutil
from contextlib import contextmanager, suppress
from functools import cache

from django.db import transaction

from rules.engine import Character, Refusal, View, Viewer
from tests.archive.frozen import newest_archives
from vtt.archive.drawing import drawn
from vtt.archive.importing import import_campaign
from vtt.campaigns.credentials import SeatCredential
from vtt.live.panels import ROOTS
from vtt.table import snapshots
from vtt.table.access import SeatRequest, admit
from vtt.table.cards import entry_html
from vtt.uploads.storage import folder

ARCHIVES = newest_archives()
GM_DIALOGS = ("scenes", "seats", "settings", "retired")


def gm_of(campaign: int) -> SeatRequest:
    owner = next(seat for seat in snapshots.current(campaign).seats if seat.owner)
    return admit(SeatCredential(campaign, owner.id, owner.link))


@cache
def played(game: int) -> int:
    with ARCHIVES[game].open("rb") as file:
        return import_campaign(file, None)[0]


@contextmanager
def undone():
    """Leaves the database and the uploads as they were."""
    uploads = folder(0).parent
    before = set(uploads.glob("*"))
    try:
        with transaction.atomic():
            yield
            transaction.set_rollback(True)
    finally:
        snapshots._cache.clear()
        for made in set(uploads.glob("*")) - before:
            shutil.rmtree(made) if made.is_dir() else made.unlink()


def draw(at: SeatRequest, view: View, name: str, *ids: int) -> None:
    with suppress(Refusal):
        drawn(at.campaign, view, name, *ids)


def draw_table(campaign: int, since: int = 0) -> None:
    """What a GM and a player see, with the log and the characters that came after the commit `since`."""
    at = gm_of(campaign)
    player = [seat for seat in at.table.seats if seat.role == "player"][:1]
    entries = list(at.log.between(since, at.table.seq))
    newest = sorted(row.id for row in at.table if isinstance(row, Character))[-1 if since else 0 :]
    for view in (at.view, *(View(at.table, Viewer.at(at.table, seat), at.log) for seat in player)):
        for name in (*ROOTS, "table/dialogs/tools"):
            draw(at, view, name)
        for character in newest:
            draw(at, view, "table/dialogs/sheet", character)
        for entry in entries:
            entry_html(entry, view)
    for name in GM_DIALOGS:
        draw(at, at.view, f"table/dialogs/gm/{name}")
