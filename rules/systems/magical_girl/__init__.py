"""Schoolgirls and magical girls, on one d10. `docs/systems/magical-girl.md` says how it plays and lists the rulings."""

from .game import MagicalGirl

system = MagicalGirl()
