from django.apps import AppConfig

from vtt.templating import add_globals


class StoryConfig(AppConfig):
    name = "vtt.story"

    def ready(self) -> None:
        from . import page

        add_globals(story=page)
