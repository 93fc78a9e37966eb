"""Adding a scene, and announcing one."""

from rules.engine import Draft, Event, Scene


class SceneOpened(Event):
    topic = "story"

    title: str
    description: str


def next_position(table: Draft) -> int:
    return max((scene.position for scene in table.children(Scene, "prepared")), default=0) + 1


def add_scene(table: Draft, title: str, **fields: object) -> Scene:
    return table.add(Scene, title=title, position=next_position(table), **{"backdrop": table.system.backdrop, **fields})
