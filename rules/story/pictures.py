"""Uploaded images: a character's portrait, a scene's backdrop, the pictures on a page."""

from statistics import mode
from typing import Annotated, Self

from rules.common.characters import ON_NEW_NPC
from rules.common.mobs import mob_of
from rules.engine import Character, Command, Draft, Entity, References, Refusal, Scene, View
from rules.images import Image
from rules.looks import LookCode

from .pages import Page, editable, may_edit


class Picture(Entity):
    limit = 12

    owner: Annotated[int, References()]
    image: Image

    @property
    def parent(self) -> int:
        return self.owner

    def seen_by(self, view: View) -> Self | None:
        known = view.get(Character, self.owner) or view.get(Scene, self.owner) or view.get(Page, self.owner)
        if known is None:
            return None
        by_players = (isinstance(known, Character) and not known.npc) or (
            isinstance(known, Page) and known.kind == "journal"
        )
        # The name of a file that the GM chose can give the plot away.
        return self if view.is_gm or by_players else self.but(image=self.image.but(name=""))


def picture_owner(table: View, id: int) -> Character | Scene | Page:
    """If the viewer may change its pictures. What is hidden is refused like what does not exist."""
    if (character := table.get(Character, id)) and table.controls(character):
        return character
    if (page := table.get(Page, id)) and may_edit(table, page):
        return page
    if table.is_gm:
        return table.scene_numbered(id)
    raise Refusal("You cannot change the pictures of that.")


def remove_pictures(table: Draft, owner: int) -> None:
    for picture in table.children(Picture, owner):
        table.delete(picture)


def image_of(table: Draft, owner: int) -> Image | None:
    return next((picture.image for picture in table.children(Picture, owner)), None)


def set_portrait(table: Draft, character: Character, image: Image) -> None:
    """Any number of characters can share one image's files."""
    remove_pictures(table, character.id)
    table.add(Picture, owner=character.id, image=image)
    table.update(table.character(character), portrait=image.version)


def _look_like_its_mob(table: Draft, npc: Character) -> None:
    """A newcomer gets the portrait that most of its mob have. One in plain sight never takes a hidden member's."""
    known = (each for each in mob_of(table, npc) if npc.hidden or not table.is_hidden(each))
    others = [each for each in known if each.id != npc.id]
    if others and not npc.look and (look := mode(each.look for each in others)):
        table.update(npc, look=look)
    if others and (usual := mode(each.portrait for each in others)):
        model = next(each for each in others if each.portrait == usual)
        if image := image_of(table, model.id):
            set_portrait(table, npc, image)


ON_NEW_NPC.append(_look_like_its_mob)


class SetLook(Command):
    """Chooses a drawn portrait. With none, it follows the character's name and race again."""

    sender = "player"
    undoable = False

    character: int
    look: LookCode = ""
    whole_mob: bool = False

    def decide(self, table: Draft) -> None:
        character = table.controlled(self.character)
        for each in mob_of(table, character) if self.whole_mob else [character]:
            table.update(each, look=self.look)


class AddPicture(Command):
    """A page takes several. A portrait or a backdrop replaces the last."""

    sender = "player"
    undoable = False

    owner: int
    image: Image
    whole_mob: bool = False

    def decide(self, table: Draft) -> None:
        owner = picture_owner(table.view, self.owner)
        if isinstance(owner, Character):
            for each in mob_of(table, owner) if self.whole_mob else [owner]:
                set_portrait(table, each, self.image)
            return
        if not isinstance(owner, Page):
            remove_pictures(table, owner.id)
        table.add(Picture, owner=owner.id, image=self.image)


class RemovePicture(Command):
    sender = "player"
    undoable = False

    picture: int

    def decide(self, table: Draft) -> None:
        picture = table.known(Picture, self.picture)
        owner = picture_owner(table.view, picture.owner)
        table.delete(picture)
        if isinstance(owner, Character):
            table.update(owner, portrait="")


class DeletePage(Command):
    sender = "player"
    undoable = False
    erases = True

    page: int

    def decide(self, table: Draft) -> None:
        table.delete(editable(table, self.page))
        remove_pictures(table, self.page)
