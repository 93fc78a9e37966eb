"""One command's way from a request to the disk. Sockets, forms and the command line all come through here."""

import logging
import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import DatabaseError, connection, transaction
from django.db.backends.utils import CursorWrapper
from django.dispatch import Signal
from django.utils import timezone

from rules.dice import Source
from rules.engine import Command, Context, Decision, Entry, Refusal, Table, decide
from vtt.campaigns.models import Campaign
from vtt.campaigns.passes import Pass

from . import snapshots, store
from .log import StoredLog

logger = logging.getLogger(__name__)

FAULT = "Paddock hit a fault of its own, and nothing was changed. The host's log has the details."
ONLY_LOOKING = "You are only viewing the table as this seat. Go back to your own tab to act."

committed = Signal()  # by `submit`, with `campaign`, so that open pages hear of it


def fair_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


@dataclass(frozen=True, slots=True)
class Request:
    campaign: int
    command: Command
    sender: Pass | None = None  # None is the server itself
    key: str | None = None
    dice: Source = fair_die

    @property
    def stored_key(self) -> str | None:
        if self.key is None or self.command.anonymous:
            return None
        return f"{self.sender.seat if self.sender else ''}:{self.key}"


# An `Entry` is the first outcome of a request that was sent again.
Outcome = Decision | Entry | Refusal


def submit(request: Request) -> Entry:
    """Raises `Refusal`."""
    (outcome,) = submit_together([request])
    if isinstance(outcome, Refusal):
        raise outcome
    transaction.on_commit(lambda: committed.send(None, campaign=request.campaign))
    return outcome.entry if isinstance(outcome, Decision) else outcome


def submit_together(requests: Sequence[Request]) -> list[Outcome]:
    """Many tables' commands under one flush. Nothing is returned until all of it is on disk."""
    outcomes: dict[int, Outcome] = {}
    tables: dict[int, Table] = {}
    with transaction.atomic(), connection.cursor() as cursor:
        # In campaign order, so that two processes take their locks in the same order.
        for place, request in sorted(enumerate(requests), key=lambda each: each[1].campaign):
            table = tables.get(request.campaign) or snapshots.cached(request.campaign)
            try:
                outcome = _carry_out(cursor, request, table or snapshots.current(request.campaign))
            except Campaign.DoesNotExist:
                outcome = Refusal("This campaign has been deleted.")
            outcomes[place] = outcome
            if isinstance(outcome, Decision):
                tables[request.campaign] = outcome.table
                snapshots.keep(request.campaign, outcome.table)
    return [outcomes[place] for place in range(len(requests))]


def _carry_out(cursor: CursorWrapper, request: Request, table: Table) -> Outcome:
    log, key = StoredLog(request.campaign), request.stored_key
    while True:
        outcome = _decide(request, table, log)
        if isinstance(outcome, Decision) and store.write(cursor, request.campaign, outcome, key):
            return outcome
        # The number is read before the key: a twin that commits in between then shows as one or the other.
        latest = snapshots.latest_seq(request.campaign)
        if key and (first := log.by_key(key)):
            return first
        if isinstance(outcome, Refusal) and latest == table.seq:
            return outcome
        table = snapshots.current(request.campaign)


def _decide(request: Request, table: Table, log: StoredLog) -> Decision | Refusal:
    if request.sender and not request.sender.seat_at(table):
        return Refusal(ONLY_LOOKING if request.sender.viewer_at(table) else "You no longer have a seat at this table.")
    context = Context(request.sender.seat if request.sender else None, request.dice, timezone.now(), log)
    try:
        return decide(table, request.command, context)
    except Refusal as refusal:
        return refusal
    except DatabaseError:
        raise
    except Exception:  # One game's fault must not fail the other tables' commands in the same flush.
        logger.exception("The command %s failed", request.command.tag)
        return Refusal(FAULT)
