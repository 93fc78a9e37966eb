import logging
from importlib import import_module

from django.apps import AppConfig

from rules.common.retcon import actions_after
from rules.engine.system import installed_games
from vtt.hosting.background import every
from vtt.templating import add_globals

from .assets import table_assets

logger = logging.getLogger(__name__)


class TableConfig(AppConfig):
    name = "vtt.table"

    def ready(self) -> None:
        """Registers every command and stored type."""
        from . import erasing

        every(erasing.CHECKPOINT_SECONDS, erasing.checkpoint)
        import_module("rules.common")
        import_module("vtt.table.seating")
        for key, error in installed_games().broken.items():
            logger.error("The game %s could not be loaded, so its campaigns will not open", key, exc_info=error)
        add_globals(table_assets=table_assets, actions_after=actions_after)
