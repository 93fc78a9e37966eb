from django.apps import AppConfig

from rules.maps import page
from vtt.templating import offer


class MapsConfig(AppConfig):
    name = "vtt.maps"

    def ready(self) -> None:
        offer(maps=page)
