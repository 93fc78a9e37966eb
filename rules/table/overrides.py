"""The GM has the last word on any number, and the log shows that they used it."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from pydantic import Field

from rules.common.editing import Edit
from rules.common.tracks import Amount, TrackChanged, log_change
from rules.engine import Character, Draft, Line, Reader, Record, Refusal, Sheet, View, Viewer
from rules.engine.labels import game_label

Fields = tuple[str, ...]
Labeller = Callable[[Fields, str, str], str]


class Number(NamedTuple):
    path: str
    label: str
    value: int


def numbers(table: Reader, character: Character) -> list[Number]:
    """Every number of a character's: the tracks, then whatever the game keeps on its sheet."""
    tracks = [Number(f"tracks/{key}", each.label, each.current) for key, each in table.tracks(character).items()]
    return [*tracks, *numbers_on(table, character.sheet)]


def numbers_on(table: Reader, sheet: Sheet | None) -> list[Number]:
    if sheet is None:
        return []
    return list(_numbers_in(sheet, "sheet", partial(_label, sheet.game, sheet.key_names(table)), (), "", ""))


def _numbers_in(value: object, path: str, label: Labeller, fields: Fields, owner: str, key: str) -> Iterator[Number]:
    """`fields` lead to the value. `owner` names the list item that holds it, and `key` is its key in a dict."""
    if type(value) is int:
        yield Number(path, label(fields, owner, key), value)
    elif isinstance(value, Record):
        owner = getattr(value, "name", owner) if fields else owner
        for place, (name, item) in enumerate(value):
            yield from _numbers_in(item, f"{path}/{place}", label, (*fields, name), owner, key)
    elif isinstance(value, dict):
        for place, (name, item) in enumerate(value.items()):
            yield from _numbers_in(item, f"{path}/{place}", label, fields, owner, str(name))
    elif isinstance(value, tuple):
        for place, item in enumerate(value):
            yield from _numbers_in(item, f"{path}/{place}", label, fields, f"{owner} {place + 1}".strip(), key)


def _label(game: str, key_names: Mapping[str, Mapping[str, str]], fields: Fields, owner: str, key: str) -> str:
    """A game that gives a field no label gets its name."""
    label = game_label(game, fields) or fields[-1].replace("_", " ").capitalize()
    if key:
        words = key_names.get(fields[-1], {}).get(key) or key[:1].upper() + key[1:].replace("_", " ")
        label = label.replace("{}", words) if "{}" in label else f"{label}: {words}"
    return f"{owner}: {label}" if owner else label


def _with_number(value: Any, places: list[int], number: int) -> Any:
    if not places:
        return number
    items = list(value.values() if isinstance(value, dict) else value)
    items[places[0]] = _with_number(items[places[0]], places[1:], number)
    return dict(zip(value, items, strict=True)) if isinstance(value, dict) else items


def with_numbers(sheet: Sheet, by_path: Mapping[str, int]) -> Sheet:
    fields = sheet.model_dump()
    for path, number in by_path.items():
        if path.startswith("sheet/"):
            fields = _with_number(fields, [int(place) for place in path.split("/")[1:]], number)
    return sheet.model_validate(fields)


def _public_numbers(table: Draft, sheet: Sheet | None) -> dict[str, int]:
    shown = sheet and sheet.as_seen_by(View(table.before, Viewer(None, "spectator", table.scene_id), table.log))
    return {number.path: number.value for number in numbers_on(table, shown)}


class Override(Edit):
    undoable = True

    character: int
    numbers: dict[str, Amount] = Field(default_factory=dict, max_length=300)
    was: dict[str, str] = Field(default_factory=dict, max_length=300)
    reason: Line = ""

    def decide(self, table: Draft) -> None:
        character = table.character(self.character)
        known = {number.path: number for number in numbers(table, character)}
        if not self.numbers.keys() <= known.keys():
            raise Refusal(f"{character.name}’s sheet has changed. Open it again.")
        self.check_unchanged({path: number.value for path, number in known.items()}, self.numbers, "numbers.")
        changed = {path: value for path, value in self.numbers.items() if value != known[path].value}
        if not changed:
            raise Refusal("Change a number first.")
        sheet = character.sheet and with_numbers(character.sheet, changed)
        public = _public_numbers(table, character.sheet), _public_numbers(table, sheet)
        if sheet:
            table.update(character, sheet=sheet)
            table.system.settle(table)  # a new maximum comes before the value that it must hold
        for path, value in changed.items():
            _, label, before = known[path]
            private = path.startswith("sheet/") and [each.get(path) for each in public] != [before, value]
            event = TrackChanged(who=character.who, label=label, before=before, after=value, reason=self.reason)
            log_change(table, character, event, private=private)
            if path.startswith("tracks/"):
                track = table.set_track(character, path.removeprefix("tracks/"), value)
                if track.current != value:
                    reach = "0 or more" if track.maximum is None else f"from 0 to {track.maximum}"
                    raise Refusal(f"{track.label} must be {reach}.")
