"""Logging what happens to a character."""

from collections.abc import Hashable
from typing import TypeVar

from rules.engine import GM_ALONE, Character, Draft, Event, Who


def tell(table: Draft, character: Character, event: Event) -> None:
    """An NPC's numbers are the GM's alone."""
    table.tell(event, to=GM_ALONE if character.npc else None)


def note(table: Draft, character: Character, text: str) -> None:
    table.note(text, character, to=GM_ALONE if character.npc else None)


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
