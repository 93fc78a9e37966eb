"""Scheduled jobs: what a campaign has set to happen at a wall-clock time, whether or not anyone is connected."""

from datetime import datetime
from typing import Annotated

from .commands import Command
from .draft import Draft
from .entities import Entity
from .reader import Reader
from .records import Stored, Tagged
from .refusals import Refusal


class Appointment(Tagged):
    """What an alarm is set for."""

    def keep(self, table: Draft) -> None:
        """Runs once, as the server, with the alarm already gone. After downtime `table.now` may be long past it."""
        raise NotImplementedError


class Alarm(Entity):
    """Never changed once set, only replaced, so its id names one ringing."""

    due: int  # Unix time
    appointment: Annotated[Appointment, Stored]

    def is_due(self, now: datetime) -> bool:
        return self.due <= now.timestamp()


def alarms(table: Reader, kind: type[Appointment]) -> list[Alarm]:
    return [alarm for alarm in table.children(Alarm, None) if isinstance(alarm.appointment, kind)]


def set_alarm(table: Draft, appointment: Appointment, *, at: datetime) -> Alarm:
    _check_beyond_retcon(table)
    return table.add(Alarm, due=int(at.timestamp()), appointment=appointment)


def cancel_alarm(table: Draft, alarm: Alarm) -> None:
    _check_beyond_retcon(table)
    table.delete(alarm)


def _check_beyond_retcon(table: Draft) -> None:
    """While no game action touches an alarm, a retcon can neither undo one nor be blocked by one."""
    if table.undoable:
        raise TypeError("Only a command that is not undoable may set or cancel an alarm")


class RingAlarm(Command):
    """Every process may send it. The store lets one commit, and the others then find the alarm gone."""

    sender = "server"
    undoable = False

    alarm: int

    def decide(self, table: Draft) -> None:
        alarm = table.find(Alarm, self.alarm)
        if not alarm.is_due(table.now):
            raise Refusal("That alarm is not due yet.")
        cancel_alarm(table, alarm)
        alarm.appointment.keep(table)
