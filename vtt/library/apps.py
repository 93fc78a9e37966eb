from django.apps import AppConfig

from vtt.templating import add_globals


class LibraryConfig(AppConfig):
    name = "vtt.library"

    def ready(self) -> None:
        from . import page

        add_globals(libraries=page)
