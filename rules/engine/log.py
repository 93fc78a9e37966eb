"""The permanent log. One commit is one entry: what was told, to whom, and what it changed."""

from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Protocol, Self

from pydantic import model_validator

from .entities import ENTITIES, Entity
from .records import Record, Stored, Tagged, class_for
from .upgrades import converted

if TYPE_CHECKING:
    from .view import View


class Event(Tagged):
    """Something that happened, holding only what its audience may know. Drawn by `cards/<slug>.html`."""

    topic: ClassVar[Literal["story", "rolls", "table"]] = "table"

    @property
    def topics(self) -> tuple[str, ...]:
        """The log's filters that show it."""
        return (self.topic,)


class Notice(Event):
    """One plain sentence. Tell it through `Draft.note`, which knows when it must stay with the GM."""

    text: str


class Audience(Record):
    gm: bool = False
    table: bool = False  # every seat that is not a GM's, those yet to join included
    seats: tuple[int, ...] = ()
    place: str = ""  # the scene's title while the party is split, for those who read more than one group

    def includes(self, view: "View") -> bool:
        if self.table if self.gm == self.table or not view.is_gm else self.gm:
            return True
        return bool(self.seats) and (view.seat_id if self.gm else view.confidant) in self.seats


EVERYONE = Audience(gm=True, table=True)
GM_ALONE = Audience(gm=True)


class Telling(Record):
    audience: Audience
    event: Annotated[Event, Stored]
    for_gm: Annotated[Event, Stored] | None = None  # the same event with its secrets in


class Change(Record):
    """The fields of one row before and after a commit. None on a side where the row did not exist."""

    entity: str
    id: int
    before: dict[str, Any] | None
    after: dict[str, Any] | None

    @model_validator(mode="after")
    def _upgrade_field_names(self) -> Self:
        """Retcon compares changes by field name. Tagged values inside are upgraded when a row is made from them."""
        if self.entity in ENTITIES and (upgrade := ENTITIES[self.entity].upgrade_fields):
            for side in filter(None, (self.before, self.after)):
                fields = converted(upgrade, side)
                side.clear()
                side.update(fields)
        return self


class Entry(Entity):
    """Its id is the campaign's sequence number. It is never part of the snapshot: `Log` fetches it."""

    at: datetime
    seat: int | None = None
    scene: int = 0
    command: str = ""
    tellings: tuple[Telling, ...] = ()
    faces: tuple[int, ...] = ()
    changes: tuple[Change, ...] = ()
    undoable: bool = False
    struck: bool = False
    corrections: tuple[str, ...] = ()

    @property
    def events(self) -> list[Event]:
        return [telling.event for telling in self.tellings]

    @property
    def gm_alone(self) -> bool:
        return all(each.audience.gm and not (each.audience.table or each.audience.seats) for each in self.tellings)

    @property
    def doing(self) -> str:
        """Its command in words: "adjust track"."""
        kind = class_for(self.command)
        return (kind.slug if kind else self.command.rpartition(".")[2]).replace("_", " ")

    @property
    def topics(self) -> str:
        return " ".join(sorted({topic for telling in self.tellings for topic in telling.event.topics}))

    @property
    def places(self) -> list[str]:
        return [place for place in dict.fromkeys([each.audience.place for each in self.tellings]) if place]

    def seen_by(self, view: "View") -> Self | None:
        heard = tuple(
            each.but(event=each.for_gm if view.is_gm else each.event, for_gm=None) if each.for_gm else each
            for each in self.tellings
            if each.audience.includes(view)
        )
        if not heard and not (view.is_gm and self.undoable):
            return None
        command = "" if heard else self.command  # the GM's log names an action that tells nothing
        return self.only("at", "seat", "scene", "undoable", "struck", "corrections", tellings=heard, command=command)


class Log(Protocol):
    def entry(self, number: int) -> Entry | None: ...

    def changes_since(self, number: int) -> Sequence[Entry]:
        """The later entries that changed any row, oldest first."""

    def actions(self, scene: int, count: int) -> Sequence[Entry]:
        """The scene's latest game actions that still stand, newest first."""
