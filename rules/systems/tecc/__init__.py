"""TECC, The Emerald City Chronicles. `docs/systems/tecc.md` says how it plays and lists the rulings."""

from .game import Tecc

system = Tecc()
