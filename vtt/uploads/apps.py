from django.apps import AppConfig

from vtt.templating import add_globals


class UploadsConfig(AppConfig):
    name = "vtt.uploads"

    def ready(self) -> None:
        from .decoding import MOST_MEGAPIXELS
        from .receiving import MOST_MEGABYTES

        add_globals(UPLOAD_MEGABYTES=MOST_MEGABYTES, UPLOAD_MEGAPIXELS=MOST_MEGAPIXELS)
