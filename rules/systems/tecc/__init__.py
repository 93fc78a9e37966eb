"""TECC, The Emerald City Chronicles. `docs/systems/tecc.md` says how it plays and lists the rulings."""

from . import answers, calls, contests, counters, creation, list_editing, npcs, revising, travelling
from .game import Tecc

system = Tecc()

__all__ = [
    "answers",
    "calls",
    "contests",
    "counters",
    "creation",
    "list_editing",
    "npcs",
    "revising",
    "system",
    "travelling",
]
