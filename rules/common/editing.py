"""Editors send only the fields that were changed, each with what it was, so that two people's edits both land."""

from collections.abc import Mapping
from typing import ClassVar

from pydantic import Field

from rules.engine import Command, Conflict, Record
from rules.engine.text import tidy_line


class Edit(Command):
    """Subclasses name their row in one field, and default every editable field to None."""

    undoable: ClassVar[bool] = False

    was: dict[str, str] = Field(default_factory=dict, max_length=100)

    def edits(self, row: Record, *fields: str) -> dict[str, object]:
        sent = {name: self.__dict__[name] for name in fields if self.__dict__[name] is not None}
        self.check_unchanged(row.__dict__, sent)
        return sent

    def check_unchanged(self, current: Mapping[str, object], sent: Mapping[str, object], prefix: str = "") -> None:
        theirs = {
            prefix + name: text
            for name, mine in sent.items()
            if prefix + name in self.was and isinstance(current.get(name), str | int)
            if tidy_line(text := _typed(current[name]))
            not in (tidy_line(self.was[prefix + name]), tidy_line(_typed(mine)))
        }
        if theirs:
            raise Conflict(theirs)


def _typed(value: object) -> str:
    """A value as a form holds it."""
    return str(value).lower() if isinstance(value, bool) else str(value)
