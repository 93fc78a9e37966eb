"""Any other game, with rules that the GM writes. `docs/adding-a-system.md` walks through this package."""

from .game import Freeform

system = Freeform()
