"""The commands that every game shares. Importing a module registers its commands."""

from . import (
    approval,
    characters,
    chat,
    checks,
    founding,
    leaving,
    npcs,
    overrides,
    posts,
    prompts,
    requests,
    retcon,
    scenes,
    settings,
    time,
    tools,
)

__all__ = [
    "approval",
    "characters",
    "chat",
    "checks",
    "founding",
    "leaving",
    "npcs",
    "overrides",
    "posts",
    "prompts",
    "requests",
    "retcon",
    "scenes",
    "settings",
    "time",
    "tools",
]
