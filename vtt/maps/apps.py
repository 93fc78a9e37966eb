from django.apps import AppConfig

from rules.maps import page
from rules.maps.sight import page as sight_page
from rules.maps.sight import shading
from vtt.templating import add_globals


class MapsConfig(AppConfig):
    name = "vtt.maps"

    def ready(self) -> None:
        from vtt.lobby.founding import sample_founded

        from .samples import store_sample_maps

        sample_founded.connect(store_sample_maps)
        add_globals(maps=page, sight=sight_page, shading=shading)
