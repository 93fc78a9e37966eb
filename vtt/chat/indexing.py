"""Keeping the index up with the log, from a stored cursor. No command waits for any of this."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import OperationalError, connection, transaction
from django.db.models import F
from django.db.models.functions import Coalesce

from rules.engine import Step, System, systems
from vtt.campaigns.models import Campaign
from vtt.hosting.full_disk import is_disk_full
from vtt.table.unloadable import Unloadable

from .batches import Batch, Place, Terms, by_reader, changed_rows, pairs_in
from .models import IndexCursor, IndexedPost, IndexRow

ROUND_SECONDS = 5
WORTH_A_ROUND = 40  # commits; whoever next reads the index files fewer than this on the way
TERMS_PER_BATCH = 3_000  # A batch ends with the entry that passes this, so it holds the write lock only briefly.
TERMS_IN_MEMORY = 100_000
PAUSE_SECONDS = 0.02  # between batches, for writers that SQLite has told to try again
MOST_PAUSES = 50
BATCHES_WHILE_WAITING = 6

# SQLite has one writer, and `bulk_create` would keep the tables waiting while it builds its statements.
UPSERT = (
    f"INSERT INTO {IndexRow._meta.db_table} (campaign_id, term, reader, block, bits) VALUES (%s, %s, %s, %s, %s) "
    "ON CONFLICT (campaign_id, term, reader, block) DO UPDATE SET bits = excluded.bits"
)
UPSERT_POST = (
    f"INSERT INTO {IndexedPost._meta.db_table} (campaign_id, entry, terms) VALUES (%s, %s, %s) "
    "ON CONFLICT (campaign_id, entry) DO UPDATE SET terms = excluded.terms"
)
REMOVE = f"DELETE FROM {IndexRow._meta.db_table} WHERE campaign_id = %s AND term = %s AND reader = %s AND block = %s"

UNSAVED_ROWS: ContextVar[Mapping[Place, int]] = ContextVar("unsaved_rows")


def yield_to_tables() -> None:
    """Lets a table's thread run now. Python would otherwise make it wait 5 ms each time that it wakes."""
    time.sleep(0)


def indexed_through(campaign: int) -> int:
    return IndexCursor.objects.filter(campaign=campaign).values_list("seq", flat=True).first() or 0


def catch_up(campaign: int, seq: int, game: System, batches: int = BATCHES_WHILE_WAITING) -> int:
    """Gives how far the index now reaches, which falls short of `seq` only after a long log arrives at once."""
    reached = indexed_through(campaign)
    for _ in range(batches):
        if reached >= seq:
            break
        _file_batch(campaign, reached, seq, game)
        reached = indexed_through(campaign)
    return reached


def index_busy_campaigns() -> None:
    """Campaigns take turns, so that one long log does not hold up the rest."""
    # Annotated, since in a filter the join would be an inner one, and skip campaigns that have no cursor yet.
    campaigns = Campaign.objects.annotate(lag=F("seq") - Coalesce(F("index_cursor__seq"), 0))
    lagging = campaigns.filter(system__in=systems(), lag__gte=WORTH_A_ROUND)
    behind = list(lagging.values_list("pk", "seq", "system"))
    while behind:
        behind = [(pk, seq, key) for pk, seq, key in behind if _is_behind_after_a_batch(pk, seq, systems()[key])]


def _wait_for_spare_time() -> None:
    """Play comes first: the pause is repeated while the rest of the process keeps a core busy, up to a limit."""
    for _ in range(MOST_PAUSES):
        used = time.process_time()
        time.sleep(PAUSE_SECONDS)
        if time.process_time() - used < PAUSE_SECONDS / 2:
            return


def _is_behind_after_a_batch(campaign: int, seq: int, game: System) -> bool:
    _wait_for_spare_time()
    try:
        return catch_up(campaign, seq, game, batches=1) < seq
    except Unloadable:
        return False


@contextmanager
def index_through(campaign: int, seq: int, game: System) -> Iterator[int]:
    """As `catch_up`. On a full disk one batch is indexed in memory instead, for the readers inside the block."""
    rows: dict[Place, int] = {}
    try:
        reached = catch_up(campaign, seq, game)
    except OperationalError as error:
        if not is_disk_full(error):
            raise
        batch = Batch(campaign, game, indexed_through(campaign), seq, TERMS_IN_MEMORY)
        rows, reached = dict(batch.rows()), batch.reached
        if reached < seq:
            raise
    token = UNSAVED_ROWS.set(rows)
    try:
        yield reached
    finally:
        UNSAVED_ROWS.reset(token)


def erase_posts(campaign: int, entries: Sequence[Step], **_: object) -> None:
    """Takes deleted words out in the commit that deletes them. What is left of each entry is filed in its turn."""
    if entries and IndexCursor.objects.filter(campaign=campaign).update(erasures=F("erasures") + 1):
        posts = IndexedPost.objects.filter(campaign=campaign, entry__in=[step.row.id for step in entries])
        filed = {post.entry: pairs_in(post.terms) for post in posts}
        facts = {entry: {pair for pair in pairs if pair[0].startswith("#")} for entry, pairs in filed.items()}
        _write(campaign, changed_rows(campaign, filed, facts), facts)


def _file_batch(campaign: int, after: int, seq: int, game: System) -> None:
    erasures = IndexCursor.objects.get_or_create(campaign_id=campaign)[0].erasures
    batch = Batch(campaign, game, after, seq, TERMS_PER_BATCH)
    rows = batch.rows()
    with transaction.atomic():
        # If the cursor has changed, another process filed this batch first, or a post in it may have been deleted.
        if IndexCursor.objects.filter(campaign=campaign, seq=after, erasures=erasures).update(seq=batch.reached):
            _write(campaign, rows, batch.posts)


def _write(campaign: int, rows: Sequence[tuple[Place, int]], posts: Mapping[int, Terms]) -> None:
    kept = [(campaign, *place, bits.to_bytes((bits.bit_length() + 7) // 8)) for place, bits in rows if bits]
    with connection.cursor() as cursor:
        cursor.executemany(UPSERT, kept)
        cursor.executemany(REMOVE, [(campaign, *place) for place, bits in rows if not bits])
        cursor.executemany(UPSERT_POST, [(campaign, entry, by_reader(pairs)) for entry, pairs in posts.items()])
