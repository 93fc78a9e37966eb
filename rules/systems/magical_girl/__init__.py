"""Schoolgirls and magical girls, on one d10. `docs/systems/magical-girl.md` says how it plays and lists the rulings."""

from . import creation, dozing, editing, emotions, harm, learning, npcs, outbreaks, resting
from .game import MagicalGirl

system = MagicalGirl()

__all__ = ["creation", "dozing", "editing", "emotions", "harm", "learning", "npcs", "outbreaks", "resting", "system"]
