"""The kit for games: the base classes and helpers that `docs/adding-a-system.md` lists."""
