"""Fallout: Equestria. `docs/systems/fallout-equestria.md` says how it plays and lists the rulings."""

from .game import FalloutEquestria

system = FalloutEquestria()
