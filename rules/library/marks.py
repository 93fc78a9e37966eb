"""A character's conditions and counters apart from any table, for NPC templates and character files."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from rules.engine import Character, Draft, Name, Reader, Record, Refusal, TimedEffect, WoundTrack, normalise_name
from rules.engine.clock import clock_of
from rules.engine.entities import Count
from rules.story.marks import MOST_COUNTERS, Condition, ConditionEnds


def seconds_left(table: Reader, timed: TimedEffect) -> int:
    return max(0, timed.due - clock_of(table, table.character(timed.character)))


class KeptMark(Record):
    label: Name
    secret: bool = False

    def give(self, table: Draft, character: Character) -> None:
        raise NotImplementedError

    def fields_for(self, character: Character) -> dict[str, object]:
        if self.secret and not character.npc:
            raise Refusal(f"“{self.label}” cannot be secret: only an NPC’s conditions and counters can.")
        return {"character": character.id, **self.model_dump(exclude={"seconds_left"})}


class KeptCondition(KeptMark):
    seconds_left: Count | None = None  # of game time; with none it lasts until removed

    def give(self, table: Draft, character: Character) -> None:
        condition = table.add(Condition, **self.fields_for(character))
        if self.seconds_left is not None:
            ends = ConditionEnds(condition=condition.id, name=self.label)
            table.add(
                TimedEffect, character=character.id, due=clock_of(table, character) + self.seconds_left, effect=ends
            )


class KeptCounter(KeptMark):
    current: Count = 0
    maximum: Count | None = None

    @model_validator(mode="after")
    def _within_its_maximum(self) -> Self:
        if self.maximum and self.current > self.maximum:
            raise ValueError(f"{self.label} is above its maximum of {self.maximum:,}.")
        return self

    def give(self, table: Draft, character: Character) -> None:
        fields = self.fields_for(character) | {"maximum": self.maximum or None}
        table.add(WoundTrack, key="", public=not fields.pop("secret"), **fields)


def _distinct(marks: tuple[KeptMark, ...]) -> tuple[KeptMark, ...]:
    if len({normalise_name(each.label) for each in marks}) < len(marks):
        raise ValueError("Two of them have the same label.")
    return marks


Conditions = Annotated[tuple[KeptCondition, ...], Field(max_length=Condition.limit), AfterValidator(_distinct)]
Counters = Annotated[tuple[KeptCounter, ...], Field(max_length=MOST_COUNTERS)]  # older ones can share a label


def kept_marks(table: Reader, character: Character) -> dict[str, list[dict[str, object]]]:
    """As the fields `conditions` and `counters`."""
    ending = table.effects(character, ConditionEnds)
    left = {ConditionEnds.of(timed.effect).condition: seconds_left(table, timed) for timed in ending}
    own = {"id", "character"}
    return {
        "conditions": [
            each.model_dump(exclude=own) | {"seconds_left": left.get(each.id)}
            for each in table.children(Condition, character.id)
        ],
        "counters": [
            each.model_dump(include={"label", "current", "maximum"}) | {"secret": character.npc and not each.public}
            for each in table.counters(character)
        ],
    }
