"""The GM moves the clock."""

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
    falling_due,
    pass_time,
)

LONGEST_SKIP = 3_660 * DAY
Span = Annotated[int, Field(ge=0, le=1_000_000)]


class SkipTime(Command):
    days: Span = 0
    hours: Span = 0
    minutes: Span = 0

    @property
    def seconds(self) -> int:
        seconds = self.days * DAY + self.hours * HOUR + self.minutes * MINUTE
        if not seconds:
            raise Refusal("Say how long to skip.")
        if seconds > LONGEST_SKIP:
            raise Refusal("One skip covers ten years at most.")
        return seconds

    def preview(self, table: View) -> list[TimedEffect]:
        return falling_due(table, self.seconds)

    def decide(self, table: Draft) -> None:
        table.note(f"Time skips {duration(self.seconds)}, to {clock_face(table.scene.time + self.seconds)}.")
        pass_time(table, self.seconds)
