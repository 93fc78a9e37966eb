"""What the call's templates ask, as `call_page`."""

from rules.call.link import call_link
from rules.call.safety import boundaries, paused
from rules.call.spotlight import Wait, raised_hands, waits
from rules.engine import View
from vtt.table.log import StoredLog

__all__ = ["boundaries", "call_link", "paused", "raised_hands", "spotlight"]

LOOK_BACK = 300  # entries


def spotlight(view: View, campaign: int) -> list[Wait]:
    """Only entries that the GM may read count, so the list gives no whisper away."""
    seq = view.follow_log()
    recent = StoredLog(campaign).rows.filter(id__gt=seq - LOOK_BACK, id__lte=seq, readers__contains=" gm ")
    return waits(view, {seat: at for seat, at in recent.order_by("id").values_list("seat", "at") if seat})
