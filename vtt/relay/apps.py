import logging
from importlib import import_module

from django.apps import AppConfig

from vtt.hosting.background import every


class RelayConfig(AppConfig):
    name = "vtt.relay"

    def ready(self) -> None:
        from vtt.table.erasing import erased

        from .erasing import erase_posts

        erased.connect(erase_posts)
        logging.getLogger("httpx").setLevel(logging.WARNING)  # Below this it logs each address, which is a credential.
        # Imported on the job's own thread, so that httpx does not slow every start.
        every(1, lambda: import_module("vtt.relay.delivery").deliver_all())
