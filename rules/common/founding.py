"""Opening a game's sample campaign."""

from rules.engine import Draft, Scene

from .scenes import SceneOpened


def open_sample(table: Draft, title: str, *, description: str, **fields: object) -> Scene:
    """Makes a new campaign's scene the first of a game's sample, and tells it."""
    table.tell(SceneOpened(title=title, description=description))
    return table.update(table.scene, title=title, description=description, **fields)
