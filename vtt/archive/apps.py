from django.apps import AppConfig


class ArchiveConfig(AppConfig):
    name = "vtt.archive"

    def ready(self) -> None:
        from vtt.hosting.background import every
        from vtt.templating import offer

        from . import character_files, deletion

        every(deletion.ROUND_SECONDS, deletion.erase_the_overdue)
        offer(deletion=deletion, CHARACTER_MEGABYTES=character_files.MOST_MEGABYTES)
