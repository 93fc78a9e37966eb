"""A character's scores, and the tracks that follow from them."""

from pydantic import Field

from rules.common.characters import every_character
from rules.common.tracks import TrackRule, fit_exactly
from rules.dice import DiceError, roll, scripted
from rules.engine import Character, Draft, Line, Refusal, Sheet

from .formulas import filled
from .ruleset import MOST_OF_EACH, Key, Maximum, Ruleset, SavedRoll, Score, Track, ruleset

LARGEST_MAXIMUM = 1_000_000_000


class Persona(Sheet):
    concept: Line = ""
    scores: dict[Key, Score] = Field(default_factory=dict, max_length=MOST_OF_EACH)
    maxima: dict[Key, Maximum] = Field(default_factory=dict, max_length=MOST_OF_EACH)  # in place of the formula's
    rolls: tuple[SavedRoll, ...] = Field(default=(), max_length=MOST_OF_EACH)

    @property
    def summary(self) -> str:
        return self.concept


def sheet_of(character: Character) -> Persona:
    if character.sheet is None:
        raise Refusal(f"{character.name} has no sheet.")
    return Persona.of(character.sheet)


def maximum(track: Track, rules: Ruleset, sheet: Persona) -> int | None:
    if track.key in sheet.maxima or not track.maximum:
        return sheet.maxima.get(track.key)
    try:
        total = roll(filled(track.maximum, rules, sheet.scores), scripted([])).total
    except DiceError as error:
        raise Refusal(f"The maximum of {track.name} cannot be worked out. {error}") from error
    return max(0, min(total, LARGEST_MAXIMUM))


def unsettled(table: Draft) -> list[Character]:
    """When the rules change, by a retcon too, that is everyone: the retired and those in other scenes as well."""
    return table.changed_characters() if table.campaign.state == table.before.campaign.state else every_character(table)


def fit(table: Draft, character: Character) -> None:
    """Gives a character exactly the campaign's attributes and tracks."""
    if character.sheet is None:
        return
    rules, sheet = ruleset(table), sheet_of(character)
    tracks = {each.key: TrackRule(each.name, maximum(each, rules, sheet), each.counts_up) for each in rules.tracks}
    sheet = sheet.but(
        scores={each.key: sheet.scores.get(each.key, each.default) for each in rules.attributes},
        maxima={key: value for key, value in sheet.maxima.items() if key in tracks},
    )
    table.update(character, sheet=sheet)
    fit_exactly(table, character, tracks)
