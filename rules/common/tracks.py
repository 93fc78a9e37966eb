"""Moving a track or a counter by hand, and tracks that a group defines for every sheet."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from pydantic import Field

from rules.engine import GM_ALONE, Character, Draft, Event, Who

from .groups import working_in_scene_of
from .telling import player_and_gm

LARGEST = 1_000_000_000
Amount = Annotated[int, Field(ge=-LARGEST, le=LARGEST)]


class TrackChanged(Event):
    who: Who
    label: str
    before: int
    after: int
    reason: str = ""
    player: str = ""  # who moved it, if not the GM


def log_change(
    table: Draft, character: Character, changed: TrackChanged, *, private: bool = False, public: bool = False
) -> None:
    """An NPC's is for the GM, unless `public`. A player's character's is for its group, unless `private`."""
    if character.retired or (character.npc and not public):
        table.tell(changed, to=GM_ALONE)
    elif private:
        table.tell(changed, to=player_and_gm(character))
    else:
        with working_in_scene_of(table, character):
            table.tell(changed)


class TrackRule(NamedTuple):
    label: str
    maximum: int | None
    counts_up: bool


def fit_exactly(table: Draft, character: Character, rules: Mapping[str, TrackRule]) -> None:
    """Leaves a character with these tracks, by key, and no others."""
    tracks = table.tracks(character)
    for key, track in tracks.items():
        if key not in rules:
            table.delete(track)
        elif (track.label, track.counts_up) != (rules[key].label, rules[key].counts_up):
            table.update(track, label=rules[key].label, counts_up=rules[key].counts_up)
    for key, (label, maximum, counts_up) in rules.items():
        if key not in tracks or tracks[key].maximum != maximum:
            table.fit_track(character, key, label, maximum, counts_up=counts_up)
