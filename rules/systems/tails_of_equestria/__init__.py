"""Tails of Equestria. `docs/systems/tails-of-equestria.md` says how it plays and lists the rulings."""

from .game import TailsOfEquestria

system = TailsOfEquestria()
