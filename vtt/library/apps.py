from django.apps import AppConfig

from vtt.templating import offer


class LibraryConfig(AppConfig):
    name = "vtt.library"

    def ready(self) -> None:
        from . import page

        offer(libraries=page)
