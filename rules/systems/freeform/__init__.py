"""Any other game, with rules that the GM writes. `docs/systems/freeform.md` says how it plays."""

from .game import Freeform

system = Freeform()
