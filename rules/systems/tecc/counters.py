"""The game has no rules for health or magic, so a group counts whatever it likes."""

from rules.common.groups import beside
from rules.common.overrides import AdjustTrack
from rules.common.tracks import TrackRule, fit_exactly
from rules.engine import Character, Draft, Refusal

from .lists import lists_of


def fit_counters(table: Draft, character: Character) -> None:
    if character.sheet:
        rules = {each.key: TrackRule(each.name, each.maximum, each.counts_up) for each in lists_of(table).counters}
        fit_exactly(table, character, rules)


class MoveCounter(AdjustTrack):
    """By post the GM may be a day away, so players keep their own counters, in the open."""

    sender = "player"

    def decide(self, table: Draft) -> None:
        character = table.controlled(self.character)
        if table.is_gm:
            super().decide(table)
            return
        track = table.track(character, self.track)
        moved = table.move_track(character, track.key, self.by)
        if not moved:
            raise Refusal(f"{character.name}’s {track.label} is already {track.current}.")
        change = f"{track.label}: {track.current} → {track.current + moved}"
        with beside(table, character):
            table.note(f"{table.seat.name} sets {character.name}’s {change}.", character)
