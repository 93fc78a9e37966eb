from django.apps import AppConfig

from vtt.templating import add_globals


class VideoCallConfig(AppConfig):
    name = "vtt.videocall"
    label = "call"  # names its tables and migrations

    def ready(self) -> None:
        from . import page

        add_globals(videocall=page)
