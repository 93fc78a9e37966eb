"""Reading the index. Terms are filed by reader, so what a seat may not read is in no answer and no count."""

from collections import defaultdict
from collections.abc import Callable

from rules.engine import Viewer
from vtt.table.log import PAGE

from . import numbers
from .indexing import UNSAVED_ROWS, indexed_through
from .models import BLOCK, IndexRow
from .terms import LISTED, TOPIC, readers_for


class Index:
    """Answers are sets of entries, as `numbers` holds them."""

    def __init__(self, campaign: int, viewer: Viewer) -> None:
        self._readers = readers_for(viewer)
        self._rows = IndexRow.objects.filter(campaign=campaign, reader__in=self._readers)

    def entries(self, term: str) -> int:
        return self.each(term)[term]

    def each(self, *terms: str) -> defaultdict[str, int]:
        wanted = {term.encode() for term in terms}
        return self._gather(lambda term: term in wanted, term__in=wanted)

    def under(self, prefix: str) -> dict[str, int]:
        """Every term with this beginning, by the rest of it."""
        start = prefix.encode()
        found = self._gather(lambda term: term.startswith(start), term__gte=start, term__lt=start + b"\xff")
        return {term.removeprefix(prefix): entries for term, entries in found.items() if entries}

    def _gather(self, matches: Callable[[bytes], bool], **lookups: object) -> defaultdict[str, int]:
        """`lookups` choose among the stored rows, and `matches` among any that a full disk kept in memory."""
        found: defaultdict[str, int] = defaultdict(int)
        unsaved = UNSAVED_ROWS.get({})
        for term, reader, block, bits in self._rows.filter(**lookups).values_list("term", "reader", "block", "bits"):
            if (bytes(term), reader, block) not in unsaved:
                found[bytes(term).decode()] |= int.from_bytes(bits) << block * BLOCK
        for (term, reader, block), entries in unsaved.items():
            if reader in self._readers and matches(term):
                found[term.decode()] |= entries << block * BLOCK
        return found


def log_page(campaign: int, viewer: Viewer, before: int, topic: str) -> list[int] | None:
    if indexed_through(campaign) < before - 1:
        return None
    return numbers.last(
        numbers.before(Index(campaign, viewer).entries(TOPIC + topic if topic else LISTED), before), PAGE
    )
