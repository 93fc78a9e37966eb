"""Deleting a campaign: closed at once, kept for a while in case of regret, then erased."""

import shutil
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from vtt.campaigns.credentials import seats_held
from vtt.campaigns.models import Campaign, Seat
from vtt.maps import tile_cache
from vtt.table.erasing import checkpoint_soon
from vtt.table.pipeline import committed
from vtt.table.store import row_models
from vtt.uploads.storage import folder

from .saving import short_write

GRACE = timedelta(days=30)
ROUND_SECONDS = 3600
BATCH = 200


def delete(campaign: int) -> None:
    Campaign.objects.filter(pk=campaign).update(deleted=timezone.now())
    transaction.on_commit(partial(committed.send, None, campaign=campaign))


def undo(campaign: int) -> None:
    Campaign.with_deleted.filter(pk=campaign, deleted__gt=timezone.now() - GRACE).update(deleted=None)


def recoverable(request: HttpRequest) -> list[tuple[Seat, datetime]]:
    """The owner's seat in each deleted campaign that this browser may bring back, and until when."""
    owned = (seat for seat in seats_held(request.session, request.user.pk, deleted=True) if seat.owner)
    ends = ((seat, seat.campaign.deleted + GRACE) for seat in owned if seat.campaign.deleted)
    return [(seat, end) for seat, end in ends if end > timezone.now()]


def erase_the_overdue() -> None:
    for campaign in list(
        Campaign.with_deleted.filter(deleted__lte=timezone.now() - GRACE).values_list("pk", flat=True)
    ):
        erase(campaign)


def erase(campaign: int) -> None:
    """The campaign's own row goes last, so that a later round finishes what a crash cut short."""
    shutil.rmtree(tile_cache.folder(campaign), ignore_errors=True)
    if folder(campaign).exists():
        shutil.rmtree(folder(campaign))
    folder(campaign).with_suffix(".lock").unlink(missing_ok=True)
    for model in row_models().values():
        rows = model._default_manager.filter(campaign=campaign)
        while some := list(rows.order_by("id").values_list("id", flat=True)[:BATCH]):
            with short_write():
                rows.filter(id__lte=some[-1]).delete()
    Campaign.with_deleted.filter(pk=campaign).delete()
    checkpoint_soon()
