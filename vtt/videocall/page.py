"""What the video call's templates ask, as `videocall`."""

from rules.engine import View
from rules.videocall.link import video_link
from rules.videocall.safety import boundaries, paused
from rules.videocall.spotlight import Wait, raised_hands, waits
from vtt.table.log import StoredLog

__all__ = ["boundaries", "paused", "raised_hands", "spotlight", "video_link"]

LOOK_BACK = 300  # entries


def spotlight(view: View, campaign: int) -> list[Wait]:
    """Only entries that the GM may read count, so the list gives no whisper away."""
    seq = view.follow_log()
    recent = StoredLog(campaign).rows.filter(id__gt=seq - LOOK_BACK, id__lte=seq, readers__contains=" gm ")
    return waits(view, {seat: at for seat, at in recent.order_by("id").values_list("seat", "at") if seat})
