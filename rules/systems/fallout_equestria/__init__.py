"""Fallout: Equestria. `docs/systems/fallout-equestria.md` says how it plays and lists the rulings."""

from . import attacks, blasts, checks, creation, growth, manoeuvres, medicine, npcs, opposed, rounds
from .game import FalloutEquestria

system = FalloutEquestria()

__all__ = [
    "attacks",
    "blasts",
    "checks",
    "creation",
    "growth",
    "manoeuvres",
    "medicine",
    "npcs",
    "opposed",
    "rounds",
    "system",
]
