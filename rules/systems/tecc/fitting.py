"""A sheet from the library or from a file may have been written under other lists."""

from rules.engine import Character, Draft, fold

from .house_rules import house_rules
from .lists import lists_of
from .sheet import Profile


def fit_attributes(table: Draft, character: Character) -> None:
    if isinstance(sheet := character.sheet, Profile):
        held = {fold(name): score for name, score in sheet.attributes.items()}
        lowest = house_rules(table).attribute_minimum
        scores = {each.name: held.get(fold(each.name), lowest) for each in lists_of(table).attributes}
        if scores != sheet.attributes:
            table.update(character, sheet=sheet.but(attributes=scores))
