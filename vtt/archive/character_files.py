"""One character as a JSON file: sheet, story, tracks, tools, conditions, counters, timed effects and portrait."""

import json
from base64 import b64decode, b64encode
from contextlib import ExitStack
from typing import Any

from django.core.files.base import ContentFile

from rules.engine import Character, Line, Record, Refusal, systems
from rules.library.definitions import definitions_for
from rules.library.importing import PackedRules
from rules.library.marks import kept_marks
from rules.story.pictures import Picture
from vtt.table.access import SeatRequest
from vtt.uploads.receiving import stored
from vtt.uploads.storage import folder

from .characters import PLACE, ImportCharacter
from .documents import headed, naming, refuse
from .effects import kept_effects

FORMAT, VERSION = "paddock-character", 2
MOST_MEGABYTES = 10
OWN_FIELDS = {"name", "npc", "hidden", "description", "look", "sheet"}


class Portrait(Record):
    name: Line
    base64: str | None  # None when the exporting server had lost the file


def export_character(at: SeatRequest, character: Character) -> bytes:
    view = at.view
    document = {
        "format": FORMAT,
        "version": VERSION,
        "system": view.system.key,
        **view.unredacted(character).model_dump(mode="json", include=OWN_FIELDS),
        "backstory": view.backstory(character),
        "tracks": [
            each.model_dump(mode="json", exclude={"id", "character", "public"})
            for each in view.tracks(character).values()
        ],
        "tools": [each.model_dump(mode="json", exclude={"id", "owner", "hidden"}) for each in view.tools(character)],
        # Whoever controls a character sees all of these, but maybe not the clock of the scene that they are in.
        **kept_marks(at.table, character),
        "effects": [each.model_dump(mode="json") for each in kept_effects(at.table, character)],
        "portrait": next((_portrait(at, each).model_dump() for each in view.children(Picture, character.id)), None),
    }
    if game := definitions_for(view):
        document["rules"] = PackedRules(definitions=game.of(view)).model_dump(mode="json")["definitions"]
    return json.dumps(document, indent=2, ensure_ascii=False).encode()


def _portrait(at: SeatRequest, picture: Picture) -> Portrait:
    file = folder(at.campaign) / picture.image.file("medium")
    return Portrait(name=picture.image.name, base64=b64encode(file.read_bytes()).decode() if file.exists() else None)


def import_character(at: SeatRequest, content: bytes, player: str | None = None, name: str = "") -> None:
    """`player` is the seat that a GM gives it to. A `name` takes the place of the file's."""
    document = headed(content, "That file", FORMAT, VERSION)
    _check_game(at, document.pop("system", None))
    portrait = _picture(document.pop("portrait", None))
    for field in document.keys() - {
        *OWN_FIELDS,
        "backstory",
        "tracks",
        "tools",
        "conditions",
        "counters",
        "effects",
        "rules",
    }:
        refuse(PLACE, field, "a character file has no such field")
    with naming(PLACE):
        command = ImportCharacter.model_validate(document | {"player": player} | ({"name": name} if name else {}))
    with ExitStack() as files:
        if portrait:
            try:
                command = command.but(portrait=files.enter_context(stored(at, portrait, ("small", "medium"))))
            except Refusal as refusal:
                refuse(PLACE, "portrait", str(refusal))
        at.submit(command)


def _check_game(at: SeatRequest, key: object) -> None:
    if key != at.table.system.key:
        game = systems()[key].name if isinstance(key, str) and key in systems() else f"“{key}”"
        refuse(PLACE, "system", f"it was made for {game}, and this table plays {at.table.system.name}")


def _picture(fields: Any) -> "ContentFile[bytes] | None":
    with naming("The portrait"):
        portrait = None if fields is None else Portrait.model_validate(fields)
    if portrait is None or portrait.base64 is None:
        return None
    try:
        return ContentFile(b64decode(portrait.base64), portrait.name)
    except ValueError:
        refuse("The portrait", "base64", "it is damaged")
