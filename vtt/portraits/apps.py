from django.apps import AppConfig

from vtt.templating import add_globals


class PortraitsConfig(AppConfig):
    name = "vtt.portraits"

    def ready(self) -> None:
        from rules.common import looks

        from . import drawing

        add_globals(looks=looks, portraits=drawing)
