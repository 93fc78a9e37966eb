"""Conditions and counters that the table makes up. No game's rules ever read them."""

from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import Field

from rules.common.groups import working_in_scene_of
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
    WoundTrack,
    duration,
    normalise_name,
    schedule,
)
from rules.engine.entities import Possession
from rules.table.tracks import moved_by_hand

LARGEST = 1_000_000
MOST_COUNTERS = 30
Number = Annotated[int, Field(ge=0, le=LARGEST)]


class Condition(Possession):
    limit = 20

    label: Name
    secret: bool = False  # only an NPC's can be

    def seen_by(self, view: View) -> Self | None:
        return self if view.is_gm or (not self.secret and view.visible(self.character)) else None


def conditions(table: Reader, character: int) -> list[Status]:
    """As badges, to go beside the game's own."""
    rows = table.children(Condition, character)
    return [Status(each.label, "secret" if each.secret else "bad", "tag") for each in rows]


def _check_new(character: Character, label: str, secret: bool, others: Sequence[Condition | WoundTrack]) -> None:
    if secret and not character.npc:
        raise Refusal("Only an NPC's can be kept secret: players can read their own sheets.")
    if any(normalise_name(each.label) == normalise_name(label) for each in others):
        raise Refusal(f"{character.name} already has “{label}”.")


def _markable(table: Draft, character: int) -> Character:
    """A player's must be where they are looking, so that a hold covers it and the right group hears."""
    return table.character(character) if table.is_gm else table.actor(character)


def _announce(table: Draft, mark: Condition | WoundTrack, text: str) -> None:
    character = table.character(mark.character)
    with working_in_scene_of(table, character):
        secret = mark.secret if isinstance(mark, Condition) else character.npc and not mark.public
        unheard = secret or not character.is_in(table)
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
        _check_new(character, self.label, self.secret, table.children(Condition, character.id))
        condition = table.add(Condition, character=character.id, label=self.label, secret=self.secret)
        lasting = f", for {duration(self.minutes * MINUTE)}" if self.minutes else ""
        _announce(table, condition, f" gains the condition “{self.label}”{lasting}.")
        if self.minutes:
            with working_in_scene_of(table, character):
                if not character.is_in(table):
                    raise Refusal(f"{character.name} is not in this scene, so there is no clock to time that by.")
                ends = ConditionEnds(condition=condition.id, name=self.label)
                schedule(table, character, ends, after=self.minutes * MINUTE)


class RemoveCondition(Command):
    sender = "player"

    condition: int

    def decide(self, table: Draft) -> None:
        condition = table.known(Condition, self.condition)
        _markable(table, condition.character)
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
        _check_new(character, self.label, self.secret, moved_by_hand(table, character.id))
        if len(table.counters(character)) >= MOST_COUNTERS:
            raise Refusal(f"There is no room for another counter: the limit is {MOST_COUNTERS}.")
        fields = self.model_dump(exclude={"secret"})
        counter = table.add(WoundTrack, key="", public=not self.secret, **fields)
        _announce(table, counter, f" gains the counter “{self.label}”, at {self.current:,}.")


class RemoveCounter(Command):
    sender = "player"

    counter: int

    def decide(self, table: Draft) -> None:
        counter = table.known(WoundTrack, self.counter)
        _markable(table, counter.character)
        if counter.key:
            raise Refusal(f"{counter.label} comes from the rules, so it cannot be removed from one sheet.")
        table.delete(counter)
        _announce(table, counter, f" loses the counter “{counter.label}”.")
