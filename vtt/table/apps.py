from importlib import import_module

from django.apps import AppConfig

from rules.engine import systems
from vtt.templating import offer

from .assets import table_assets


class TableConfig(AppConfig):
    name = "vtt.table"

    def ready(self) -> None:
        """Registers every command and stored type."""
        import_module("rules.common")
        import_module("vtt.table.seating")
        systems()
        offer(table_assets=table_assets)
