"""Reading the index. Terms are filed by reader, so what a seat may not read is in no answer and no count."""

from collections import defaultdict

from rules.engine import Viewer
from vtt.table.log import PAGE

from . import numbers
from .indexing import indexed_through
from .models import BLOCK, IndexRow
from .terms import LISTED, TOPIC, readers_for


class Index:
    """Answers are sets of entries, as `numbers` holds them."""

    def __init__(self, campaign: int, viewer: Viewer) -> None:
        self._rows = IndexRow.objects.filter(campaign=campaign, reader__in=readers_for(viewer))

    def entries(self, term: str) -> int:
        return self.each(term)[term]

    def each(self, *terms: str) -> defaultdict[str, int]:
        return self._gather(term__in=[term.encode() for term in terms])

    def under(self, prefix: str) -> dict[str, int]:
        """Every term with this beginning, by the rest of it."""
        found = self._gather(term__gte=prefix.encode(), term__lt=prefix.encode() + b"\xff")
        return {term.removeprefix(prefix): entries for term, entries in found.items() if entries}

    def _gather(self, **lookups: object) -> defaultdict[str, int]:
        found: defaultdict[str, int] = defaultdict(int)
        for term, block, bits in self._rows.filter(**lookups).values_list("term", "block", "bits"):
            found[bytes(term).decode()] |= int.from_bytes(bits) << block * BLOCK
        return found


def log_page(campaign: int, viewer: Viewer, before: int, topic: str) -> list[int] | None:
    if indexed_through(campaign) < before - 1:
        return None
    return numbers.last(
        numbers.before(Index(campaign, viewer).entries(TOPIC + topic if topic else LISTED), before), PAGE
    )
