"""Who may confirm the holder of a replaced seat link. The GM who replaced it must not be able to choose."""

from rules.engine import Draft, Seat
from rules.engine.draft import IDS_PER_COMMIT


def witnesses_for(table: Draft, seat: Seat) -> tuple[int, ...]:
    """Empty only when the table has no other player. Those already chosen stay, so replacing it again gains nothing.

    A seat that is itself sealed counts, though it cannot confirm yet, and so does a player whose role was changed.
    """
    others = [
        each
        for each in table.seats
        if each.id not in (seat.id, table.seat_id) and (each.role == "player" or each.has_played)
    ]
    chosen = [each for each in others if each.id in seat.witnesses]
    held = [each for each in others if each.claimed or each.witnesses]  # the GM can read the others' links
    last_sent = table.log.last_sent(seat.id) or seat.id // IDS_PER_COMMIT
    known = [each for each in held if each.id // IDS_PER_COMMIT <= last_sent]  # to whoever held the old link
    return tuple(each.id for each in chosen or known or held or others)
