from django.apps import AppConfig

from vtt.templating import offer


class StoryConfig(AppConfig):
    name = "vtt.story"

    def ready(self) -> None:
        from . import page

        offer(story=page)
