"""The card for something that runs its course over hours or days."""

from collections.abc import Hashable
from typing import TypeVar

from rules.engine import Draft, Event, Who


class Course(Event):
    """A card that grows as time passes, so that one skip logs one card however many hours it covers."""

    topic = "rolls"

    who: Who

    @property
    def thread(self) -> Hashable:
        return self.tag, self.who.id

    @property
    def is_full(self) -> bool:
        """Whether the rest goes on a new card."""
        return False


C = TypeVar("C", bound=Course)


def resume(table: Draft, fresh: C) -> C:
    """Takes back the card that this command has told so far, to be told again with more on it."""
    for place, telling in enumerate(table.tellings):
        if type(card := telling.event) is type(fresh) and card.thread == fresh.thread and not card.is_full:
            del table.tellings[place]
            return card
    return fresh
