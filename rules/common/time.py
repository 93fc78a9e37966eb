"""The GM moves the clock."""

import datetime
from typing import Annotated

from pydantic import Field

from rules.engine import (
    DAY,
    HOUR,
    MINUTE,
    Command,
    Draft,
    Refusal,
    TimedEffect,
    View,
    clock_face,
    duration,
    pass_time,
)
from rules.engine.clock import foreseen

LONGEST_SKIP = 3_660 * DAY
Span = Annotated[int, Field(ge=0, le=1_000_000)]


def _within_reach(seconds: int) -> int:
    if seconds > LONGEST_SKIP:
        raise Refusal("One skip covers ten years at most.")
    return seconds


def skip(table: Draft, seconds: int) -> None:
    table.note(f"Time skips {duration(_within_reach(seconds))}, to {clock_face(table.scene.time + seconds)}.")
    pass_time(table, seconds)


class SkipTime(Command):
    days: Span = 0
    hours: Span = 0
    minutes: Span = 0

    @property
    def seconds(self) -> int:
        seconds = self.days * DAY + self.hours * HOUR + self.minutes * MINUTE
        if not seconds:
            raise Refusal("Say how long to skip.")
        return _within_reach(seconds)

    def preview(self, table: View) -> list[TimedEffect]:
        return foreseen(table, self.seconds)

    def decide(self, table: Draft) -> None:
        skip(table, self.seconds)


class Moment(Command):
    """The base of a command that names a day and a time of day."""

    day: Annotated[int, Field(ge=1, le=1_000_000)] = 1
    at: datetime.time

    @property
    def time(self) -> int:
        return (self.day - 1) * DAY + self.at.hour * HOUR + self.at.minute * MINUTE


class SetClock(Moment):
    """Forwards, it is a skip. Backwards, nothing is undone and nothing will happen again."""

    def preview(self, table: View) -> list[TimedEffect]:
        return foreseen(table, self.time - table.scene.time)

    def decide(self, table: Draft) -> None:
        seconds = self.time - table.scene.time
        if not seconds:
            raise Refusal(f"It is already {clock_face(self.time)}.")
        if seconds > 0:
            skip(table, seconds)
        else:
            table.update(table.scene, time=self.time)
            table.note(f"The clock goes back to {clock_face(self.time)}.")
