"""How far each seat has read. A bookmark is no part of the campaign: moving one is not a commit, and tells nobody."""

from rules.engine import Viewer
from rules.engine.draft import IDS_PER_COMMIT

from . import numbers
from .index import Index
from .models import Bookmark
from .terms import SCENE, SENDER, TOLD

WHOLE_LOG = 0


def move(campaign: int, seat: int, scene: int, seq: int) -> None:
    """Only ever forwards, since a device that slept may report late."""
    own = Bookmark.objects.filter(campaign=campaign, seat=seat)
    if own.filter(scene__in=(scene, WHOLE_LOG), seq__gte=seq).exists():
        return
    if not own.filter(scene=scene, seq__lt=seq).update(seq=seq):
        Bookmark.objects.get_or_create(campaign_id=campaign, seat=seat, scene=scene, defaults={"seq": seq})


def has_any(campaign: int, seat: int) -> bool:
    return Bookmark.objects.filter(campaign=campaign, seat=seat).exists()


def unread(campaign: int, viewer: Viewer) -> int:
    """What others have told a seat since it was made, beyond its bookmarks."""
    if viewer.seat is None or viewer.borrowed:
        return 0
    marks = dict(Bookmark.objects.filter(campaign=campaign, seat=viewer.seat).values_list("scene", "seq"))
    through = max(marks.get(WHOLE_LOG, 0), viewer.seat // IDS_PER_COMMIT)
    threads = {f"{SCENE}{scene}": seq for scene, seq in marks.items() if seq > through}
    own = f"{SENDER}{viewer.seat}"
    found = Index(campaign, viewer).each(TOLD, own, *threads)
    fresh = numbers.starting(found[TOLD] & ~found[own], through + 1)
    for thread, seq in threads.items():
        fresh &= ~numbers.before(found[thread], seq + 1)
    return fresh
