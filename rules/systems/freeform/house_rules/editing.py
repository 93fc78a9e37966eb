"""The GM writes the rules. A command that names a `key` changes that one."""

from typing import ClassVar, Literal

from rules.common.lists import look_up, with_row
from rules.engine import GM_ALONE, Command, Draft, Line, Name, Refusal, listed

from .formulas import checked, keys_in, short
from .ruleset import Attribute, Key, Ruleset, SavedRoll, Score, Track, key_for, ruleset, without

NOTATION = "@[]{}#+*"


def rewrite(table: Draft, rules: Ruleset) -> None:
    table.update(table.campaign, state=rules)


def usable_in_formulas(attribute: Attribute) -> Attribute:
    if set(attribute.name) & set(NOTATION):
        raise Refusal(f"An attribute’s name is used in formulas, so it cannot hold any of {' '.join(NOTATION)}")
    return attribute


class Definition(Command):
    undoable: ClassVar[bool] = False

    key: Key | None = None
    name: Name


class DefineAttribute(Definition):
    default: Score = 0

    def decide(self, table: Draft) -> None:
        rules = ruleset(table)
        attribute = Attribute(key=key_for(rules.attributes, self.key, self.name), name=self.name, default=self.default)
        rewrite(table, rules.but(attributes=with_row(rules.attributes, usable_in_formulas(attribute))))


class DefineTrack(Definition):
    maximum: Line = ""
    counts_up: bool = False

    def decide(self, table: Draft) -> None:
        rules = ruleset(table)
        key, maximum = key_for(rules.tracks, self.key, self.name), self.maximum
        formula = maximum and short(checked(maximum, rules, dice=False))
        track = Track(key=key, name=self.name, maximum=formula, counts_up=self.counts_up)
        rewrite(table, rules.but(tracks=with_row(rules.tracks, track)))


class RollDefinition(Definition):
    formula: Line

    def added_to(self, rolls: tuple[SavedRoll, ...], rules: Ruleset) -> tuple[SavedRoll, ...]:
        key = key_for(rolls, self.key, self.name)
        return with_row(rolls, SavedRoll(key=key, name=self.name, formula=checked(self.formula, rules)))


class DefineRoll(RollDefinition):
    def decide(self, table: Draft) -> None:
        rules = ruleset(table)
        rewrite(table, rules.but(rolls=self.added_to(rules.rolls, rules)))


class DefineInitiative(Command):
    undoable = False

    formula: Line

    def decide(self, table: Draft) -> None:
        rules = ruleset(table)
        rewrite(table, rules.but(initiative=short(checked(self.formula, rules))))


def why_not_remove(rules: Ruleset, attribute: str) -> str | None:
    formulas = [(each.name, each.maximum) for each in rules.tracks]
    formulas += [*((each.name, each.formula) for each in rules.rolls), ("initiative", rules.initiative)]
    readers = listed(name for name, formula in formulas if attribute in keys_in(formula))
    return f"First change what reads it: {readers}." if readers else None


class RemoveDefinition(Command):
    """A game action, so that a retcon brings back the scores or track values that go with it."""

    among: Literal["attributes", "tracks", "rolls"]
    key: Key

    def decide(self, table: Draft) -> None:
        rules = ruleset(table)
        defined = getattr(rules, self.among)
        if self.among == "attributes" and (reason := why_not_remove(rules, self.key)):
            raise Refusal(reason)
        table.note(f"{look_up(defined, self.key).name} is removed from the rules.", to=GM_ALONE)
        rewrite(table, rules.but(**{self.among: without(defined, self.key)}))
