"""Keeping the index up with the log, from a stored cursor. No command waits for any of this."""

import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import OperationalError, connection, transaction
from django.db.models import F
from django.db.models.functions import Coalesce

from rules.engine import Entry, System, systems
from vtt.campaigns.models import Campaign
from vtt.hosting.full_disk import is_disk_full
from vtt.table.log import StoredLog, load
from vtt.table.unloadable import Unloadable

from .models import BLOCK, IndexCursor, IndexRow
from .terms import terms_of

ROUND_SECONDS = 5
WORTH_A_ROUND = 40  # commits; whoever next reads the index files fewer than this on the way
BATCH = 250
BATCHES_WHILE_WAITING = 4
TERMS_PER_QUERY = 900

# SQLite has one writer, and `bulk_create` would keep the tables waiting while it builds its statements.
UPSERT = (
    f"INSERT INTO {IndexRow._meta.db_table} (campaign_id, term, reader, block, bits) VALUES (%s, %s, %s, %s, %s) "
    "ON CONFLICT (campaign_id, term, reader, block) DO UPDATE SET bits = excluded.bits"
)
REMOVE = f"DELETE FROM {IndexRow._meta.db_table} WHERE campaign_id = %s AND term = %s AND reader = %s AND block = %s"

Place = tuple[bytes, str, int]  # a term, a reader and a block

UNSAVED_ROWS: ContextVar[Mapping[Place, int]] = ContextVar("unsaved_rows")


def give_way() -> None:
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
    lagging = Campaign.objects.filter(
        system__in=systems(), seq__gte=Coalesce(F("index_cursor__seq"), 0) + WORTH_A_ROUND
    )
    behind = list(lagging.values_list("pk", "seq", "system"))
    while behind:
        behind = [(pk, seq, key) for pk, seq, key in behind if _is_behind_after_a_batch(pk, seq, systems()[key])]


def _is_behind_after_a_batch(campaign: int, seq: int, game: System) -> bool:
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
        rows, reached = _next_batch(campaign, indexed_through(campaign), seq, game)
        if reached < seq:
            raise
    token = UNSAVED_ROWS.set(rows)
    try:
        yield reached
    finally:
        UNSAVED_ROWS.reset(token)


def _next_batch(campaign: int, after: int, seq: int, game: System) -> tuple[dict[Place, int], int]:
    """The rows that the next entries change, and how far the index reaches with them."""
    log = StoredLog(campaign)
    entries = load(log.rows.filter(id__gt=after, id__lte=seq).order_by("id")[:BATCH])
    outdated, revised = _revisions(log, entries)
    cleared, added = _bits(outdated, game), _bits([*entries, *revised], game)
    stored = dict(_stored(campaign, [*cleared, *added]))
    rows = {place: stored.get(place, 0) & ~cleared[place] | added[place] for place in {*cleared, *added}}
    return rows, entries[-1].id if len(entries) == BATCH else seq


def _file_batch(campaign: int, after: int, seq: int, game: System) -> None:
    rows, reached = _next_batch(campaign, after, seq, game)
    kept = [(campaign, *place, bits.to_bytes((bits.bit_length() + 7) // 8)) for place, bits in rows.items() if bits]
    with transaction.atomic(), connection.cursor() as cursor:
        if not after:
            IndexCursor.objects.get_or_create(campaign_id=campaign)
        # If the cursor has moved, another process filed this batch first.
        if IndexCursor.objects.filter(campaign=campaign, seq=after).update(seq=reached):
            cursor.executemany(UPSERT, kept)
            cursor.executemany(REMOVE, [(campaign, *place) for place, bits in rows.items() if not bits])


def _revisions(log: StoredLog, entries: Sequence[Entry]) -> tuple[list[Entry], list[Entry]]:
    """The older entries that these commits changed: as they were, and as they are now."""
    changes = [change for entry in entries for change in entry.changes if change.entity == Entry.entity]
    current = {entry.id: entry for entry in log.numbered([change.id for change in changes])}
    outdated = [current[each.id].but(**each.before) for each in changes if each.before and each.id in current]
    return outdated, list(current.values())


def _bits(entries: Sequence[Entry], game: System) -> defaultdict[Place, int]:
    bits: defaultdict[Place, int] = defaultdict(int)
    for entry in entries:
        block, place = divmod(entry.id, BLOCK)
        for term, reader in terms_of(entry, game):
            bits[term.encode(), reader, block] |= 1 << place
        give_way()
    return bits


def _stored(campaign: int, places: Sequence[Place]) -> Iterator[tuple[Place, int]]:
    terms = list({term for term, _, _ in places})
    rows = IndexRow.objects.filter(
        campaign=campaign, reader__in={reader for _, reader, _ in places}, block__in={block for _, _, block in places}
    )
    for start in range(0, len(terms), TERMS_PER_QUERY):
        some = rows.filter(term__in=terms[start : start + TERMS_PER_QUERY])
        for term, reader, block, bits in some.values_list("term", "reader", "block", "bits"):
            yield (bytes(term), reader, block), int.from_bytes(bits)
