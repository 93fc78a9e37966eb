"""A character's scores, and the tracks that follow from them."""

from collections.abc import Container
from functools import lru_cache
from typing import Self

from pydantic import Field

from rules.common.characters import every_character
from rules.common.tracks import TrackRule, fit_exactly
from rules.dice import DiceError, roll, scripted
from rules.engine import Character, Draft, Line, Reader, Refusal, Sheet, View, WoundTrack

from ..house_rules.formulas import filled
from ..house_rules.ruleset import MOST_OF_EACH, Key, Maximum, Ruleset, SavedRoll, Score, Track, ruleset

LARGEST_MAXIMUM = 1_000_000_000


class FreeformSheet(Sheet, stored_as="freeform.persona"):
    concept: Line = ""
    scores: dict[Key, Score] = Field(default_factory=dict, max_length=MOST_OF_EACH)
    maxima: dict[Key, Maximum] = Field(default_factory=dict, max_length=MOST_OF_EACH)  # in place of the formula's
    rolls: tuple[SavedRoll, ...] = Field(default=(), max_length=MOST_OF_EACH)

    def shown(self, view: View) -> Self:
        return self

    @property
    def summary(self) -> str:
        return self.concept

    def key_names(self, table: Reader) -> dict[str, dict[str, str]]:
        rules = ruleset(table)
        return {
            "scores": {each.key: each.name for each in rules.attributes},
            "maxima": {each.key: each.name for each in rules.tracks},
        }


def sheet_of(character: Character) -> FreeformSheet:
    if character.sheet is None:
        raise Refusal(f"{character.name} has no sheet.")
    return FreeformSheet.of(character.sheet)


def health_track(table: Reader, character: Character) -> WoundTrack | None:
    """The first track that has a maximum."""
    return next((track for track in table.tracks(character).values() if track.maximum), None)


@lru_cache(4_096)
def _total(arithmetic: str) -> int:
    return roll(arithmetic, scripted([])).total


def maximum(track: Track, rules: Ruleset, sheet: FreeformSheet) -> int | None:
    if track.key in sheet.maxima or not track.maximum:
        return sheet.maxima.get(track.key)
    try:
        total = _total(filled(track.maximum, rules, sheet.scores))
    except DiceError as error:
        raise Refusal(f"The maximum of {track.name} cannot be worked out. {error}") from error
    return max(0, min(total, LARGEST_MAXIMUM))


def fit_sheets(table: Draft) -> None:
    """When attributes or tracks change, by a retcon too, everyone follows, even the retired and the absent."""
    changed = {each.id: each for each in table.changed_characters()}
    for character in changed.values():
        _fit(table, character)
    rules, before = ruleset(table), ruleset(table.before)
    if rules.tracks != before.tracks or _keys(rules) != _keys(before):
        settled = {each.key for each in rules.tracks if each in before.tracks}
        for character in every_character(table):
            if character.id not in changed:
                _fit(table, character, settled)


def _keys(rules: Ruleset) -> list[str]:
    return [each.key for each in rules.attributes]


def _fit(table: Draft, character: Character, settled: Container[str] = ()) -> None:
    """Gives a character exactly the campaign's attributes and tracks. The `settled` tracks keep their maxima."""
    if character.sheet is None:
        return
    rules, sheet = ruleset(table), sheet_of(character)
    known = {key: track.maximum for key, track in table.tracks(character).items() if key in settled}
    tracks = {
        each.key: TrackRule(
            each.name, known[each.key] if each.key in known else maximum(each, rules, sheet), each.counts_up
        )
        for each in rules.tracks
    }
    scores = {each.key: sheet.scores.get(each.key, each.default) for each in rules.attributes}
    maxima = {key: value for key, value in sheet.maxima.items() if key in tracks}
    if (scores, maxima) != (sheet.scores, sheet.maxima):
        table.update(character, sheet=sheet.but(scores=scores, maxima=maxima))
    fit_exactly(table, character, tracks)
