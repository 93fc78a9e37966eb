"""Moving a track or a counter by hand, and tracks that a group defines for every sheet."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rules.engine import GM_ALONE, Character, Command, Draft, Event, Line, Reader, Refusal, Who, WoundTrack

from .groups import beside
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
        with beside(table, character):
            table.tell(changed)


def moved_by_hand(table: Reader, character: int) -> list[WoundTrack]:
    """What a character's player may move, and the dialog of counters lists."""
    tracks = table.tracks(character).values() if table.system.players_move_tracks else ()
    return [*tracks, *table.counters(character)]


class AdjustTrack(Command):
    sender = "player"

    character: int
    track: Line  # a `WoundTrack.handle`
    by: Amount
    way: Literal["up", "down"] = "up"

    def decide(self, table: Draft) -> None:
        character = table.character(self.character) if table.is_gm else table.actor(self.character)
        counters = {each.handle: each for each in table.counters(character)}
        track = counters.get(self.track) or table.track(character, self.track)
        if not table.is_gm and track not in moved_by_hand(table, character.id):
            raise Refusal(f"Only the GM can change {track.label} by hand.")
        wanted = track.current + (self.by if self.way == "up" else -self.by)
        after = max(0, min(wanted, LARGEST if track.maximum is None else track.maximum))
        if after == track.current:
            raise Refusal(f"{character.name}’s {track.label} is already {track.current}.")
        table.update(track, current=after)
        player = "" if table.is_gm else table.seat.name
        changed = TrackChanged(who=character.who, label=track.label, before=track.current, after=after, player=player)
        log_change(table, character, changed, public=track.public)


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
