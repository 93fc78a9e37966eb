"""Scenes: prepared in private, then played."""

from rules.engine import Character, Command, Draft, Event, Name, Prompt, Prose, Refusal, Scene
from rules.engine.entities import Backdrop

from .editing import Edit


class SceneOpened(Event):
    topic = "story"

    title: str
    description: str


def add_scene(table: Draft, title: str, **fields: object) -> Scene:
    position = max((scene.position for scene in table.scenes("prepared")), default=0) + 1
    return table.add(Scene, title=title, position=position, **fields)


def go_live(table: Draft, scene: Scene) -> None:
    """Moves the sender's group into a scene, with its clock. NPCs stay where they were put."""
    if scene.status == "live":
        raise Refusal(f"“{scene.title}” is already being played.")
    table.system.leave_scene(table)
    left = table.scene
    for prompt in table.children(Prompt, left.id):
        table.cancel(prompt)
    table.update(left, status="archived")
    table.update(scene, status="live", time=left.time)
    if table.campaign.scene == left.id:
        table.update(table.campaign, scene=scene.id)
    for character in table.children(Character, left.id):
        if not character.npc:
            table.update(character, scene=scene.id)
    for seat in table.seats:
        if seat.scene == left.id:
            table.update(seat, scene=scene.id)
    table.tell(SceneOpened(title=scene.title, description=scene.description))


class AddScene(Command):
    undoable = False

    title: Name
    description: Prose = ""
    notes: Prose = ""
    backdrop: Backdrop = "meadow"

    def decide(self, table: Draft) -> None:
        add_scene(table, **self.__dict__)


class EditScene(Edit):
    scene: int
    title: Name | None = None
    description: Prose | None = None
    notes: Prose | None = None
    backdrop: Backdrop | None = None

    def decide(self, table: Draft) -> None:
        scene = table.find(Scene, self.scene)
        table.update(scene, **self.edits(scene, "title", "description", "notes", "backdrop"))


class GoLive(Command):
    scene: int

    def decide(self, table: Draft) -> None:
        go_live(table, table.find(Scene, self.scene))
