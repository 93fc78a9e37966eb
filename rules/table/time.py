"""The GM moves the clock."""

import datetime
from typing import Annotated

from pydantic import Field

from rules.common.time import MovesClock
from rules.engine import DAY, HOUR, MINUTE, Command, Draft, Refusal, clock_face, duration, pass_time
from rules.engine.clock import set_clock

LONGEST_SKIP = 3_660 * DAY
Span = Annotated[int, Field(ge=0, le=1_000_000)]


def skip(table: Draft, seconds: int) -> None:
    if seconds > LONGEST_SKIP:
        raise Refusal("One skip covers ten years at most.")
    table.note(f"Time skips {duration(seconds)}, to {clock_face(table.scene.time + seconds)}.")
    pass_time(table, seconds)


class SkipTime(MovesClock):
    days: Span = 0
    hours: Span = 0
    minutes: Span = 0
    seconds: Span = 0

    def decide(self, table: Draft) -> None:
        seconds = self.days * DAY + self.hours * HOUR + self.minutes * MINUTE + self.seconds
        if not seconds:
            raise Refusal("Say how long to skip.")
        skip(table, seconds)


class Moment(Command):
    """The base of a command that names a day and a time of day."""

    day: Annotated[int, Field(ge=1, le=1_000_000)] = 1
    at: datetime.time

    @property
    def time(self) -> int:
        return (self.day - 1) * DAY + self.at.hour * HOUR + self.at.minute * MINUTE


class SetClock(Moment, MovesClock):
    """Forwards, it is a skip. Backwards, nothing is undone and nothing will happen again."""

    def decide(self, table: Draft) -> None:
        seconds = self.time - table.scene.time
        if not seconds:
            raise Refusal(f"It is already {clock_face(self.time)}.")
        if seconds > 0:
            skip(table, seconds)
        else:
            set_clock(table, table.scene, self.time)
            table.note(f"The clock goes back to {clock_face(self.time)}.")
