import logging
from importlib import import_module

from django.apps import AppConfig

from rules.common import mobs, pieces, turn_order
from rules.common.prompts import is_asked
from rules.engine.system import installed_games
from rules.table.retcon import actions_after
from vtt.hosting.background import every
from vtt.templating import add_globals

logger = logging.getLogger(__name__)


class TableConfig(AppConfig):
    name = "vtt.table"

    def ready(self) -> None:
        """Registers every command and stored type."""
        from . import erasing

        every(erasing.CHECKPOINT_SECONDS, erasing.checkpoint)
        import_module("vtt.table.seating")
        for key, error in installed_games().broken.items():
            logger.error("The game %s could not be loaded, so its campaigns will not open", key, exc_info=error)
        add_globals(actions_after=actions_after, is_asked=is_asked, mobs=mobs, pieces=pieces, turn_order=turn_order)
