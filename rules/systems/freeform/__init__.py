"""Any other game, with rules that the GM writes. `docs/adding-a-system.md` walks through this package."""

from . import calls, characters, defining, initiative, rolling, travelling
from .game import Freeform

system = Freeform()

__all__ = ["calls", "characters", "defining", "initiative", "rolling", "system", "travelling"]
