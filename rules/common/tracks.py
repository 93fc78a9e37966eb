"""Tracks that a group defines for itself, which every sheet follows."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.engine import Character, Draft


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
