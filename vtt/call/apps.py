from django.apps import AppConfig

from vtt.templating import offer


class CallConfig(AppConfig):
    name = "vtt.call"

    def ready(self) -> None:
        from . import page

        offer(call_page=page)
