"""The game has no rules for health or magic, so a group counts whatever it likes."""

from rules.common.tracks import TrackRule, fit_exactly
from rules.engine import Character, Draft

from .house_rules.lists import lists_of


def fit_counters(table: Draft, character: Character) -> None:
    if character.sheet:
        rules = {each.key: TrackRule(each.name, each.maximum, each.counts_up) for each in lists_of(table).counters}
        fit_exactly(table, character, rules)
