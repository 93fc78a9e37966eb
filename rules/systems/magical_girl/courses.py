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


C = TypeVar("C", bound=Course)


def resume(table: Draft, fresh: C) -> C:
    """Takes back the card that this command has told so far, to be told again with more on it."""
    for place, telling in enumerate(table.tellings):
        if isinstance(telling.event, type(fresh)) and telling.event.thread == fresh.thread:
            del table.tellings[place]
            return telling.event
    return fresh
