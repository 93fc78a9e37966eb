from django.apps import AppConfig

from vtt.templating import add_globals


class CallConfig(AppConfig):
    name = "vtt.call"

    def ready(self) -> None:
        from . import page

        add_globals(call_page=page)
