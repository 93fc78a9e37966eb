from django.apps import AppConfig

from vtt.hosting.background import every


class AlarmsConfig(AppConfig):
    name = "vtt.alarms"

    def ready(self) -> None:
        from .ringing import POLL_SECONDS, ring_due_alarms

        every(POLL_SECONDS, ring_due_alarms)
