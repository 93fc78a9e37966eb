from django.apps import AppConfig
from django.conf import settings

from vtt.hosting.tunnels.status import tunnel_status
from vtt.templating import add_globals

from .assets import table_assets


class LobbyConfig(AppConfig):
    name = "vtt.lobby"

    def ready(self) -> None:
        add_globals(table_assets=table_assets, tunnel_status=tunnel_status, CSRF_COOKIE=settings.CSRF_COOKIE_NAME)
