"""The commands that every game shares. Importing a module registers its commands."""

from . import characters, chat, founding, overrides, posts, prompts, retcon, scenes, settings, time, tools

__all__ = [
    "characters",
    "chat",
    "founding",
    "overrides",
    "posts",
    "prompts",
    "retcon",
    "scenes",
    "settings",
    "time",
    "tools",
]
