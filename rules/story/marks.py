"""Conditions and counters that the table makes up. They are not tracks, so no game's rules ever read them."""

from typing import Annotated, Self, TypeVar

from pydantic import Field

from rules.common.groups import beside
from rules.engine import (
    GM_ALONE,
    MINUTE,
    Character,
    Command,
    Draft,
    Effect,
    Name,
    Reader,
    Refusal,
    Status,
    TimedEffect,
    View,
    duration,
    fold,
    schedule,
)
from rules.engine.entities import Possession

LARGEST = 1_000_000
Number = Annotated[int, Field(ge=0, le=LARGEST)]


class Mark(Possession):
    limit = 20

    label: Name
    secret: bool = False  # only an NPC's can be

    def seen_by(self, view: View) -> Self | None:
        return self if view.is_gm or (not self.secret and view.visible(self.character)) else None


class Condition(Mark):
    pass


class Counter(Mark):
    current: Number = 0
    maximum: Number | None = None


M = TypeVar("M", bound=Mark)


def conditions(table: Reader, character: int) -> list[Status]:
    """As badges, to go beside the game's own."""
    return [Status(each.label, "secret" if each.secret else "bad") for each in table.children(Condition, character)]


def _add(table: Draft, kind: type[M], character: Character, label: str, secret: bool, **fields: object) -> M:
    if secret and not character.npc:
        raise Refusal("Only an NPC's can be kept secret: players can read their own sheets.")
    if any(fold(each.label) == fold(label) for each in table.children(kind, character.id)):
        raise Refusal(f"{character.name} already has “{label}”.")
    return table.add(kind, character=character.id, label=label, secret=secret, **fields)


def _own(table: Draft, kind: type[M], id: int) -> M:
    mark = table.known(kind, id)
    _markable(table, mark.character)
    return mark


def _markable(table: Draft, character: int) -> Character:
    """A player's must be where they are looking, so that a hold covers it and the right group hears."""
    return table.character(character) if table.is_gm else table.actor(character)


def _announce(table: Draft, mark: Mark, text: str) -> None:
    character = table.character(mark.character)
    with beside(table, character):
        unheard = mark.secret or not character.is_in(table)
        table.note(f"{character.name}{text}", character, to=GM_ALONE if unheard else None)


class ConditionEnds(Effect):
    condition: int
    name: str

    @property
    def label(self) -> str:
        return f"“{self.name}” ends"

    def fall_due(self, table: Draft, timed: TimedEffect) -> None:
        if condition := table.get(Condition, self.condition):
            _end(table, condition)


def _end(table: Draft, condition: Condition) -> None:
    table.delete(condition)
    _announce(table, condition, f" loses the condition “{condition.label}”.")


class AddCondition(Command):
    sender = "player"

    character: int
    label: Name
    minutes: Number = 0  # of game time; with none it lasts until removed
    secret: bool = False

    def decide(self, table: Draft) -> None:
        character = _markable(table, self.character)
        condition = _add(table, Condition, character, self.label, self.secret)
        lasting = f", for {duration(self.minutes * MINUTE)}" if self.minutes else ""
        _announce(table, condition, f" gains the condition “{self.label}”{lasting}.")
        if self.minutes:
            with beside(table, character):
                if not character.is_in(table):
                    raise Refusal(f"{character.name} is not in this scene, so there is no clock to time that by.")
                ends = ConditionEnds(condition=condition.id, name=self.label)
                schedule(table, character, ends, after=self.minutes * MINUTE)


class RemoveCondition(Command):
    sender = "player"

    condition: int

    def decide(self, table: Draft) -> None:
        condition = _own(table, Condition, self.condition)
        for timed in table.effects(condition.character, ConditionEnds):
            if ConditionEnds.of(timed.effect).condition == condition.id:
                table.delete(timed)
        _end(table, condition)


class AddCounter(Command):
    sender = "player"

    character: int
    label: Name
    current: Number = 0
    maximum: Annotated[int, Field(ge=1, le=LARGEST)] | None = None
    secret: bool = False

    def decide(self, table: Draft) -> None:
        if self.maximum and self.current > self.maximum:
            raise Refusal(f"It cannot start above its maximum of {self.maximum:,}.")
        character = _markable(table, self.character)
        counter = _add(table, Counter, character, self.label, self.secret, current=self.current, maximum=self.maximum)
        _announce(table, counter, f" gains the counter “{self.label}”, at {self.current:,}.")


class AdjustCounter(Command):
    sender = "player"

    counter: int
    by: Annotated[int, Field(ge=-LARGEST, le=LARGEST)]

    def decide(self, table: Draft) -> None:
        counter = _own(table, Counter, self.counter)
        current = max(0, min(counter.current + self.by, counter.maximum or LARGEST))
        if current == counter.current:
            raise Refusal(f"{counter.label} is already {current:,}.")
        table.update(counter, current=current)
        _announce(table, counter, f"’s {counter.label}: {counter.current:,} → {current:,}.")


class RemoveCounter(Command):
    sender = "player"

    counter: int

    def decide(self, table: Draft) -> None:
        counter = _own(table, Counter, self.counter)
        table.delete(counter)
        _announce(table, counter, f" loses the counter “{counter.label}”.")
