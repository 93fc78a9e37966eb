from django.apps import AppConfig

from vtt.templating import add_globals

from .assets import table_assets


class LobbyConfig(AppConfig):
    name = "vtt.lobby"

    def ready(self) -> None:
        add_globals(table_assets=table_assets)
