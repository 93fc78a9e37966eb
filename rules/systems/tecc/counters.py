"""The game has no rules for health or magic, so a group counts whatever it likes."""

from rules.common.overrides import AdjustTrack
from rules.engine import Character, Draft

from .lists import lists_of


def fit_counters(table: Draft, character: Character) -> None:
    if character.sheet is None:
        return
    counters = {counter.key: counter for counter in lists_of(table).counters}
    for key, counter in counters.items():
        table.fit_track(character, key, counter.name, counter.maximum, counts_up=counter.counts_up)
    for key, track in table.tracks(character).items():
        if key in counters:
            table.update(track, label=counters[key].name, counts_up=counters[key].counts_up)
        else:
            table.delete(track)


class MoveCounter(AdjustTrack):
    """By post the GM may be a day away, so players keep their own counters, in the open."""

    sender = "player"

    def decide(self, table: Draft) -> None:
        table.controlled(self.character)
        super().decide(table)
